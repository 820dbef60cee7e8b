package cohort

import (
	"mirgrid/jobs/input"
	"mirgrid/jobs/mistake"
)

// Options are the flags that say how to prepare a matrix and its samples.
type Options struct {
	input.MatrixOptions
	Transform  string  `json:"transform"`
	MaxMissing float64 `json:"max_missing"` // the share of the samples that a feature may lack
	MinCount   float64 `json:"min_count"`   // the reads that make a feature expressed in a sample
	Quantile   bool    `json:"quantile,omitempty"`

	Samples    string   `json:"-"` // the sample sheet's path
	Covariates []string `json:"covariates,omitempty"`
	// Contrast is COLUMN:CASE:CONTROL. It drops the samples in neither group.
	Contrast string `json:"contrast,omitempty"`

	// The analysis sets the rest, and not the user.

	// MinSamples is the fewest that it can work on.
	MinSamples int `json:"-"`
	// KeepOthers keeps the samples that are in neither group of the contrast.
	KeepOthers bool `json:"-"`
}

// Defaults returns the options that the flags start from.
func Defaults() Options {
	return Options{MatrixOptions: input.MatrixDefaults(), Transform: "auto", MaxMissing: 0.2, MinCount: 10, MinSamples: 3}
}

func (o Options) check() error {
	switch {
	case !(o.MaxMissing >= 0 && o.MaxMissing <= 1):
		return mistake.Errorf("--max-missing is %g; it must be a share from 0 to 1, such as 0.2", o.MaxMissing)
	case !(o.MinCount >= 0):
		return mistake.Errorf("--min-count is %g; it must be 0 or more", o.MinCount)
	case o.Contrast != "" && o.Samples == "":
		return mistake.Errorf("--contrast needs --samples, the sheet that says which sample is in which group")
	}
	return mistake.OneOf("--transform", o.Transform, "auto", "none", "log2", "counts")
}
