package forest

import (
	"context"
	"math"
	"slices"

	"gonum.org/v1/gonum/stat/distuv"

	"mirgrid/jobs/internal/simd"
	"mirgrid/jobs/internal/stat"
)

const (
	boostRounds = 20
	boostRate   = 0.25
	// A curve with less than leastShare of a round is not worth subtracting.
	leastShare = 1e-3
	// boostBatch targets are fitted together, so that a round is one matrix product.
	boostBatch = 64
)

// Boost returns a row for each target with each regulator's importance, by
// gradient boosting after ENNET (Sławek and Arodz 2013). A row sums to 1, or is
// all 0 if the target or every regulator is constant. selves holds each target's
// own index among the regulators, or -1.
//
// Each round fits a smooth curve of every regulator to the residual. Where ENNET
// draws a resample and lets one stump win, all curves share the round, in
// proportion to their likelihoods, exp(samples × R² / 2). A regulator's
// importance is its mean share. Nothing is random.
func (c *Curves) Boost(ctx context.Context, targets [][]float64, selves []int) ([]float64, error) {
	count := len(c.values) / degree
	importances := make([]float64, len(targets)*count)
	for first := 0; first < len(targets); first += boostBatch {
		last := min(first+boostBatch, len(targets))
		b := c.newBatch(targets[first:last], selves[first:last])
		for range boostRounds {
			if err := ctx.Err(); err != nil {
				return nil, err
			}
			b.fit()
			b.subtract(b.likelihoods())
		}
		for i, shares := range b.shares {
			for t, share := range shares {
				importances[(first+t)*count+i] = float64(share) / boostRounds
			}
		}
	}
	return importances, nil
}

// A batch is some targets in the course of their rounds. Its tables have a
// column for each.
type batch struct {
	*Curves
	selves    []int
	residuals residuals
	samples   int

	flat     []float32   // the cells of products
	products [][]float32 // by curve: its product with the residual
	merits   [][]float32 // by regulator: its products' sum of squares, and then its likelihood
	shares   [][]float32 // by regulator: its sum over the rounds
}

func (c *Curves) newBatch(targets [][]float64, selves []int) *batch {
	count := len(c.values) / degree
	b := &batch{
		Curves: c, selves: selves, flat: make([]float32, len(c.values)*len(targets)),
		merits: simd.Rows[float32](count, len(targets)), shares: simd.Rows[float32](count, len(targets)),
	}
	b.products = simd.Reshape(b.flat, len(c.values))
	start := bySamples{curves: c.values}
	for _, target := range targets {
		start.rows = append(start.rows, normalScores(target))
	}
	if b.residuals, b.samples = start, len(targets[0]); c.gram != nil {
		b.residuals = newByCurves(c.gram, start)
	}
	return b
}

// residuals are what the rounds so far have left of each target.
type residuals interface {
	// project writes a row for each curve, with its product with each residual.
	project(products []float32)
	squares(target int) float32
	subtract(target, curve int, step float32)
}

// bySamples are residuals with a value for each sample.
type bySamples struct{ curves, rows [][]float32 }

func (r bySamples) project(products []float32) {
	clear(products)
	simd.AddProduct(products, r.curves, r.rows)
}

func (r bySamples) squares(t int) (sum float32) {
	for _, value := range r.rows[t] {
		sum += float32(value * value)
	}
	return sum
}

func (r bySamples) subtract(t, curve int, step float32) {
	simd.AddScaled32(r.rows[t], -step, r.curves[curve])
}

// normalScores replaces values by the normal quantiles of their ranks, so that
// an outlier weighs no more than any other extreme. Their mean is 0.
func normalScores(values []float64) []float32 {
	scores, sum := make([]float32, len(values)), 0.0
	for i, rank := range stat.Ranks(values) {
		scores[i] = float32(distuv.UnitNormal.Quantile((rank - 0.5) / float64(len(values))))
		sum += float64(scores[i])
	}
	for i := range scores {
		scores[i] -= float32(sum / float64(len(scores)))
	}
	return scores
}

// fit projects every residual on every curve.
func (b *batch) fit() {
	b.residuals.project(b.flat)
	for i, merits := range b.merits {
		line, parabola, cubic := b.products[degree*i][:len(merits)], b.products[degree*i+1][:len(merits)], b.products[degree*i+2][:len(merits)]
		for t := range merits {
			merits[t] = float32(line[t]*line[t]) + float32(parabola[t]*parabola[t]) + float32(cubic[t]*cubic[t])
		}
	}
	barred := float32(math.Inf(-1))
	for _, i := range b.constant {
		copy(b.merits[i], slices.Repeat([]float32{barred}, len(b.selves)))
	}
	for t, self := range b.selves {
		if self >= 0 {
			b.merits[self][t] = barred
		}
	}
}

// likelihoods turns the merits into likelihoods, of which each target's best is
// 1, and returns what scales them to shares of 1.
func (b *batch) likelihoods() (scales []float32) {
	// samples × R² / 2 is the merit over twice the residual's sum of squares.
	var best, rate, sums [boostBatch]float32
	for t := range b.selves {
		rate[t] = 0.5 / b.residuals.squares(t)
	}
	for _, merits := range b.merits {
		for t, merit := range merits {
			if merit > best[t] {
				best[t] = merit
			}
		}
	}
	for _, merits := range b.merits {
		for t, merit := range merits {
			merits[t] = float32(decay((best[t] - merit) * rate[t]))
			sums[t] += merits[t]
		}
	}
	scales = make([]float32, len(b.selves))
	for t := range scales {
		if sums[t] > 0 {
			scales[t] = 1 / sums[t]
		}
	}
	return scales
}

// subtract gives each regulator its share of the round.
func (b *batch) subtract(scales []float32) {
	rate := boostRate / float32(b.samples)
	for i, likelihoods := range b.merits {
		shares := b.shares[i][:len(scales)]
		for t, likelihood := range likelihoods[:len(scales)] {
			share := float32(likelihood * scales[t])
			shares[t] += share
			for curve := degree * i; share >= leastShare && curve < degree*(i+1); curve++ {
				b.residuals.subtract(t, curve, float32(rate*share*b.products[curve][t]))
			}
		}
	}
}

// decay looks up exp(−x) in two tables, by the whole part of x and by its
// fraction, to 1 part in 1,000. It is 0 from decayEnd on, and for NaN.
func decay(x float32) float32 {
	if !(x < decayEnd) {
		return 0
	}
	steps := uint32(x * decaySteps)
	return wholeDecays[steps/decaySteps] * fractionDecays[steps%decaySteps]
}

const decayEnd, decaySteps = 64, 1024

var wholeDecays, fractionDecays = decays(decayEnd, 1), decays(decaySteps, 1.0/decaySteps)

func decays(count int, step float64) []float32 {
	table := make([]float32, count)
	for i := range table {
		table[i] = float32(math.Exp(-step * float64(i)))
	}
	return table
}
