package network

import (
	"os"
	"slices"

	"mirgrid/jobs/input"
	"mirgrid/jobs/mistake"
	"mirgrid/jobs/record"
)

// IsFolder reports whether a command's argument is a folder, and not an edge list.
func IsFolder(path string) bool {
	info, err := os.Stat(path)
	return err == nil && info.IsDir()
}

// Log lists the features and the given matrices among a job's inputs.
func (f *Folder) Log(l *input.Loader, matrices ...string) error {
	paths := []string{f.Path(FeaturesFile)}
	archived := f.archived()
	for _, matrix := range matrices {
		file := MatrixFile(matrix)
		if _, isArchived := archived[matrix]; isArchived {
			file = ArchiveFile
		}
		paths = append(paths, f.Path(file))
	}
	for _, path := range slices.Compact(paths) {
		file, err := record.HashFile(path)
		if err != nil {
			return mistake.Errorf("%w", err)
		}
		l.AddFiles(file)
	}
	return nil
}

// ReadTable reads columns of a table that a job wrote. The user's --column and --decimal are not meant for it.
func ReadTable(l *input.Loader, path string, columns ...input.Column) (*input.Table, error) {
	own := input.Loader{Decimal: "point"}
	table, err := input.ReadTable(&own, path, columns...)
	l.AddFiles(own.Files...)
	return table, err
}
