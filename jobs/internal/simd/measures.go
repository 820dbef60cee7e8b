package simd

import "math"

// Information turns correlations into the mutual information of two Gaussians,
// −½ ln(1 − ρ²), with ρ² capped as in minet.
func Information(x []float64) { informationPortable(x[informationVectors(x):]) }

// CentredDistances writes one sample's distances to the others, less both their
// centres: cells[l] = √2 (|from − x[l]| − own − centres[l]).
func CentredDistances[T Float](cells []T, from, own float64, x, centres []float64) {
	x, centres = x[:len(cells)], centres[:len(cells)]
	done := 0
	if single, ok := any(&cells).(*[]float32); ok {
		done = centredDistancesVectors(*single, from, own, x, centres)
	}
	for l := done; l < len(cells); l++ {
		cells[l] = T(math.Sqrt2 * (math.Abs(from-x[l]) - own - centres[l]))
	}
}

// leastUnexplained is the floor of 1 − ρ².
const leastUnexplained = 1e-6

// informationPortable takes its logarithm by the series for atanh((1 − x)/(1 + x)), which
// is −½ ln x, to 13 digits. Unlike math.Log, it rounds alike on every processor.
func informationPortable(rhos []float64) {
	for i, rho := range rhos {
		x, doublings := max(1-float64(rho*rho), leastUnexplained), 0.0
		for ; x < math.Sqrt2/2; x *= 2 {
			doublings++
		}
		s := (1 - x) / (1 + x)
		s2, series := s*s, 1.0/15
		for _, coefficient := range atanhSeries {
			series = float64(series*s2) + coefficient
		}
		rhos[i] = float64(s*series) + float64(doublings*(math.Ln2/2))
	}
}

var atanhSeries = []float64{1.0 / 13, 1.0 / 11, 1.0 / 9, 1.0 / 7, 1.0 / 5, 1.0 / 3, 1}
