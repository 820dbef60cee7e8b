package seq

import "math"

// Span is the range of some values.
type Span struct {
	Min, Max       float64
	Count, Missing int // Count includes the missing
}

// SpanOf returns the range of the values.
func SpanOf(values []float64) Span {
	low, high, missing := math.Inf(1), math.Inf(-1), 0
	for _, v := range values {
		if v >= low && v <= high {
			continue
		}
		if v < low {
			low = v
		}
		if v > high {
			high = v
		}
		if math.IsNaN(v) {
			missing++
		}
	}
	return Span{low, high, len(values), missing}
}

// IsConstant reports whether the values that are there are all the same.
func IsConstant(values []float64) bool {
	first := math.NaN()
	for _, v := range values {
		if math.IsNaN(first) {
			first = v
		} else if v != first && !math.IsNaN(v) {
			return false
		}
	}
	return true
}

// Mean returns the mean of the values that are there, or NaN.
func Mean(values []float64) float64 {
	sum, n := 0.0, 0
	for _, v := range values {
		if !math.IsNaN(v) {
			sum, n = sum+v, n+1
		}
	}
	return sum / float64(n)
}
