package stat

import (
	"math"
	"slices"

	"gonum.org/v1/gonum/floats"
	"gonum.org/v1/gonum/stat"
)

// Standardised returns (x − mean) / sd, with the sample sd. A constant x gives zeros.
func Standardised(x []float64) []float64 {
	if !slices.ContainsFunc(x, func(v float64) bool { return v != x[0] }) {
		return make([]float64, len(x))
	}
	z := Rescaled(x)
	mean, sd := stat.MeanStdDev(z, nil)
	for i, v := range z {
		z[i] = (v - mean) / sd
	}
	return z
}

// Rescaled returns x times a power of two that brings its largest magnitude close
// to 1. That is exact, and its squares then neither overflow nor vanish.
func Rescaled(x []float64) []float64 {
	_, exponent := math.Frexp(floats.Norm(x, math.Inf(1)))
	return floats.ScaleTo(make([]float64, len(x)), math.Ldexp(1, -max(exponent, -1000)), x)
}
