package linear

import (
	"math"
	"slices"

	"gonum.org/v1/gonum/mathext"

	"mirgrid/jobs/internal/stat"
)

// variancePriors fits a scaled F distribution to the variances, by the trend
// and the spread of their logarithms. It raises a variance of zero, which has no
// logarithm, to a floor.
//
// Variances that seem to vary no more than chance would give an infinite d₀. With
// few samples that is often an accident, and the most variable rows then pass as
// changed. So the prior counts for at most three times a row's own evidence, or 12.
func variancePriors(variances []float64, df float64, trend Basis) (priors []float64, priorDF float64) {
	floor := 1e-5 * stat.Median(variances)
	if floor < roundingError*roundingError {
		floor = 1e-5
	}
	logs := make([]float64, len(variances))
	for i, v := range variances {
		variances[i] = max(v, floor)
		logs[i] = math.Log(variances[i])
	}
	if len(variances) == len(trend) {
		return variances, 0
	}
	rest, offset := trend.Residual(logs), -meanLogVariance(df)
	priorDF = math.Inf(1)
	if excess := Squares(rest)/float64(len(logs)-len(trend)) - trigamma(df/2); excess > 0 {
		priorDF = 2 * inverseTrigamma(excess)
		offset += meanLogVariance(priorDF)
	}
	for i := range logs {
		logs[i] = math.Exp(logs[i] - rest[i] + offset)
	}
	return logs, min(priorDF, max(12, 3*df))
}

// splineBasis spans the natural cubic splines in x with knots at its extremes and
// its terciles. Few points get fewer knots, a line, or only a constant.
func splineBasis(x []float64) Basis {
	basis, intervals := Intercept(len(x)), 0
	for _, needed := range []int{3, 6, 30} {
		if len(x) >= needed {
			intervals++
		}
	}
	sorted := slices.Sorted(slices.Values(x))
	last := sorted[len(x)-1]
	if intervals == 0 || last-sorted[0] < dependent {
		return basis
	}
	// The splines are spanned by 1, x, and the differences between these cubics.
	knot := func(k int) float64 { return stat.Quantile(sorted, float64(k)/float64(intervals)) }
	cubic := func(from, at float64) float64 {
		if at <= from {
			return 0
		}
		return (at - from) * (at - from) * (at - from) / (last - from)
	}
	basis = basis.With(x)
	for k := range intervals - 1 {
		column, from, lastFrom := make([]float64, len(x)), knot(k), knot(intervals-1)
		for i, at := range x {
			column[i] = cubic(from, at) - cubic(lastFrom, at)
		}
		basis = basis.With(column)
	}
	return basis
}

// meanLogVariance is E ln(χ²/df).
func meanLogVariance(df float64) float64 { return mathext.Digamma(df/2) - math.Log(df/2) }

func trigamma(x float64) float64 { return mathext.Zeta(2, x) }

// inverseTrigamma solves ψ′(x) = y by Newton's method on 1/ψ′, which is nearly linear.
func inverseTrigamma(y float64) float64 {
	x := 0.5 + 1/y
	for range 50 {
		at := trigamma(x)
		step := at * (1 - at/y) / (2 * mathext.Zeta(3, x))
		if x -= step; step < 1e-10*x {
			break
		}
	}
	return x
}
