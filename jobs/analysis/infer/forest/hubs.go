package forest

import (
	"math"

	"gonum.org/v1/gonum/floats"
)

// Reach measures how much of a network each source explains, as Σ importance^1.5
// over the targets. The power lets one clear edge outweigh many faint ones.
type Reach []float64

// Add counts Boost's importances for one target, or for several end to end.
func (r Reach) Add(importances []float64) {
	for i, importance := range importances {
		r[i%len(r)] += importance * math.Sqrt(importance)
	}
}

// HubWeights returns what to multiply each source's importances by: 1 + (its
// reach / the mean reach)², scaled so that the largest is 1.
//
// A pair's data seldom show which of the two regulates the other, but a gene
// that explains many others is the likelier source. In a network without hubs
// the reaches are alike, and the weights change little.
func (r Reach) HubWeights() []float64 {
	mean := max(floats.Sum(r)/float64(len(r)), math.SmallestNonzeroFloat64)
	weights := make([]float64, len(r))
	for i, reach := range r {
		weights[i] = 1 + (reach/mean)*(reach/mean)
	}
	floats.Scale(1/floats.Max(weights), weights)
	return weights
}
