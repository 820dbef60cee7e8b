package modules

import (
	"cmp"
	"maps"
	"slices"

	"mirgrid/jobs/internal/stat"
)

// discreteFDR returns the q-value of each of the lowest p-values, which rise, of the hypergeometric
// tests of some modules against some sets. Benjamini and Hochberg expect tests × p false ones at p
// or under, but a small module can give only a few p-values, and so reaches p far more seldom. This
// counts the false ones exactly: the sum over the tests of the greatest value under p that each can give.
func discreteFDR(p []float64, moduleSizes, setSizes []int, genes int) []float64 {
	const negligible = 1e-15
	// A step is where the expected number rises, and by how much.
	type step struct{ at, by float64 }
	var steps []step
	modules, sets := frequencies(moduleSizes), frequencies(setSizes)
	for _, module := range slices.Sorted(maps.Keys(modules)) {
		for _, set := range slices.Sorted(maps.Keys(sets)) {
			for overlap, tail := 1, stat.HypergeometricTail(1, set, module, genes); tail > negligible; overlap++ {
				next := stat.HypergeometricTail(overlap+1, set, module, genes)
				steps, tail = append(steps, step{tail, modules[module] * sets[set] * (tail - next)}), next
			}
		}
	}
	slices.SortStableFunc(steps, func(a, b step) int { return cmp.Compare(a.at, b.at) })
	q, expected := make([]float64, len(p)), 0.0
	for i, value := range p {
		for ; len(steps) > 0 && steps[0].at <= value; steps = steps[1:] {
			expected += steps[0].by
		}
		if q[i] = expected / float64(i+1); value <= negligible {
			q[i] = value * float64(len(moduleSizes)*len(setSizes)) / float64(i+1)
		}
	}
	for i, least := len(q)-1, 1.0; i >= 0; i-- {
		least = min(least, q[i])
		q[i] = least
	}
	return q
}

func frequencies(values []int) map[int]float64 {
	counts := map[int]float64{}
	for _, value := range values {
		counts[value]++
	}
	return counts
}
