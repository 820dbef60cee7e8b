package input

import (
	"cmp"
	"fmt"
	"slices"

	"mirgrid/jobs/mistake"
	"mirgrid/jobs/record"
)

// MatrixOptions says how to read a matrix.
type MatrixOptions struct {
	Features  string `json:"features"`  // auto, rows or columns
	Transform string `json:"transform"` // auto, or what the values are: none, log2, counts or ct
	Scoring   string `json:"scoring"`   // for study tables: average, max-min or missing-max
	Values    string `json:"values"`    // for study tables: log2 or raw
}

// MatrixDefaults returns the options that the flags start from.
func MatrixDefaults() MatrixOptions {
	return MatrixOptions{Features: "auto", Transform: "auto", Scoring: "average", Values: "log2"}
}

func (o MatrixOptions) check() error {
	return cmp.Or(mistake.OneOf("--features", o.Features, "auto", "rows", "columns"),
		mistake.OneOf("--transform", o.Transform, "auto", "none", "log2", "counts", "ct"),
		mistake.OneOf("--scoring", o.Scoring, "average", "max-min", "missing-max"),
		mistake.OneOf("--values", o.Values, "log2", "raw"))
}

// RawMatrix is a matrix with its values as the files give them.
type RawMatrix struct {
	Matrix
	Units Units

	paths []string
	named Units // Counts or Ct, where the file's headers say so
}

// Name is what messages call the matrix.
func (g *RawMatrix) Name() string {
	if len(g.paths) > 3 {
		return fmt.Sprintf("%s and %d more files", record.Label(g.paths[0]), len(g.paths)-1)
	}
	return record.Label(g.paths...)
}

// Errorf reports a fault of the matrix, under its name.
func (g *RawMatrix) Errorf(format string, args ...any) error {
	return mistake.Errorf("%s: %w", g.Name(), fmt.Errorf(format, args...))
}

// ReadMatrices reads matrices, and joins side by side those that share their
// features. Study tables all become one matrix. A folder stands for its files of samples.
func ReadMatrices(l *Loader, paths []string, o MatrixOptions) ([]*RawMatrix, error) {
	if err := o.check(); err != nil {
		return nil, err
	}
	paths, err := expandFolders(paths)
	if err != nil {
		return nil, err
	}
	files, err := readAll(l, paths, func(f *file) (*RawMatrix, error) { return readGrid(f, o) })
	if err != nil {
		return nil, err
	}
	nameByFolders(files)
	return assemble(l, files, o)
}

func assemble(l *Loader, files []*RawMatrix, o MatrixOptions) ([]*RawMatrix, error) {
	if slices.ContainsFunc(files, func(g *RawMatrix) bool { return g.Study }) {
		g, err := studyGrid(l, files, o)
		return []*RawMatrix{g}, err
	}
	joined, err := joinSharingFeatures(l, files)
	for _, g := range joined {
		if g.Units, err = g.units(l, o.Transform); err != nil {
			return nil, err
		}
		if g.Units == Ct {
			g.markNoCycles()
		}
	}
	return joined, err
}
