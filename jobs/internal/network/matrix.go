package network

import (
	"encoding/binary"
	"fmt"
	"io"
	"maps"
	"os"
	"slices"
	"strings"

	"github.com/sbinet/npyio/npy"

	"mirgrid/jobs/mistake"
	"mirgrid/storage"
)

// MatrixFile is the file of the consensus, of one method, or of the ranks.
func MatrixFile(name string) string { return name + ".npy" }

// MatrixHeader starts a NumPy file of rows × columns values. The npy library
// cannot write a header without holding the data.
func MatrixHeader[T float32 | float64](rows, columns int) []byte {
	const size, fixed = 128, 10
	header := binary.LittleEndian.AppendUint16(append(npy.Magic[:6:6], 1, 0), size-fixed)
	shape := fmt.Sprintf("{'descr': '%s', 'fortran_order': False, 'shape': (%d, %d), }", numpyType[T](), rows, columns)
	return fmt.Appendf(header, "%-*s\n", size-fixed-1, shape)
}

func numpyType[T float32 | float64]() string { return fmt.Sprint("<f", binary.Size(T(0))) }

// Methods lists the methods whose matrices are there.
func (f *Folder) Methods() []string {
	methods := slices.Sorted(maps.Keys(f.archived()))
	entries, _ := os.ReadDir(f.dir) // Open has read from it
	for _, entry := range entries {
		if name, isMatrix := strings.CutSuffix(entry.Name(), MatrixFile("")); isMatrix && name != Consensus && name != Ranks {
			methods = append(methods, name)
		}
	}
	return methods
}

// Rows calls visit with the scores from each given feature to every feature, one
// row at a time. A pair that was not ranked has 0. The row is valid until visit returns.
func (f *Folder) Rows(matrix string, sources []int, visit func(source int, row []float32)) error {
	m, err := openMatrix[float32](f, matrix, len(f.Sources), len(f.Targets))
	if err != nil {
		return err
	}
	defer m.close()
	stored, row := make([]float32, len(f.Targets)), make([]float32, len(f.Features))
	for _, source := range sources {
		if place, isSource := slices.BinarySearch(f.Sources, source); !isSource {
			clear(stored)
		} else if err := m.read(place, stored); err != nil {
			return err
		}
		for column, target := range f.Targets {
			row[target] = stored[column]
		}
		visit(source, row)
	}
	return nil
}

// matrixFile is an open matrix, whose values begin at start.
type matrixFile[T float32 | float64] struct {
	file  *os.File
	start int64
}

func openMatrix[T float32 | float64](f *Folder, name string, rows, columns int) (m matrixFile[T], err error) {
	path := f.Path(MatrixFile(name))
	start, isArchived := f.archived()[name]
	if isArchived {
		path = f.Path(ArchiveFile)
	}
	if m.file, err = os.Open(path); err != nil {
		return m, mistake.Errorf("%w", err)
	}
	if err := m.skipHeader(start, []int{rows, columns}); err != nil {
		m.close()
		return m, mistake.Errorf("%s: %w", path, err)
	}
	return m, nil
}

func (m *matrixFile[T]) skipHeader(at int64, shape []int) error {
	if _, err := m.file.Seek(at, io.SeekStart); err != nil {
		return err
	}
	reader, err := npy.NewReader(m.file)
	if err != nil {
		return err
	}
	if d := reader.Header.Descr; d.Type != numpyType[T]() || d.Fortran || !slices.Equal(d.Shape, shape) {
		return fmt.Errorf("it is not the %d × %d matrix of %T that the folder's lists of names describe", shape[0], shape[1], T(0))
	}
	m.start, err = m.file.Seek(0, io.SeekCurrent)
	return err
}

func (m matrixFile[T]) read(place int, row storage.Array[T]) error {
	if _, err := m.file.ReadAt(row.Bytes(), m.start+int64(place*len(row.Bytes()))); err != nil {
		return mistake.Errorf("%s is cut short: %w", m.file.Name(), err)
	}
	return nil
}

func (m matrixFile[T]) close() { _ = m.file.Close() }
