package enrich

import (
	"context"
	"math"
	"slices"

	"mirgrid/jobs/internal/simd"
)

// A descent stops when no standardised coefficient would move further than this.
const (
	pathTolerance  = 2e-5 // glmnet's default is 3e-4
	finalTolerance = 1e-10
	mostSweeps     = 100_000
)

// elasticNet regresses a 0/1 response on standardised columns by coordinate
// descent with covariance updates (Friedman, Hastie and Tibshirani 2010). With
// G the columns' correlations and c their covariances with y, it minimises
//
//	½ bᵀGb − cᵀb + λα‖b‖₁ + ½ λ(1−α)‖b‖² / sd(y).
//
// The last divisor is glmnet's: it scales y and λ by sd(y) before it fits.
type elasticNet struct {
	*columns
	alpha      float64 // the lasso's share of the penalty
	meanY, sdY float64
	covariance []float64 // c
	b          []float64
	gradient   []float64 // c − Gb

	lastB, lastGradient []float64 // at the λ before
}

// newElasticNet takes the number of genes in the signature and the sum of their rows.
func newElasticNet(c *columns, alpha, members float64, sums []float64) *elasticNet {
	e := &elasticNet{columns: c, alpha: alpha, meanY: members / c.genes, covariance: make([]float64, len(sums))}
	e.sdY = math.Sqrt(e.meanY * (1 - e.meanY))
	for j, sd := range c.sd {
		if sd > 0 && e.sdY > 0 {
			e.covariance[j] = (sums[j]/c.genes - c.mean[j]*e.meanY) / sd
		}
	}
	e.b, e.lastB = make([]float64, len(sums)), make([]float64, len(sums))
	e.gradient, e.lastGradient = slices.Clone(e.covariance), slices.Clone(e.covariance)
	return e
}

// largestLambda is the least λ at which every coefficient is 0.
func (e *elasticNet) largestLambda() float64 {
	return max(slices.Max(e.covariance), -slices.Min(e.covariance)) / e.alpha
}

// descend moves b to the minimum at lambda. A move costs a whole row of G and a
// look costs nothing, so moves within the tolerance, the great majority, are not made.
func (e *elasticNet) descend(ctx context.Context, lambda, tolerance float64) {
	if e.sdY == 0 {
		return
	}
	// The margin keeps rounding from letting a family in at largestLambda.
	threshold, shrink := lambda*e.alpha*(1+1e-12), 1/(1+lambda*(1-e.alpha)/e.sdY)
	b, gradient, least := e.b, e.gradient[:len(e.b)], tolerance*e.sdY
	for sweep, moved := 0, true; moved && sweep < mostSweeps && ctx.Err() == nil; sweep++ {
		moved = false
		for j, old := range b {
			// Written without branches, which would be taken at random. A move to 0 is always made.
			free := gradient[j] + old
			excess := math.Abs(free) - threshold
			size := (excess + math.Abs(excess)) * shrink / 2
			if updated := math.Copysign(size, free); math.Abs(updated-old) > min(least, size) {
				b[j], moved = updated, true
				simd.AddScaled(gradient, old-updated, e.correlation[j])
			}
		}
	}
}

// step descends to the next λ of a path that falls by ratio each time. While
// the same families are in the model, b is nearly linear in λ, so it starts on
// the line through the last two solutions and few coefficients need to move.
func (e *elasticNet) step(ctx context.Context, lambda, ratio float64) {
	extend := func(now, last []float64) {
		for j, value := range now {
			now[j], last[j] = value+ratio*(value-last[j]), value
		}
	}
	extend(e.b, e.lastB)
	extend(e.gradient, e.lastGradient)
	e.descend(ctx, lambda, pathTolerance)
}

// restart moves b to an earlier solution.
func (e *elasticNet) restart(b []float64) {
	copy(e.b, b)
	copy(e.gradient, e.covariance)
	for j, value := range b {
		if value != 0 {
			simd.AddScaled(e.gradient, -value, e.correlation[j])
		}
	}
}

// explained is the variance of y that b accounts for: 2cᵀb − bᵀGb.
func (e *elasticNet) explained() float64 {
	return simd.Dot(e.b, e.covariance) + simd.Dot(e.b, e.gradient)
}

// size counts the families in the model.
func (e *elasticNet) size() (families int) {
	for _, value := range e.b {
		if value != 0 {
			families++
		}
	}
	return families
}
