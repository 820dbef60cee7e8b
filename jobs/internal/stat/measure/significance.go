package measure

import (
	"math"
	"math/bits"

	"gonum.org/v1/gonum/floats"

	"mirgrid/jobs/internal/stat"
)

const (
	// ExactSamples is the most samples whose orders SpearmanTest counts.
	ExactSamples = 19
	// Past wholeSamples, it counts only the orders with |ρ| ≥ tailRho, which is
	// where the t-test errs most, and is quick.
	wholeSamples = 12
	tailRho      = 0.75
)

// SpearmanTest returns the two-sided p-value of |ρ|, from t = ρ √((n−2)/(1−ρ²)).
// With few samples that is far too low in the tail, and 0 for the ρ of 1 that
// chance often gives, so p is then at least the share of counted orders that reach |ρ|.
func SpearmanTest(samples int) func(rho float64) float64 {
	n := float64(samples)
	// ρ = 1 − 12H/(n³ − n), and rounding finds H again in a ρ that was rounded.
	half := func(rho float64) int { return int(math.Round((1-rho)*(n*n*n-n)/6)) / 2 }
	atMost := []float64{0}
	switch {
	case samples <= wholeSamples:
		atMost = displacementCDF(samples, half(0))
	case samples <= ExactSamples:
		atMost = displacementCDF(samples, half(tailRho))
	}
	return func(rho float64) float64 {
		p := stat.TwoSidedT(rho*math.Sqrt((n-2)/max(1-rho*rho, 0)), n-2)
		return max(p, min(1, 2*atMost[min(half(rho), len(atMost)-1)]))
	}
}

// displacementCDF returns P(H ≤ h) for each h up to most, where H = ½ Σ (i − π(i))²
// and π is a random order of n items. It places the items in turn. For each set
// of places taken, it counts the ways to exceed that set's least H by 0, 1, 2…
func displacementCDF(n, most int) []float64 {
	ways := map[uint][]float64{0: {1}} // whole numbers under 2^53, so any order of sums is exact
	for item := range n {
		next := map[uint][]float64{}
		for taken, counts := range ways {
			before, _ := leastDisplacement(n, taken)
			for place := range n {
				then := taken | 1<<place
				if then == taken {
					continue
				}
				placed, rest := leastDisplacement(n, then)
				excess, room := (before+(item-place)*(item-place)-placed)/2, most+1-(placed+rest)/2
				if excess >= room {
					continue
				}
				if next[then] == nil {
					next[then] = make([]float64, room)
				}
				fit := min(len(counts), room-excess)
				floats.Add(next[then][excess:][:fit], counts[:fit])
			}
		}
		ways = next
	}
	cdf := floats.CumSum(make([]float64, most+1), ways[1<<n-1])
	floats.Scale(1/math.Gamma(float64(n+1)), cdf)
	return cdf
}

// leastDisplacement returns Σ (i − π(i))² for the first items in the places taken,
// and for the rest in the others, when both keep their order.
func leastDisplacement(n int, taken uint) (placed, rest int) {
	early, late := 0, bits.OnesCount(taken)
	for place := range n {
		if taken&(1<<place) != 0 {
			placed += (early - place) * (early - place)
			early++
		} else {
			rest += (late - place) * (late - place)
			late++
		}
	}
	return placed, rest
}
