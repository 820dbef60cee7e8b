package linear

import (
	"context"
	"math"

	"gonum.org/v1/gonum/mathext"
	gonumstat "gonum.org/v1/gonum/stat"

	"mirgrid/jobs/internal/simd"
	"mirgrid/jobs/internal/stat"
	"mirgrid/storage"
)

// Changes holds each feature's difference between case and control.
type Changes struct {
	LogFC, T, P, FDR storage.Array[float64]
}

// ModeratedT tests the group's coefficient in each row, adjusted for the
// nuisance model. Each variance s² on d degrees of freedom is shrunk toward a
// prior s₀² on d₀, to (d₀s₀² + ds²)/(d₀ + d), and t has d₀ + d degrees of
// freedom (Smyth 2004).
func ModeratedT(ctx context.Context, rows [][]float64, nuisance Basis, group []float64) (Changes, error) {
	model := nuisance.With(group)
	last, df := len(model)-1, float64(len(group)-len(model))
	effects, variances := make([]float64, len(rows)), make([]float64, len(rows))
	err := model.Regress(ctx, rows, func(i int, coefficients []float64, rss float64) {
		effects[i], variances[i] = coefficients[last], rss/df
	})
	if err != nil {
		return Changes{}, err
	}

	prior, priorDF := variancePrior(variances, df)
	own, totalDF := df/(df+priorDF), min(df+priorDF, df*float64(len(rows)))
	groupLength := simd.Dot(model[last], group)
	c := Changes{LogFC: make([]float64, len(rows)), T: make([]float64, len(rows)), P: make([]float64, len(rows))}
	for i, effect := range effects {
		c.LogFC[i] = effect / groupLength
		if effect != 0 {
			c.T[i] = effect / math.Sqrt(own*variances[i]+(1-own)*prior)
		}
		c.P[i] = stat.TwoSidedT(c.T[i], totalDF)
	}
	c.FDR = stat.BenjaminiHochberg(c.P)
	return c, nil
}

// variancePrior fits a scaled F distribution to the variances, by the mean and
// variance of their logarithms. d₀ is infinite if they vary no more than chance.
func variancePrior(variances []float64, df float64) (prior, priorDF float64) {
	if len(variances) == 1 {
		return variances[0], 0
	}
	// A variance of zero has no logarithm.
	floor := 1e-5 * stat.Median(variances)
	if floor == 0 {
		floor = 1e-5
	}
	logs, total := make([]float64, len(variances)), 0.0
	for i, v := range variances {
		logs[i] = math.Log(max(v, floor))
		total += max(v, floor)
	}
	mean, spread := gonumstat.MeanVariance(logs, nil)
	excess := spread - trigamma(df/2)
	if excess <= 0 {
		return total / float64(len(variances)), math.Inf(1)
	}
	priorDF = 2 * inverseTrigamma(excess)
	return math.Exp(mean - meanLogVariance(df) + meanLogVariance(priorDF)), priorDF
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
