package simd

import (
	"math"
	"math/bits"
)

const (
	// EliminateStride divides the length of every vector that Eliminate takes.
	// Pad them with zeros.
	EliminateStride = 32
	// LeastVariance is the floor under the divisor of Eliminate's score.
	LeastVariance = 1e-9
)

// Term is a vector with its weight in a sum.
type Term = struct {
	Vector []float64
	Weight float64
}

// Moments holds each predictor's covariance with a response, and its own variance.
type Moments = struct{ Covariance, Variance []float64 }

// Eliminate is one step of forward selection. It sets u to the sum of the
// terms, and takes that direction out of the moments (to may be from):
//
//	to.Covariance = from.Covariance − along·u,  to.Variance = from.Variance − u².
//
// It returns the predictor of greatest covariance²/variance. A score's lowest
// bits are replaced by the complement of its place, so that one maximum finds
// both and a tie goes to the first; scores within 2·len(u) units of the last
// place may therefore tie.
func Eliminate(to, from *Moments, u []float64, terms []Term, along float64) (best int) {
	n := len(u)
	if n == 0 || n%EliminateStride != 0 {
		panic("simd: Eliminate needs padded vectors")
	}
	_, _, _, _ = to.Covariance[n-1], to.Variance[n-1], from.Covariance[n-1], from.Variance[n-1]
	for i := range terms {
		_ = terms[i].Vector[n-1]
	}
	mask := uint64(1)<<bits.Len(uint(n-1)) - 1
	return int(^eliminate(to, from, u, terms, along, mask) & mask)
}

func eliminatePortable(to, from *Moments, u []float64, terms []Term, along float64, mask uint64) (best uint64) {
	clear(u)
	for _, term := range terms {
		for j, v := range term.Vector[:len(u)] {
			u[j] = math.FMA(term.Weight, v, u[j])
		}
	}
	for j, v := range u {
		covariance, variance := math.FMA(-along, v, from.Covariance[j]), math.FMA(-v, v, from.Variance[j])
		to.Covariance[j], to.Variance[j] = covariance, variance
		if variance < LeastVariance {
			variance = LeastVariance
		}
		// The bits of positive numbers sort as the numbers do.
		best = max(best, (math.Float64bits(covariance*covariance/variance)|mask)^uint64(j))
	}
	return best
}
