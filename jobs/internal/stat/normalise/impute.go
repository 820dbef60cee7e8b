package normalise

import (
	"cmp"
	"math"
	"slices"

	"mirgrid/jobs/internal/seq"
)

// Neighbours is how many features a missing value is taken from.
const Neighbours = 3

// exactWork is how many differences are spent on exact distances, in all. A
// matrix that needs more compares each feature with a shortlist of the others.
const exactWork = 1 << 28

// Impute fills each missing value with the mean of the 3 nearest features that
// have that sample (Troyanskaya 2001), or with the feature's mean if none has.
// Distance is the mean squared difference over the samples that both have.
func Impute(rows [][]float64, threads int) { impute(rows, threads, exactWork) }

func impute(rows [][]float64, threads, work int) {
	means := make([]float64, len(rows))
	var gapped []int
	for i, row := range rows {
		if means[i] = seq.Mean(row); slices.ContainsFunc(row, math.IsNaN) {
			gapped = append(gapped, i)
		}
	}
	if gapped == nil {
		return
	}
	slices.SortStableFunc(gapped, func(a, b int) int { return cmp.Compare(means[a], means[b]) })
	s := newShortlister(rows, means, len(gapped), max(leastShortlist, work/len(gapped)/len(rows[0])))

	// No value is filled in until all are known, so that none is taken from another.
	fills := make([][]float64, len(rows))
	inBlocks(gapped, blockRows, threads, func(block []int) {
		for k, candidates := range s.shortlists(block) {
			fills[block[k]] = fromNearest(rows, block[k], candidates, means[block[k]])
		}
	})
	for _, i := range gapped {
		for j, v := range rows[i] {
			if math.IsNaN(v) {
				rows[i][j], fills[i] = fills[i][0], fills[i][1:]
			}
		}
	}
}

// fromNearest returns the values for the gaps of row i, in order.
func fromNearest(rows [][]float64, i int, candidates []int, mean float64) []float64 {
	ranked := make([]uint64, 0, len(candidates))
	for _, k := range candidates {
		if d := distance(rows[i], rows[k]); k != i && !math.IsNaN(d) {
			ranked = append(ranked, rankKey(float32(d), k))
		}
	}
	sorted := 0 // most gaps are settled by the first few, so the rest are sorted only if need be
	var fills []float64
	for j, v := range rows[i] {
		if !math.IsNaN(v) {
			continue
		}
		sum, n := 0.0, 0
		for k := 0; k < len(ranked) && n < Neighbours; k++ {
			if k == sorted {
				sorted = min(len(ranked), 4*sorted+16)
				slices.Sort(least(ranked[k:], sorted-k))
			}
			if w := rows[uint32(ranked[k])][j]; !math.IsNaN(w) {
				sum, n = sum+w, n+1
			}
		}
		if n == 0 {
			sum, n = mean, 1
		}
		fills = append(fills, sum/float64(n))
	}
	return fills
}

// distance returns the mean squared difference where both have a value, or NaN.
func distance(x, y []float64) float64 {
	y = y[:len(x)]
	sum, n := 0.0, len(x)
	for j, v := range x {
		if d := v - y[j]; math.IsNaN(d) {
			n--
		} else {
			sum += d * d
		}
	}
	return sum / float64(n)
}

// rankKey orders rows by distance and then by number. The row is its low half.
func rankKey(distance float32, row int) uint64 {
	return uint64(math.Float32bits(distance))<<32 | uint64(row)
}
