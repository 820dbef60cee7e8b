package linear

import (
	"context"
	"math"

	"gonum.org/v1/gonum/floats"

	"mirgrid/jobs/internal/simd"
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

// Trend tests each row of log values. Its variance is shrunk toward that of the
// rows with a like mean (limma-trend; Law et al. 2014). The design must be
// Estimable, with a DF of 1 or more.
func Trend(ctx context.Context, rows [][]float64, d Design) (Fit, error) {
	m, means := newModel(d), make([]float64, len(rows))
	for i, row := range rows {
		means[i] = floats.Sum(row) / float64(len(row))
	}
	return moderate(ctx, m, splineBasis(means), func(i int, y []float64) estimate {
		copy(y, rows[i])
		return m.fit(y)
	})
}

// Voom tests each row of counts, as log₂((count + ½)/size factor). A value's
// weight is the inverse of the variance at its fitted count, read from a curve
// of √sd against the mean log count (Law et al. 2014).
func Voom(ctx context.Context, counts [][]float64, sizeFactors []float64, d Design) (Fit, error) {
	samples := len(sizeFactors)
	m, depths := newModel(d), make([]float64, samples)
	for s, factor := range sizeFactors {
		depths[s] = math.Log2(factor)
	}
	logs, residuals := simd.Rows[float64](len(counts), samples), make([]float64, samples)
	levels, spreads := make([]float64, len(counts)), make([]float64, len(counts))
	for i, row := range counts {
		if err := ctx.Err(); err != nil {
			return Fit{}, err
		}
		for s, count := range row {
			logs[i][s] = math.Log(count+0.5) * math.Log2E
		}
		levels[i] = floats.Sum(logs[i]) / float64(samples)
		floats.Sub(logs[i], depths)
		copy(residuals, logs[i])
		spreads[i] = math.Sqrt(math.Sqrt(m.fit(residuals).rss / float64(m.df)))
	}

	// A straight line can fall to zero at the curve's ends, and a variance cannot.
	spread, least := lowess(levels, spreads), max(0.1*stat.Median(spreads), 1e-3)
	weighted, weights := newModel(d), make([]float64, samples)
	return moderate(ctx, m, Intercept(len(counts)), func(i int, y []float64) estimate {
		copy(residuals, logs[i])
		m.fit(residuals)
		for s, value := range logs[i] {
			root := max(least, spread.at(value-residuals[s]+depths[s]))
			weights[s] = 1 / (root * root * root * root)
		}
		copy(y, logs[i])
		return weighted.fitWeighted(y, weights)
	})
}

// clearT is a t that noise seldom passes.
const clearT = 2.5

// moderate fits every row, and shrinks its variance s² on d degrees of freedom
// toward a prior s₀² on d₀, to (d₀s₀² + ds²)/(d₀ + d). t then has d₀ + d degrees
// of freedom (Smyth 2004). ln s₀² follows the basis trend, which has an element
// for each row. fit leaves a row's residuals in y.
func moderate(ctx context.Context, m *model, trend Basis, fit func(i int, y []float64) estimate) (Fit, error) {
	rows, samples, df := len(trend[0]), len(m.tested), float64(m.df)
	f := Fit{Effects: make([]float64, rows), Residuals: make([]float32, rows*samples), DF: m.df}
	f.LogFC, f.T, f.P = make([]float64, rows), make([]float64, rows), make([]float64, rows)
	variances, y := make([]float64, rows), make([]float64, samples)
	for i := range rows {
		if err := ctx.Err(); err != nil {
			return Fit{}, err
		}
		e := fit(i, y)
		f.Effects[i], f.LogFC[i], variances[i] = e.effect, e.effect/e.scale, e.rss/df
		for s, residual := range y {
			f.Residuals[i*samples+s] = float32(residual)
		}
	}

	priors, priorDF := variancePriors(variances, df, trend)
	own, totalDF := df/(df+priorDF), min(df+priorDF, df*float64(rows))
	for i, effect := range f.Effects {
		variance := own*variances[i] + (1-own)*priors[i]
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
	return f, nil
}
