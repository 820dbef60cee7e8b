package contrast

import (
	"strconv"
	"strings"

	"mirgrid/jobs"
	"mirgrid/jobs/input"
	"mirgrid/jobs/internal/cohort"
	"mirgrid/jobs/internal/stat/linear"
	"mirgrid/jobs/mistake"
	"mirgrid/jobs/report"
)

// The kinds of matrix.
const (
	MRNA  = "mRNA"
	MiRNA = "miRNA"
)

// Auto is the --surrogates that takes the hidden variables that stand out in a large cohort.
const Auto = "auto"

const (
	// autoDF is the fewest residual degrees of freedom at which Auto takes any. With
	// fewer, surrogate variables absorb the effect or spoil the false discovery rate.
	autoDF = 20
	// autoFeatures is the fewest features. Among fewer, a surrogate takes the variance of
	// a hidden variable out of the noise but leaves part of its effect in the difference.
	autoFeatures = 50
	// autoMost bounds their number, and so keeps the time linear in the samples.
	autoMost = 20
	// voomFeatures is the fewest from which a curve of the variance can be drawn.
	voomFeatures = 50
)

// Comparison is the test of one matrix, as a field of a job.
type Comparison struct {
	// Matrix is MRNA or MiRNA.
	Matrix   string            `json:"matrix"`
	Study    jobs.Input[Study] `json:"study"`
	Features int               `json:"features"`
	Cases    int               `json:"cases"`
	Controls int               `json:"controls"`
	// Blocked is set where samples are compared within patients.
	Blocked bool `json:"blocked,omitempty"`
	// Terms counts the model's columns of covariates.
	Terms    int  `json:"terms,omitempty"`
	Variants int  `json:"variants,omitempty"`
	Voom     bool `json:"voom,omitempty"`
	// Surrogates is how many to estimate or, with Auto, the most that there can be.
	Surrogates int  `json:"surrogates"`
	Auto       bool `json:"auto,omitempty"`
}

// Result is what a Comparison's Stage stores.
type Result struct {
	linear.Fit
	Matrix            string
	Features, Samples []string
	// Means holds each feature's mean prepared value.
	Means      []float64
	Surrogates [][]float64
	// Variants holds the test of each of the Study's, which is empty for one that is not Estimable.
	Variants []linear.Changes
}

// New attaches a cohort with its model, as a rule Model(c.Design). surrogates is Auto or a number.
func New(d *jobs.Draft, l *input.Loader, matrix string, c *cohort.Cohort, model linear.Design, surrogates string, variants ...linear.Design) (Comparison, error) {
	study := Study{c.Features, c.Samples, c.Values, c.SizeFactors, model, variants}
	comparison := Comparison{
		Matrix: matrix, Study: jobs.Attach(d, study), Features: len(c.Features), Cases: c.Size(cohort.Case), Controls: c.Size(cohort.Control),
		Blocked: model.Blocks != nil, Terms: len(model.Covariates), Variants: len(variants),
		Voom: c.SizeFactors != nil && len(c.Features) >= voomFeatures,
	}
	return comparison, comparison.setSurrogates(l, surrogates, model.DF())
}

// setSurrogates leaves at least one of the model's df degrees of freedom for the noise.
func (c *Comparison) setSurrogates(l *input.Loader, asked string, df int) error {
	most := min(df, c.Features) - 1
	if strings.EqualFold(asked, Auto) {
		if c.Auto = df >= autoDF && c.Features >= autoFeatures; c.Auto {
			c.Surrogates = min(autoMost, most/4)
		} else {
			l.Notef("the %s matrix: took no surrogate variables, which need %d features and %d residual degrees of freedom (it has %s and %s)",
				c.Matrix, autoFeatures, autoDF, report.Comma(c.Features), report.Comma(df))
		}
		return nil
	}
	count, err := strconv.Atoi(asked)
	switch {
	case err != nil || count < 0:
		return mistake.Errorf("--surrogates must be auto or a whole number from 0, not %q", asked)
	case count > most:
		return mistake.Errorf("--surrogates %d is too many for the %s matrix, whose %s and %s allow at most %d; use fewer, or auto",
			count, c.Matrix, report.Count(c.Features, "feature"), report.Count(c.Samples(), "sample"), most)
	}
	c.Surrogates = count
	return nil
}

// Samples counts the cases and the controls.
func (c Comparison) Samples() int { return c.Cases + c.Controls }
