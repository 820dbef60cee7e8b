// Package stat holds the statistics that several jobs share and gonum lacks.
package stat

import (
	"cmp"
	"math"
	"math/bits"
	"slices"

	"mirgrid/jobs/internal/seq"
)

// Order returns the indices of x from the smallest value to the largest. Equal
// values keep their order, and NaN comes first.
func Order(x []float64) []int {
	// Whole numbers sort much sooner than indices do. A key has the leading bits
	// of a value above its index, so only close values need comparing afterwards.
	keys, index := make([]int64, len(x)), int64(1)<<bits.Len(uint(len(x)))-1
	for i, value := range x {
		key := int64(math.Float64bits(value + 0)) // −0 + 0 is 0
		if math.IsNaN(value) {
			key = -1
		}
		keys[i] = (key^(key>>63&math.MaxInt64))&^index | int64(i)
	}
	keys = sortedByShares(keys, ^index, x)
	order, start := make([]int, len(x)), 0
	for place, key := range keys {
		order[place] = int(key & index)
		if end := place + 1; end == len(keys) || keys[end]&^index != key&^index {
			if start < place {
				slices.SortStableFunc(order[start:end], func(a, b int) int { return cmp.Compare(x[a], x[b]) })
			}
			start = end
		}
	}
	return order
}

// sortedByShares sorts the keys by their leading bits, and keeps those of equal values in order. It deals them
// into equal shares of the values' range, most of which get only a few, and then has little left to compare.
func sortedByShares(keys []int64, leading int64, x []float64) []int64 {
	const few = 16
	span := seq.SpanOf(x)
	scale := float64(len(x)-1) / (span.Max - span.Min)
	if len(x) <= few || !(scale > 0 && scale < math.MaxFloat64) || span.Missing > 0 {
		slices.Sort(keys)
		return keys
	}
	share := func(value float64) int { return int((value - span.Min) * scale) }
	ends, sorted := make([]int, len(x)+1), make([]int64, len(x))
	for _, value := range x {
		ends[share(value)+1]++
	}
	for k := range x {
		ends[k+1] += ends[k]
	}
	for i, value := range x {
		end := &ends[share(value)]
		sorted[*end] = keys[i]
		*end++
	}
	start := 0
	for _, end := range ends {
		if end-start > few {
			slices.Sort(sorted[start:end])
		}
		start = end
	}
	for i, key := range sorted {
		for ; i > 0 && sorted[i-1]&leading > key&leading; i-- {
			sorted[i] = sorted[i-1]
		}
		sorted[i] = key
	}
	return sorted
}

// Ranks returns each value's rank, from 1 for the smallest. Ties take their mean rank.
func Ranks(x []float64) []float64 {
	order, ranks := Order(x), make([]float64, len(x))
	for start := 0; start < len(x); {
		end := start + 1
		for end < len(x) && x[order[end]] == x[order[start]] {
			end++
		}
		for _, i := range order[start:end] {
			ranks[i] = float64(start+end+1) / 2
		}
		start = end
	}
	return ranks
}
