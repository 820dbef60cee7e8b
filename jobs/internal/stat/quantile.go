package stat

import (
	"math"
	"slices"
)

// Median returns the middle value, or the mean of the middle two.
func Median(values []float64) float64 { return Quantile(slices.Sorted(slices.Values(values)), 0.5) }

// Quantile is R's default, of sorted values.
func Quantile(sorted []float64, share float64) float64 {
	return Interpolate(sorted, share*float64(len(sorted)-1))
}

// Interpolate returns the value at a fractional index.
func Interpolate(values []float64, at float64) float64 {
	cell, beyond := math.Modf(at)
	left, right := values[int(cell)], values[min(int(cell)+1, len(values)-1)]
	return left + beyond*(right-left)
}
