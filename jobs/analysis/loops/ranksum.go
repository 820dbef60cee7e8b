package loops

import (
	"math"

	"gonum.org/v1/gonum/stat/distuv"

	"mirgrid/jobs/internal/stat"
)

// ranking tests sets of genes against all the others, by the Wilcoxon rank-sum test.
type ranking struct {
	ranks    []float64
	variance float64 // of the ranks, which allows for ties
}

func newRanking(statistics []float64) ranking {
	r := ranking{ranks: stat.Ranks(statistics)}
	n := float64(len(r.ranks))
	for _, rank := range r.ranks {
		r.variance += (rank - (n+1)/2) * (rank - (n+1)/2) / (n - 1)
	}
	return r
}

// test returns the p-values for the set ranking higher and lower than the rest,
// by the normal approximation with a continuity correction.
func (r ranking) test(set []int32) (higher, lower float64) {
	n, size := float64(len(r.ranks)), float64(len(set))
	excess := -size * (n + 1) / 2
	for _, gene := range set {
		excess += r.ranks[gene]
	}
	sd := math.Sqrt(r.variance * size * (n - size) / n)
	return distuv.UnitNormal.CDF((0.5 - excess) / sd), distuv.UnitNormal.CDF((0.5 + excess) / sd)
}
