package stat

import "slices"

// BenjaminiHochberg returns the q-value of each p-value: the least p·m/rank
// among it and all larger ones (Benjamini and Hochberg 1995).
func BenjaminiHochberg(p []float64) []float64 { return BenjaminiHochbergAmong(p, len(p)) }

// BenjaminiHochbergAmong is for the smallest p-values of m tests.
func BenjaminiHochbergAmong(p []float64, m int) []float64 {
	q, least := make([]float64, len(p)), 1.0
	for below, i := range slices.Backward(Order(p)) {
		least = min(least, p[i]*float64(max(m, len(p)))/float64(below+1))
		q[i] = least
	}
	return q
}
