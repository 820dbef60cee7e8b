package stat

import (
	"math"

	"gonum.org/v1/gonum/mathext"
)

// Significant is the p-value or false discovery rate up to which a job speaks of a finding.
const Significant = 0.05

// NormalTail returns P(Z ≥ z) for a standard normal Z. It stays accurate far into the tail.
func NormalTail(z float64) float64 { return math.Erfc(z/math.Sqrt2) / 2 }

// TwoSidedZ returns P(|Z| ≥ |z|).
func TwoSidedZ(z float64) float64 { return 2 * NormalTail(math.Abs(z)) }

// TwoSidedT returns P(|T| ≥ |t|) for Student's T with df degrees of freedom,
// as I(df/(df+t²); df/2, ½), which stays accurate far into the tail.
func TwoSidedT(t, df float64) float64 {
	return mathext.RegIncBeta(df/2, 0.5, df/(df+t*t))
}
