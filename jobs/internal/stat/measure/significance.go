package measure

import (
	"math"

	"mirgrid/jobs/internal/stat"
)

// SpearmanTest is the test of ρ against the random orders of the samples.
type SpearmanTest struct {
	Samples int `json:"samples"`
	// Lost is the degrees of freedom that covariates took, the strata's included.
	Lost int `json:"lost_degrees_of_freedom"`
	// Strata is the number of groups that were ranked apart, 1 or more.
	Strata int `json:"strata"`
}

// Z returns the normal deviate with the same two-sided p-value as ρ, for a pair
// that lacks some of the samples. With d degrees of freedom,
//
//	z² = −(d − ½) ln(1 − ρ² + δρ⁴) − d (0.12ρ⁴ + 0.1ρ⁶).
//
// The logarithm alone is the usual t-test, whose p is a quarter of the truth at
// ρ = 0.9 in 20 samples, and 0 at ρ = 1. The term in ρ⁴ follows from the kurtosis
// of ρ among the orders, 3 − 4.56/n where the t-test assumes 3 − 6/n. The term in ρ⁶
// is fitted to counts of the orders. δ gives ρ = 1 the p of two orders among all.
// Down to 1e-12, p is from 0.7 to 1.3 times the share of the orders that reach ρ.
func (t SpearmanTest) Z(rho float64, missing int) float64 {
	d := float64(t.Samples - missing - t.Lost - 2)
	if d < 1 {
		return 0
	}
	strata := min(float64(t.Strata), d)
	logOrders, _ := math.Lgamma((d+1)/strata + 2)
	logOrders *= strata
	perfect := max(0, 2*logOrders-math.Log(4*math.Pi*logOrders)) // z² of one order among all, by Mills's ratio
	delta := math.Exp(-(perfect + 0.22*d) / (d - 0.5))

	r2 := min(rho*rho, 1)
	return math.Sqrt(max(0, -(d-0.5)*math.Log(1-r2+delta*r2*r2)-d*r2*r2*(0.12+0.1*r2)))
}

// Level is a deviate z in steps of 1/1024, so that a histogram can count the pairs by p-value.
type Level uint16

const levelsPerUnit = 1024

func levelOf(z float64) Level { return Level(min(math.Round(z*levelsPerUnit), math.MaxUint16)) }

// P returns the level's two-sided p-value.
func (l Level) P() float64 { return stat.TwoSidedZ(float64(l) / levelsPerUnit) }
