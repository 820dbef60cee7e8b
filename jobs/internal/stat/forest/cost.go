package forest

import "math"

// Genie3Seconds estimates the CPU time of Gains for a batch, with continuous
// data and vector kernels. A tree has about log n levels, and sorting adds
// another log n.
func Genie3Seconds(samples, regulators, trees int) float64 {
	n, p := float64(samples), float64(regulators)
	levels := math.Log2(n + 1)
	tree := n * levels * (14e-9 + 0.038e-9*levels*math.Sqrt(p))
	shuffle := 1e-9 * (n + 10) * p
	return Batch*float64(trees)*tree + shuffle
}

// SparseGenie3Seconds is Genie3Seconds for data that are 99% zeros, whose trees
// are chains: each split takes a few samples off the rest.
func SparseGenie3Seconds(samples, regulators, trees int) float64 {
	n, p := float64(samples), float64(regulators)
	return Batch * float64(trees) * (10e-9*n + 100e-12*n*n + 40e-9*math.Sqrt(p))
}

// BatchShare is the share of a full batch's time that so many targets take. One
// alone takes over twice its part, as it shares no sieve and no deck.
func BatchShare(targets int) float64 { return 0.1 + 0.9*float64(min(targets, Batch))/Batch }

// BoostSeconds estimates the CPU time of Boost for one of so many targets.
func BoostSeconds(samples, regulators, targets int) float64 {
	const multiplyAdd, likelihood, subtracted = 0.03e-9, 8e-9, 60e-9
	n, p := float64(samples), float64(regulators)
	product, ranking := degree*p*n*multiplyAdd, 150e-9*n*(1+p/float64(targets))
	if gramPays(samples, regulators, targets) {
		gram := product * degree * p / 2 / float64(targets)
		return ranking + gram + product + boostRounds*p*(2*likelihood+subtracted)
	}
	return ranking + boostRounds*(product+p*likelihood)
}

// BoostMemory estimates the bytes held by Curves and one running call of Boost.
func BoostMemory(samples, regulators, targets int) int64 {
	length, curves := int64(samples), degree*int64(regulators)
	if gramPays(samples, regulators, targets) {
		length += curves
	}
	return 4 * (curves*length + boostBatch*(int64(samples)+5*curves))
}

// Memory estimates the bytes held by New's result and one running call: two
// copies of the ranks, their tails, and the working space.
func Memory(samples, regulators int) int64 {
	n, p := int64(samples), int64(regulators)
	return 7*n*p + (300+70*crewSize)*n + (300+30*crewSize)*p + 8*walkSamples
}
