package stat

import "gonum.org/v1/gonum/stat/distuv"

// NormalScorer returns a function that replaces n values by the normal quantiles
// of their ranks, Φ⁻¹((rank − ½)/n), so that an outlier weighs no more than any
// other extreme. It works the quantiles out once, for all rows of that length.
func NormalScorer(n int) func(x []float64) []float64 {
	// Ties take their mean rank, so ranks come in halves.
	quantiles := make([]float64, 2*n)
	for half := 1; half < len(quantiles); half++ {
		quantiles[half] = distuv.UnitNormal.Quantile(float64(half) / float64(2*n))
	}
	return func(x []float64) []float64 {
		scores := Ranks(x)
		for i, rank := range scores {
			scores[i] = quantiles[int(2*rank)-1]
		}
		return scores
	}
}
