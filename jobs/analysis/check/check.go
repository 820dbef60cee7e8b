// Package check says how a file would be read. It is no job, and runs no shard.
package check

import (
	"mirgrid/jobs/input"
	"mirgrid/jobs/internal/cohort"
)

// Options are the flags of the command.
type Options struct {
	// As is one of input.Kinds, or "" to tell the kind from the content.
	As     string
	Cohort cohort.Options
}

// Defaults returns the options that the flags start from.
func Defaults() Options { return Options{Cohort: cohort.Defaults()} }

// File reads a file as the analyses would, and says what it holds.
func File(l *input.Loader, path string, o Options) (input.Finding, error) {
	return input.Check(l, path, input.CheckOptions{As: o.As, Matrix: o.Cohort.MatrixOptions, Prepare: func(parts []*input.RawMatrix) (*input.Matrix, error) {
		c, err := cohort.Of(l, parts, o.Cohort)
		if err != nil {
			return nil, err
		}
		return &c.Matrix, nil
	}})
}
