package stat

import "mirgrid/jobs/internal/seq"

// PermutationP returns the chance of a statistic as high as the observed one, from
// its values under the null. The observed one counts among them, so p is never 0.
func PermutationP(observed float64, null []float64) float64 {
	return float64(1+seq.CountFunc(null, func(v float64) bool { return v >= observed })) / float64(1+len(null))
}
