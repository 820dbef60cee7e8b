package network

import (
	"archive/zip"
	"bytes"
	"slices"
	"strings"
)

// ArchiveFile is a NumPy archive of the methods' matrices, which a small network
// has when they were not asked for as files.
const ArchiveFile = "methods.npz"

// Archive returns that file, given each method's float32 values.
func Archive(sources, targets int, methods []string, matrices [][]byte) ([]byte, error) {
	var file bytes.Buffer
	archive := zip.NewWriter(&file)
	for i, method := range methods {
		// Uncompressed, so that a row can be read by itself.
		entry, err := archive.CreateHeader(&zip.FileHeader{Name: MatrixFile(method), Method: zip.Store})
		if err != nil {
			return nil, err
		}
		if _, err := entry.Write(slices.Concat(MatrixHeader[float32](sources, targets), matrices[i])); err != nil {
			return nil, err
		}
	}
	err := archive.Close()
	return file.Bytes(), err
}

// archived returns where each method's matrix starts in the archive, if there is one.
func (f *Folder) archived() map[string]int64 {
	archive, err := zip.OpenReader(f.Path(ArchiveFile))
	if err != nil {
		return nil
	}
	defer func() { _ = archive.Close() }()
	starts := map[string]int64{}
	for _, entry := range archive.File {
		if start, err := entry.DataOffset(); err == nil {
			starts[strings.TrimSuffix(entry.Name, MatrixFile(""))] = start
		}
	}
	return starts
}
