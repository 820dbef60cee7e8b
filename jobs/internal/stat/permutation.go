package stat

import (
	"cmp"

	"mirgrid/jobs/internal/seq"
)

// PermutationP returns the chance of a statistic as high as the observed one, from
// its values under the null. The observed one counts among them, so p is never 0.
func PermutationP[T cmp.Ordered](observed T, null []T) float64 {
	return float64(1+seq.CountFunc(null, func(v T) bool { return v >= observed })) / float64(1+len(null))
}
