package forest

import "math"

// Genie3Seconds estimates the CPU time of one call of Genie3, for continuous
// data and vector kernels. A tree has about log n levels, and sorting adds
// another log n.
func Genie3Seconds(samples, regulators, trees int) float64 {
	n, p := float64(samples), float64(regulators)
	levels := math.Log2(n + 1)
	tree := n * levels * (16e-9 + 0.08e-9*levels*math.Sqrt(p))
	shuffle := 1e-9 * (n + 10) * p
	return float64(trees)*tree + shuffle
}

// SparseGenie3Seconds is Genie3Seconds for data that are 99% zeros, whose trees
// are chains: each split takes a few samples off the rest.
func SparseGenie3Seconds(samples, regulators, trees int) float64 {
	n, p := float64(samples), float64(regulators)
	return float64(trees) * (10e-9*n + 80e-12*n*n + 60e-9*math.Sqrt(p))
}

// BoostSeconds estimates the CPU time of one target of Boost.
func BoostSeconds(samples, regulators int) float64 {
	n, p := float64(samples), float64(regulators)
	return boostRounds*p*(0.08e-9*n+10e-9) + 300e-9*n
}

// BoostMemory estimates the bytes held by Curves and one running call of Boost.
func BoostMemory(samples, regulators int) int64 {
	n, p := int64(samples), int64(regulators)
	return 4*degree*n*p + 4*boostBatch*(n+(degree+3)*p)
}

// Memory estimates the bytes held by New's result and one running call: two
// copies of the ranks, and the working space.
func Memory(samples, regulators int) int64 {
	n, p := int64(samples), int64(regulators)
	return 5*n*p + 200*n + 250*p
}
