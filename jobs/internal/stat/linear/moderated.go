package linear

import (
	"context"
	"math"

	"gonum.org/v1/gonum/floats"

	"mirgrid/jobs/internal/stat"
	"mirgrid/storage"
)

// Changes holds each feature's difference between case and control.
type Changes struct {
	LogFC, T, P, FDR storage.Array[float64]
}

// Fit is the moderated t-test of every row, with what a test of a set of rows needs.
type Fit struct {
	Changes
	// Effects and Residuals (row by row) are on one scale for all rows.
	Effects   storage.Array[float64]
	Residuals storage.Array[float32]
	// DF is the residuals' degrees of freedom.
	DF int
}

// Trend is the whole test of rows of log values (limma-trend).
func Trend(ctx context.Context, rows [][]float64, d Design) (Fit, error) {
	e, err := Estimate(ctx, rows, d, nil, true)
	if err != nil {
		return Fit{}, err
	}
	return Moderate(e), nil
}

// TrendT returns Trend's t alone, which is all that a shuffle of the groups needs.
func TrendT(ctx context.Context, rows [][]float64, d Design) ([]float64, error) {
	e, err := Estimate(ctx, rows, d, nil, false)
	if err != nil {
		return nil, err
	}
	shrink(e.Variances, e.Means, float64(e.DF))
	for i, variance := range e.Variances {
		e.Effects[i] /= math.Sqrt(variance)
	}
	return e.Effects, nil
}

// Estimates are the least-squares fits of some rows.
type Estimates struct {
	// Effects are the coefficients, scaled to have the variance of one residual.
	LogFC, Effects, Variances storage.Array[float64]
	// Means is nil for weighted rows, whose variances have no trend left.
	Means storage.Array[float64]
	// Residuals is nil unless they were asked for.
	Residuals storage.Array[float32]
	DF        int
}

// Estimate fits each row, with voom's weights unless they are nil. The design
// must be Estimable, with a DF of 1 or more. Only a test of sets needs the residuals.
func Estimate(ctx context.Context, rows [][]float64, d Design, voom *Voom, withResiduals bool) (Estimates, error) {
	tested, samples := newModel(d), len(d.Tested)
	all := Estimates{DF: tested.df}
	if withResiduals {
		all.Residuals = make([]float32, len(rows)*samples)
	}
	plain := tested
	if voom != nil {
		plain = newModel(voom.Design)
	}
	y, weights := make([]float64, samples), make([]float64, samples)
	for i, row := range rows {
		if err := ctx.Err(); err != nil {
			return Estimates{}, err
		}
		copy(y, row)
		e := plain.fit(y)
		if voom == nil {
			all.Means = append(all.Means, floats.Sum(row)/float64(samples))
		} else {
			voom.weigh(weights, row, y)
			copy(y, row)
			e = tested.fitWeighted(y, weights)
		}
		all.LogFC, all.Effects, all.Variances = append(all.LogFC, e.effect/e.scale), append(all.Effects, e.effect), append(all.Variances, e.rss/float64(all.DF))
		if withResiduals {
			for s, residual := range y {
				all.Residuals[i*samples+s] = float32(residual)
			}
		}
	}
	return all, nil
}

// clearT is a t that noise seldom passes.
const clearT = 2.5

// shrink moves each variance s² on d degrees of freedom toward a prior s₀² on d₀, to
// (d₀s₀² + ds²)/(d₀ + d) (Smyth 2004). s₀² follows the rows' means, if there are any (Law et al. 2014).
func shrink(variances, means []float64, df float64) (priorDF float64) {
	trend := Intercept(len(variances))
	if means != nil {
		trend = splineBasis(means)
	}
	priors, priorDF := variancePriors(variances, df, trend)
	own := df / (df + priorDF)
	for i, prior := range priors {
		variances[i] = own*variances[i] + (1-own)*prior
	}
	return priorDF
}

// Moderate tests the rows of all the bands. With the variances shrunk, t has d₀ + d degrees of freedom.
func Moderate(bands ...Estimates) (f Fit) {
	var means, variances []float64
	f.DF, f.Residuals = bands[0].DF, make([]float32, 0, len(bands)*len(bands[len(bands)-1].Residuals))
	for _, e := range bands {
		f.LogFC, f.Effects, f.Residuals = append(f.LogFC, e.LogFC...), append(f.Effects, e.Effects...), append(f.Residuals, e.Residuals...)
		means, variances = append(means, e.Means...), append(variances, e.Variances...)
	}
	rows, df := len(variances), float64(f.DF)
	samples, priorDF := len(f.Residuals)/rows, shrink(variances, means, df)
	totalDF := min(df+priorDF, df*float64(rows))
	f.T, f.P = make([]float64, rows), make([]float64, rows)
	for i, effect := range f.Effects {
		variance := variances[i]
		f.T[i] = effect / math.Sqrt(variance)
		f.P[i] = stat.TwoSidedT(f.T[i], totalDF)
		// This scale counts the effect as one more residual, so that a rotation leaves it as
		// it is. An effect beyond what noise reaches is capped, lest it shrink itself away.
		scale := math.Sqrt(variance * (1 + (min(f.T[i]*f.T[i], clearT*clearT)-1)/(df+priorDF+1)))
		f.Effects[i] /= scale
		for s := range samples {
			f.Residuals[i*samples+s] /= float32(scale)
		}
	}
	f.FDR = stat.BenjaminiHochberg(f.P)
	return f
}
