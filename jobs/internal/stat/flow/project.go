package flow

import (
	"context"
	"fmt"
	"math"

	"gonum.org/v1/gonum/floats"
)

const (
	// tolerance is how far a constraint, scaled to unit length, may be missed.
	tolerance = 1e-9
	// stiffness is the curvature that holds at 0 the price of a source with something to spare.
	stiffness = 1000
	// weakest is the spring below which rounding errors would steer the steps.
	weakest = 1e-11
	// mostSteps is many times what any network has needed.
	mostSteps = 50_000
)

// project returns the 0 ≤ X ≤ 1 of least ΣX² that meets every demand, with
// Σ_j X_ij ≥ 1 for strained sources and ≤ 1 for the others.
//
// It works on the dual, which has a price for each source and each target:
// X_ij = clip(λ_i + e_i·μ_j, 0, 1). The dual is piecewise quadratic and often
// flat, where alternating projections crawl. So it takes Newton steps within
// the proximal method of multipliers: each round is held
// near the last by a spring, and the spring weakens.
func project(ctx context.Context, p problem, strained []bool) ([]float64, error) {
	d := newDual(p, strained)
	for range mostSteps {
		if err := ctx.Err(); err != nil {
			return nil, err
		}
		missed, slope := d.differentiate()
		// Large prices cancel in an X, and take digits with them.
		if missed < tolerance+1e-14*floats.Norm(d.price, math.Inf(1)) {
			x := make([]float64, len(p.edges))
			for k := range x {
				x[k] = clip(d.level[k])
			}
			return x, nil
		}
		if slope < missed/10 {
			d.nextRound()
			continue
		}
		step := d.newtonStep(ctx)
		floats.AddScaled(d.price, d.stepLength(step), step)
	}
	return nil, fmt.Errorf("the weights did not settle in %d steps", mostSteps)
}

// column is one X's coefficients: 1 in its source's constraint, and scale in its target's.
type column struct {
	source, target int32
	scale          float64
}

func (c column) dot(price []float64) float64 { return price[c.source] + c.scale*price[c.target] }

// dual minimises, over the prices y of the sources and then the targets,
//
//	Σ ψ(column·y) − goal·y + Σ spare²/(2·stiffness) + spring·|y − anchor|²/2,
//
// where ψ′ = clip, and a source's spare = max(0, lastSpare + side·y·stiffness)
// makes its inequality an equation: Σ_j X_ij + side·spare = 1.
type dual struct {
	columns []column
	goal    []float64
	side    []float64 // −1 for a strained source, else +1

	price, anchor    []float64
	spare, lastSpare []float64
	spring           float64

	level    []float64 // column·price, which clips to X
	gradient []float64
}

func newDual(p problem, strained []bool) *dual {
	n := len(p.supply)
	d := &dual{
		goal: make([]float64, 2*n), side: make([]float64, n), spring: 1,
		price: make([]float64, 2*n), anchor: make([]float64, 2*n), gradient: make([]float64, 2*n),
		spare: make([]float64, n), lastSpare: make([]float64, n), level: make([]float64, len(p.edges)),
	}
	length := make([]float64, n)
	for _, e := range p.edges {
		length[e.target] = math.Hypot(length[e.target], p.supply[e.source])
	}
	for _, e := range p.edges {
		d.columns = append(d.columns, column{e.source, int32(n) + e.target, p.supply[e.source] / length[e.target]})
	}
	for i := range n {
		d.goal[i], d.side[i] = 1, 1
		if strained[i] {
			d.side[i] = -1
		}
		if length[i] > 0 {
			d.goal[n+i] = p.demand[i] / length[i]
		}
	}
	copy(d.price[n:], d.goal[n:]) // the answer, were the sources free
	copy(d.anchor, d.price)
	return d
}

func clip(x float64) float64 { return max(0, min(x, 1)) }

func (d *dual) spareAt(source int, price float64) float64 {
	return max(0, d.lastSpare[source]+d.side[source]*price*stiffness)
}

// differentiate sets level, spare and gradient. It returns how far the prices
// are from solving the whole problem, and from solving this round's.
func (d *dual) differentiate() (missed, slope float64) {
	floats.ScaleTo(d.gradient, -1, d.goal)
	for k, c := range d.columns {
		d.level[k] = c.dot(d.price)
		x := clip(d.level[k])
		d.gradient[c.source] += x
		d.gradient[c.target] += c.scale * x
	}
	for i, side := range d.side {
		d.spare[i] = d.spareAt(i, d.price[i])
		d.gradient[i] += side * d.spare[i]
		// A source with something to spare must have no price.
		missed = max(missed, math.Abs(d.spare[i]-d.lastSpare[i])/stiffness)
	}
	for i, g := range d.gradient {
		d.gradient[i] += d.spring * (d.price[i] - d.anchor[i])
		missed, slope = max(missed, math.Abs(g)), max(slope, math.Abs(d.gradient[i]))
	}
	return missed, slope
}

func (d *dual) nextRound() {
	copy(d.anchor, d.price)
	copy(d.lastSpare, d.spare)
	d.spring = max(d.spring/5, weakest)
}
