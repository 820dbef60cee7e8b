// Package forest measures how well each regulator explains a target, with
// GENIE3's random forest or by boosting.
//
// Both depend only on the order of a regulator's values, so these are ranked
// once and never compared again. docs/forest.md describes the search for splits.
package forest

import (
	"context"
	"slices"
	"sync"

	"mirgrid/jobs/internal/stat"
)

// maxLevels is the number of distinct values that a regulator keeps. One with
// more has neighbouring values merged.
const maxLevels = 1 << 16

// Regulators holds the ranked candidate regulators. It is read-only, so
// threads may share it.
type Regulators struct {
	samples, count int
	ranks          []uint16      // [regulator][sample]; equal values share a rank, and no rank is skipped
	tails          func() *tails // built at the first walk, which small dense matrices never take
	tailLength     int           // the mean number of samples in a regulator's tails
}

// New ranks the regulators; regulators[i] holds one feature's finite values
// over the samples.
func New(ctx context.Context, regulators [][]float64) (*Regulators, error) {
	r := &Regulators{count: len(regulators)}
	if r.count == 0 {
		return r, nil
	}
	r.samples = len(regulators[0])
	r.ranks = make([]uint16, r.samples*r.count)
	r.tails = sync.OnceValue(r.allTails)
	for i, values := range regulators {
		if err := ctx.Err(); err != nil {
			return nil, err
		}
		ranks := r.ranksOf(int32(i))
		denseRanks(ranks, values)
		r.tailLength += r.samples - slices.Max(rankCounts(ranks))
	}
	r.tailLength /= r.count
	return r, nil
}

func (r *Regulators) ranksOf(regulator int32) []uint16 {
	return r.ranks[int(regulator)*r.samples:][:r.samples]
}

func (r *Regulators) column(regulator int32) column {
	return column{regulator, 1, r.ranksOf(regulator)}
}

// denseRanks numbers the distinct values from 0 up.
func denseRanks(ranks []uint16, values []float64) {
	order := stat.Order(values)
	levels := make([]int64, len(order)) // in that order
	for k := 1; k < len(order); k++ {
		levels[k] = levels[k-1]
		if values[order[k]] > values[order[k-1]] {
			levels[k]++
		}
	}
	distinct := levels[len(order)-1] + 1
	for k, s := range order {
		if distinct > maxLevels {
			levels[k] = levels[k] * maxLevels / distinct
		}
		ranks[s] = uint16(levels[k])
	}
}

// rankCounts returns the number of samples with each rank.
func rankCounts(ranks []uint16) []int {
	counts := make([]int, int(slices.Max(ranks))+1)
	for _, r := range ranks {
		counts[r]++
	}
	return counts
}
