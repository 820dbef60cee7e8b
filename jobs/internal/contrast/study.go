// Package contrast is the one test of two groups of samples, for every job that
// takes --contrast: voom for counts and limma-trend for other values, with
// patients as blocks, and surrogate variables in a large cohort.
package contrast

import (
	"context"
	"slices"

	"mirgrid/jobs/input"
	"mirgrid/jobs/internal/cohort"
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
}

// NewStudy returns the values of a cohort, with a model of its samples.
func NewStudy(c *cohort.Cohort, model linear.Design) Study {
	return Study{Features: c.Features, Samples: c.Samples, Values: c.Values, SizeFactors: c.SizeFactors, Design: model}
}

// Rows returns each feature's values.
func (s Study) Rows() [][]float64 {
	return slices.Collect(slices.Chunk([]float64(s.Values), len(s.Samples)))
}

// voomFeatures is the fewest from which a curve of the variance can be drawn.
const voomFeatures = 50

func (s Study) weighted() bool { return s.SizeFactors != nil && len(s.Features) >= voomFeatures }

// Test tests every feature under a model, which is the study's or a variant of it.
func (s Study) Test(ctx context.Context, model linear.Design) (linear.Fit, error) {
	if !s.weighted() {
		return linear.Trend(ctx, s.Rows(), model)
	}
	c := cohort.Cohort{Matrix: input.Matrix{Features: s.Features, Samples: s.Samples, Values: s.Values}, SizeFactors: s.SizeFactors}
	counts := make([][]float64, len(s.Features))
	for i := range counts {
		counts[i] = c.Counts(i)
	}
	return linear.Voom(ctx, counts, s.SizeFactors, model)
}
