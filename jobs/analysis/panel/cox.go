package panel

import (
	"context"
	"math"
	"slices"

	"gonum.org/v1/gonum/floats"
	"gonum.org/v1/gonum/mat"
	gonum "gonum.org/v1/gonum/stat"

	"mirgrid/jobs/internal/seq"
	"mirgrid/jobs/internal/simd"
	"mirgrid/jobs/internal/stat"
	"mirgrid/jobs/internal/stat/linear"
)

// hazard is one term of a Cox model. Its logarithm of the hazard ratio and the
// standard error are per unit of the term. They are NaN where the term repeats
// earlier ones, or where the ratio is infinite, as in a group without events.
type hazard struct{ Log, Error, SD float64 }

// p is that of Wald's test.
func (h hazard) p() float64 { return stat.TwoSidedZ(h.Log / h.Error) }

// ratio returns the hazard ratio with its 95% confidence interval.
func (h hazard) ratio() (hr, low, high float64) {
	return math.Exp(h.Log), math.Exp(h.Log - z95*h.Error), math.Exp(h.Log + z95*h.Error)
}

const z95 = 1.959963984540054

// coxModel is a fitted proportional hazards model.
type coxModel struct {
	Terms         []hazard
	LogLikelihood float64
	// Rank counts the terms that do not repeat earlier ones.
	Rank int
}

// fitCox maximises the partial likelihood of Cox (1972) by Newton's method.
func fitCox(ctx context.Context, times []float64, events []bool, terms ...[]float64) coxModel {
	const largestError = 100 // per standard deviation; only a flat likelihood gives more
	model := coxModel{Terms: slices.Repeat([]hazard{{math.NaN(), math.NaN(), math.NaN()}}, len(terms))}
	order, basis := stat.Order(times), linear.Intercept(len(times))
	slices.Reverse(order)
	data := riskSets{seq.Pick(times, order), seq.Pick(events, order), make([][]float64, len(order))}
	var fitted []int
	for k, term := range terms {
		if term = stat.Standardised(term); !basis.Spans(term) {
			basis, fitted = basis.With(term), append(fitted, k)
			for i, patient := range order {
				data.terms[i] = append(data.terms[i], term[patient])
			}
		}
	}
	beta, variances, logLikelihood := data.maximise(ctx)
	model.LogLikelihood, model.Rank = logLikelihood, len(fitted)
	for i, variance := range variances {
		if sd := gonum.StdDev(terms[fitted[i]], nil); math.Sqrt(variance) < largestError {
			model.Terms[fitted[i]] = hazard{beta[i] / sd, math.Sqrt(variance) / sd, sd}
		}
	}
	return model
}

// riskSets holds the patients by falling time, so that those at risk only grow.
type riskSets struct {
	times  []float64
	events []bool
	terms  [][]float64 // by patient
}

// maximise returns no variances if it does not converge.
func (r riskSets) maximise(ctx context.Context) (beta, variances []float64, logLikelihood float64) {
	const (
		mostSteps = 100
		leastGain = 1e-10 // also added to the information, so that a flat direction has an inverse
		rounding  = 1e-7
	)
	size := len(r.terms[0])
	beta = make([]float64, size)
	logLikelihood, score, information := r.likelihood(beta)
	for steps, length := 0, 1.0; size > 0 && steps < mostSteps && ctx.Err() == nil; steps++ {
		var covariance mat.Dense
		if covariance.Inverse(mat.NewDense(size, size, withRidge(information, size, leastGain))) != nil {
			break
		}
		step := make([]float64, size)
		for k := range step {
			step[k] = floats.Dot(covariance.RawRowView(k), score)
		}
		if floats.Dot(step, score) < leastGain {
			for k := range size {
				variances = append(variances, covariance.At(k, k))
			}
			floats.Add(beta, step)
			break
		}
		next := floats.AddScaledTo(make([]float64, size), beta, length, step)
		if l, s, i := r.likelihood(next); l > logLikelihood-rounding && l <= 0 {
			beta, logLikelihood, score, information, length = next, l, s, i, 1
		} else {
			length /= 2
		}
	}
	return beta, variances, logLikelihood
}

func withRidge(square []float64, size int, ridge float64) []float64 {
	square = slices.Clone(square)
	for k := range size {
		square[k*size+k] += ridge
	}
	return square
}

// likelihood returns the log partial likelihood, its gradient and minus its
// Hessian. Of d events that tie, the kth sees a risk set that lacks k/d of each (Efron 1977).
func (r riskSets) likelihood(beta []float64) (logLikelihood float64, score, information []float64) {
	size := len(beta)
	score, information = make([]float64, size), make([]float64, size*size)
	// Each holds the sums of w, w·x and w·xxᵀ, one after another, with w = exp(β·x).
	atRisk, tied, seen := make([]float64, 1+size+size*size), make([]float64, 1+size+size*size), make([]float64, 1+size+size*size)
	add := func(sums []float64, weight float64, x []float64) {
		sums[0] += weight
		floats.AddScaled(sums[1:1+size], weight, x)
		addOuter(sums[1+size:], weight, x)
	}
	events := 0
	for i, x := range r.terms {
		predictor := floats.Dot(beta, x)
		if add(atRisk, math.Exp(predictor), x); r.events[i] {
			add(tied, math.Exp(predictor), x)
			floats.Add(score, x)
			logLikelihood, events = logLikelihood+predictor, events+1
		}
		if events == 0 || i+1 < len(r.times) && r.times[i+1] == r.times[i] {
			continue
		}
		for k := range events {
			floats.AddScaledTo(seen, atRisk, -float64(k)/float64(events), tied)
			logLikelihood -= math.Log(seen[0])
			floats.Scale(1/seen[0], seen)
			floats.Sub(score, seen[1:1+size])
			floats.Add(information, seen[1+size:])
			addOuter(information, -1, seen[1:1+size])
		}
		clear(tied)
		events = 0
	}
	return logLikelihood, score, information
}

// addOuter adds weight·xxᵀ to a square matrix.
func addOuter(square []float64, weight float64, x []float64) {
	for k, value := range x {
		simd.AddScaled(square[k*len(x):], weight*value, x)
	}
}
