// Package contrast is the one test of two groups of samples, for every job that
// takes --contrast: voom for counts and limma-trend for other values, with
// patients as blocks, and surrogate variables in a large cohort.
package contrast

import (
	"slices"

	"mirgrid/jobs/input"
	"mirgrid/jobs/internal/cohort"
	"mirgrid/jobs/internal/seq"
	"mirgrid/jobs/internal/stat/linear"
	"mirgrid/storage"
)

// Model returns the model of cases against controls. Every sample must be one or the other.
func Model(d cohort.Design) linear.Design {
	model := linear.Design{Blocks: d.Blocks(), Tested: d.Group}
	for _, v := range d.Covariates {
		model = model.With(v.Terms()...)
	}
	return model
}

// Study is a prepared matrix with its model.
type Study struct {
	Features, Samples []string
	Values            storage.Array[float64] // feature by feature
	// SizeFactors is not nil where the values are log₂(count/factor + 1).
	SizeFactors []float64
	Design      linear.Design
	// Variants are other forms of the model, to be tested with the same surrogate variables.
	Variants []linear.Design
}

// Rows returns each feature's values.
func (s Study) Rows() [][]float64 {
	return slices.Collect(slices.Chunk([]float64(s.Values), len(s.Samples)))
}

// logs returns some features on the scale that they are tested on.
func (s Study) logs(features []int, voom bool) [][]float64 {
	rows := seq.Pick(s.Rows(), features)
	if voom {
		c := cohort.Cohort{Matrix: input.Matrix{Features: s.Features, Samples: s.Samples, Values: s.Values}, SizeFactors: s.SizeFactors}
		for i, feature := range features {
			rows[i] = linear.LogCounts(c.Counts(feature), s.SizeFactors)
		}
	}
	return rows
}
