package stat

import (
	"math"
	"slices"

	"gonum.org/v1/gonum/floats"

	"mirgrid/jobs/internal/simd"
)

// Standardised returns (x − mean) / sd, with the sample sd. A constant x gives zeros.
func Standardised(x []float64) []float64 {
	if !slices.ContainsFunc(x, func(v float64) bool { return v != x[0] }) {
		return make([]float64, len(x))
	}
	z := Rescaled(x)
	for range 2 { // the second pass removes what rounding left of the mean
		floats.AddConst(-Sum(z)/float64(len(z)), z)
	}
	sd := math.Sqrt(simd.Dot(z, z) / float64(len(z)-1))
	for i := range z {
		z[i] /= sd
	}
	return z
}

// Sum adds the values in order. Unlike gonum's, it rounds alike on every processor.
func Sum(x []float64) (sum float64) {
	for _, v := range x {
		sum += v
	}
	return sum
}

// Rescaled returns x times a power of two that brings its largest magnitude close
// to 1. That is exact, and its squares then neither overflow nor vanish.
func Rescaled(x []float64) []float64 {
	var largest float64
	for _, v := range x {
		if math.Abs(v) > largest {
			largest = math.Abs(v)
		}
	}
	_, exponent := math.Frexp(largest)
	return floats.ScaleTo(make([]float64, len(x)), math.Ldexp(1, -max(exponent, -1000)), x)
}
