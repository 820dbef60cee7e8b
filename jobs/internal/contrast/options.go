package contrast

import "mirgrid/jobs/mistake"

// Options are the flags of the test.
type Options struct {
	// Surrogates is Auto or a number.
	Surrogates string
	Thresholds
}

// Thresholds decide what counts as deregulated.
type Thresholds struct {
	// FDR is for the change of a molecule or a set.
	FDR float64 `json:"fdr"`
	// SetFDR is for a set that also stands out.
	SetFDR float64 `json:"set_fdr"`
	// MinSetSize is the fewest measured genes in a set that is tested.
	MinSetSize int `json:"min_set_size"`
}

// Defaults returns the thresholds of Afshar et al. (2014).
func Defaults() Options {
	return Options{Auto, Thresholds{FDR: 0.05, SetFDR: 0.25, MinSetSize: 8}}
}

// Check refuses thresholds that are out of range.
func (th Thresholds) Check() error {
	switch {
	case !isRate(th.FDR):
		return mistake.Errorf("--fdr must be above 0 and at most 1, not %g", th.FDR)
	case !isRate(th.SetFDR):
		return mistake.Errorf("--set-fdr must be above 0 and at most 1, not %g", th.SetFDR)
	case th.MinSetSize < 2:
		return mistake.Errorf("--min-set-size must be 2 or more, not %d", th.MinSetSize)
	}
	return nil
}

func isRate(x float64) bool { return x > 0 && x <= 1 }

// Changed says of each feature whether it passes the FDR.
func (th Thresholds) Changed(r Result) []bool {
	changed := make([]bool, len(r.FDR))
	for i, fdr := range r.FDR {
		changed[i] = fdr <= th.FDR
	}
	return changed
}
