package linear

import (
	"context"
	"math"

	"gonum.org/v1/gonum/floats"

	"mirgrid/jobs/internal/seq"
	"mirgrid/jobs/internal/stat"
)

// LogCounts turns a row of counts into log₂((count + ½)/size factor), in place.
func LogCounts(row, sizeFactors []float64) []float64 {
	for s, count := range row {
		row[s] = math.Log((count+0.5)/sizeFactors[s]) * math.Log2E
	}
	return row
}

// Voom weighs each of the LogCounts by the inverse of the variance at its fitted count (Law et al. 2014).
type Voom struct {
	// Depths are the log₂ size factors.
	Depths []float64
	// Spread is √sd against the log₂ count.
	Spread Curve
	// Design gives the fitted counts.
	Design Design
}

// NewVoom draws the curve through rows of LogCounts, which may be a selection.
func NewVoom(ctx context.Context, rows [][]float64, sizeFactors []float64, d Design) (*Voom, error) {
	v, m, residuals := &Voom{Design: d}, newModel(d), make([]float64, len(sizeFactors))
	for _, factor := range sizeFactors {
		v.Depths = append(v.Depths, math.Log2(factor))
	}
	levels, spreads := make([]float64, len(rows)), make([]float64, len(rows))
	for i, row := range rows {
		if err := ctx.Err(); err != nil {
			return nil, err
		}
		copy(residuals, row)
		levels[i], spreads[i] = floats.Sum(row)/float64(len(row)), math.Sqrt(math.Sqrt(m.fit(residuals).rss/float64(m.df)))
	}
	floats.AddConst(seq.Mean(v.Depths), levels)
	v.Spread = lowess(levels, spreads)
	// A straight line can fall to zero at the curve's ends, and a variance cannot.
	least := max(0.1*stat.Median(spreads), 1e-3)
	for k, spread := range v.Spread.Values {
		v.Spread.Values[k] = max(spread, least)
	}
	return v, nil
}

// weigh writes the weights of a row, given its unweighted residuals.
func (v *Voom) weigh(weights, row, residuals []float64) {
	for s, value := range row {
		root := v.Spread.at(value - residuals[s] + v.Depths[s])
		weights[s] = 1 / (root * root * root * root)
	}
}
