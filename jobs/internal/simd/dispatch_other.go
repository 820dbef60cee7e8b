//go:build !amd64

package simd

func dot(x, y []float64) float64 { return dotPortable(x, y) }

func addScaled(y []float64, alpha float64, x []float64) { addScaledPortable(y, alpha, x) }

func addScaled32(y []float32, alpha float32, x []float32) { addScaledPortable(y, alpha, x) }

func addSquaredDistance(y []float64, from float64, x []float64) {
	addSquaredDistancePortable(y, from, x)
}

func countAtMost(x []float64, limit float64) int { return countAtMostPortable(x, limit) }

func eliminate(to, from *Moments, u []float64, terms []Term, along float64, mask uint64) uint64 {
	return eliminatePortable(to, from, u, terms, along, mask)
}

func subtractShorts(sums []int32, row []Short, bits int, _ *[Coming]*uint16) {
	subtractShortsPortable(sums, row, bits)
}

func sift(passed []uint32, values []float32, sums []int32, weight, bar float32) float32 {
	return siftPortable(passed, values, sums, weight, bar)
}

func innerEdges(set, matrix []uint64, words int) int { return innerEdgesPortable(set, matrix, words) }

func transpose(to []uint16, stride int, rows [][]uint16) { transposePortable(to, stride, rows) }

func countFlags(counts *FlagCounts, rows []Flags, picked []int) {
	countFlagsPortable(counts, rows, picked)
}

func informationVectors([]float64) int { return 0 }

func centredDistancesVectors(_ []float32, _, _ float64, _, _ []float64) int { return 0 }
