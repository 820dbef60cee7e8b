// Package check says how a file would be read. It is no job, and runs no shard.
package check

import (
	"mirgrid/jobs/input"
	"mirgrid/jobs/internal/cohort"
	"mirgrid/jobs/record"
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

// Joined reads the files of single samples, or a folder of them, as the one matrix that the analyses would make.
func Joined(l *input.Loader, title string, paths []string, o Options) (input.Finding, error) {
	own := *l
	own.Log = record.Log{}
	finding := input.Finding{Path: title, Kind: "matrix"}
	parts, err := input.ReadMatrices(&own, paths, o.Cohort.MatrixOptions)
	if err != nil {
		return finding, err
	}
	c, err := cohort.Of(&own, parts, o.Cohort)
	if err == nil {
		own.Notef("features %s; samples %s", record.Examples(c.Features), record.Examples(c.Samples))
		finding.Summary = c.Shape()
	}
	finding.Notes = own.Notes
	return finding, err
}
