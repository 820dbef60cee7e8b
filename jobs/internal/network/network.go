// Package network is the layout of infer's result folder, for the jobs that
// start from one.
package network

import (
	"encoding/binary"
	"fmt"
	"io"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/sbinet/npyio/npy"

	"mirgrid/jobs/input/table"
	"mirgrid/jobs/mistake"
	"mirgrid/storage"
)

// The files of a result.
const (
	EdgesFile    = "edges.tsv"
	FeaturesFile = "features.txt"
	// RecordsFile exists for a study table: study, pmid, disease, mirna, value, class.
	RecordsFile = "records.tsv"
	// Consensus names the matrix that every result has.
	Consensus = "consensus"
)

// MatrixFile is the file of the consensus, or of one method.
func MatrixFile(name string) string { return name + ".npy" }

// MatrixHeader starts a NumPy file of features × features float32 values. The
// npy library cannot write a header without holding the data.
func MatrixHeader(features int) []byte {
	const size, fixed = 128, 10
	header := binary.LittleEndian.AppendUint16(append(npy.Magic[:6:6], 1, 0), size-fixed)
	shape := fmt.Sprintf("{'descr': '<f4', 'fortran_order': False, 'shape': (%d, %[1]d), }", features)
	return fmt.Appendf(header, "%-*s\n", size-fixed-1, shape)
}

// Folder is a result of infer.
type Folder struct {
	// Features names the rows and columns of every matrix, in sorted order.
	Features []string

	dir string
}

// Open reads the names in the result at dir.
func Open(dir string) (*Folder, error) {
	text, err := os.ReadFile(filepath.Join(dir, FeaturesFile))
	if err != nil {
		return nil, mistake.Errorf("%s is not a result of mirgrid infer: %w", dir, err)
	}
	folder := &Folder{dir: dir}
	for line := range strings.Lines(string(text)) {
		if name, _, _ := (table.Dialect{Sep: '\t'}).Cut(strings.TrimRight(line, "\r\n")); name != "" {
			folder.Features = append(folder.Features, name)
		}
	}
	return folder, nil
}

// Path is where one of the result's files is.
func (f *Folder) Path(file string) string { return filepath.Join(f.dir, file) }

// Methods lists the methods whose matrices are there.
func (f *Folder) Methods() []string {
	methods := slices.Sorted(maps.Keys(f.archived()))
	entries, _ := os.ReadDir(f.dir) // Open has read from it
	for _, entry := range entries {
		if name, isMatrix := strings.CutSuffix(entry.Name(), MatrixFile("")); isMatrix && name != Consensus {
			methods = append(methods, name)
		}
	}
	return methods
}

// Rows calls visit with the scores from each given source to every feature, one
// row at a time. The row is valid until visit returns.
func (f *Folder) Rows(matrix string, sources []int, visit func(source int, row []float32)) error {
	path, n := f.Path(MatrixFile(matrix)), len(f.Features)
	start, isArchived := f.archived()[matrix]
	if isArchived {
		path = f.Path(ArchiveFile)
	}
	file, err := os.Open(path)
	if err != nil {
		return mistake.Errorf("%w", err)
	}
	defer func() { _ = file.Close() }()
	if _, err := file.Seek(start, io.SeekStart); err != nil {
		return err
	}
	reader, err := npy.NewReader(file)
	if err != nil {
		return mistake.Errorf("%s: %w", path, err)
	}
	if d := reader.Header.Descr; d.Type != "<f4" || d.Fortran || !slices.Equal(d.Shape, []int{n, n}) {
		return mistake.Errorf("%s is not a float32 matrix of the %d features in %s", path, n, FeaturesFile)
	}
	if start, err = file.Seek(0, io.SeekCurrent); err != nil {
		return err
	}
	row := make(storage.Array[float32], n)
	for _, source := range sources {
		if _, err := file.ReadAt(row.Bytes(), start+int64(source*len(row.Bytes()))); err != nil {
			return mistake.Errorf("%s is cut short: %w", path, err)
		}
		visit(source, row)
	}
	return nil
}
