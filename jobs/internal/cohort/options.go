package cohort

import (
	"slices"
	"strings"

	"mirgrid/jobs/input"
	"mirgrid/jobs/mistake"
)

// Options are the flags that say how to prepare a matrix and its samples.
type Options struct {
	input.MatrixOptions
	MaxMissing float64 `json:"max_missing"` // the share of the samples that a feature may lack
	MinCount   float64 `json:"min_count"`   // the reads that make a feature expressed in a sample
	Quantile   bool    `json:"quantile,omitempty"`

	Samples    string   `json:"-"` // the sample sheet's path
	Where      []string `json:"where,omitempty"`
	Covariates []string `json:"covariates,omitempty"` // columns, or "none" alone
	Patient    string   `json:"patient,omitempty"`    // a column, "none", or "" to find it
	// Contrast is COLUMN:CASE:CONTROL. It drops the samples in neither group.
	Contrast string `json:"contrast,omitempty"`

	// The analysis sets the rest, and not the user.

	// MinSamples is the fewest that it can work on.
	MinSamples int `json:"-"`
	// KeepOthers keeps the samples that are in neither group of the contrast.
	KeepOthers bool `json:"-"`
	// KeepRepeats keeps apart a patient's samples in one group, as a time course needs.
	KeepRepeats bool `json:"-"`
	// AdjustPooled makes a covariate of tumours and normals that are mixed.
	AdjustPooled bool `json:"-"`
	// Needed lists the sheet's columns that the analysis reads itself.
	Needed []string `json:"-"`
}

// Defaults returns the options that the flags start from.
func Defaults() Options {
	return Options{MatrixOptions: input.MatrixDefaults(), MaxMissing: 0.2, MinCount: 10, MinSamples: 3}
}

func (o Options) check() error {
	switch {
	case !(o.MaxMissing >= 0 && o.MaxMissing <= 1):
		return mistake.Errorf("--max-missing is %g; it must be a share from 0 to 1, such as 0.2", o.MaxMissing)
	case !(o.MinCount >= 0):
		return mistake.Errorf("--min-count is %g; it must be 0 or more", o.MinCount)
	case o.Contrast != "" && o.Samples == "":
		return mistake.Errorf("--contrast needs --samples, the sheet that says which sample is in which group")
	case len(o.Covariates) > 1 && slices.ContainsFunc(o.Covariates, isNone):
		return mistake.Errorf("--covariates has both none and columns; give one or the other")
	case o.Samples == "" && (len(o.Where) > 0 || len(o.columns()) > 0 || o.Patient != "" && !isNone(o.Patient)):
		return mistake.Errorf("--where, --covariates and --patient name columns of the sample sheet; give it with --samples")
	}
	return nil
}

func isNone(value string) bool { return strings.EqualFold(value, "none") }

// columns returns the covariates, without the word none.
func (o Options) columns() []string {
	return slices.DeleteFunc(slices.Clone(o.Covariates), isNone)
}
