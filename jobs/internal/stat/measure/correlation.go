// Package measure holds infer's measures of dependence between two features.
//
// Each scores a block of pairs: given two lists of features by index, it returns
// a row for each of the first, with a column for each of the second.
// Scores have the same bits on every processor, which is why products are converted
// before they are added: see package simd.
package measure

import (
	"context"
	"math"

	"gonum.org/v1/gonum/floats"

	"mirgrid/jobs/internal/simd"
	"mirgrid/jobs/internal/stat"
)

// Correlation holds each feature centred and scaled to length 1, so that a
// correlation is a dot product. A constant feature is all zeros.
type Correlation [][]float64

// Pearson prepares Pearson's r.
func Pearson(features [][]float64) Correlation {
	units := make(Correlation, len(features))
	for i, x := range features {
		units[i] = stat.Standardised(x)
		floats.Scale(1/math.Sqrt(float64(len(x)-1)), units[i])
	}
	return units
}

// Spearman prepares Spearman's ρ, which is Pearson's r of the mean ranks.
func Spearman(features [][]float64) Correlation {
	ranks := make([][]float64, len(features))
	for i, x := range features {
		ranks[i] = stat.Ranks(x)
	}
	return Pearson(ranks)
}

// Absolute scores pairs by the size of their correlation.
func (c Correlation) Absolute(ctx context.Context, rows, columns []int) ([]float64, error) {
	scores := simd.Large[float64](len(rows) * len(columns))
	c.add(ctx, scores, rows, columns)
	for i, r := range scores {
		scores[i] = math.Abs(r)
	}
	return scores, ctx.Err()
}

// add adds the signed correlations to scores. It works in float64, so that scores
// that are equal in exact arithmetic round to the same value.
func (c Correlation) add(ctx context.Context, scores []float64, rows, columns []int) {
	const step = 512 // samples between looks at ctx
	for from := 0; from < len(c[0]) && ctx.Err() == nil; from += step {
		to := min(from+step, len(c[0]))
		simd.AddProduct(scores, c.window(rows, from, to), c.window(columns, from, to))
	}
}

func (c Correlation) window(features []int, from, to int) [][]float64 {
	window := make([][]float64, len(features))
	for i, feature := range features {
		window[i] = c[feature][from:to]
	}
	return window
}
