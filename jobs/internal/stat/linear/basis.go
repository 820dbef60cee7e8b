// Package linear fits one linear model to every row of a matrix, and tests a
// contrast between two groups of samples.
package linear

import (
	"context"
	"math"
	"slices"

	"gonum.org/v1/gonum/floats"

	"mirgrid/jobs/internal/simd"
)

// Basis is a linear model's columns, made orthonormal.
type Basis [][]float64

// dependent is the share of a column's length under which what is left of it is rounding error.
const dependent = 1e-7

// roundingError is the share of a row's length under which its residuals count as zero.
const roundingError = 1e-13

// Intercept returns the model that holds a mean alone.
func Intercept(samples int) Basis {
	return Basis{}.With(slices.Repeat([]float64{1}, samples))
}

// With returns a basis that spans the columns too. Those that add nothing are left out.
func (b Basis) With(columns ...[]float64) Basis {
	b = slices.Clip(b)
	for _, column := range columns {
		rest := b.Residual(column)
		if left := length(rest); left > dependent*length(column) {
			floats.Scale(1/left, rest)
			b = append(b, rest)
		}
	}
	return b
}

// Spans reports whether the model can already express the column.
func (b Basis) Spans(column []float64) bool { return len(b.With(column)) == len(b) }

// Residual returns what the model leaves of y. Gram–Schmidt run twice is exact to rounding.
func (b Basis) Residual(y []float64) []float64 {
	rest := slices.Clone(y)
	b.Remove(rest)
	b.Remove(rest)
	return rest
}

// Remove subtracts the model's fit from y.
func (b Basis) Remove(y []float64) {
	for _, q := range b {
		simd.AddScaled(y, -simd.Dot(q, y), q)
	}
}

// Residuals returns what the model leaves of each row: exact zeros, where that is rounding error.
func (b Basis) Residuals(ctx context.Context, rows [][]float64) ([][]float64, error) {
	rest := make([][]float64, len(rows))
	for i, row := range rows {
		if err := ctx.Err(); err != nil {
			return nil, err
		}
		rest[i] = slices.Clone(row)
		if b.Remove(rest[i]); length(rest[i]) < roundingError*length(row) {
			clear(rest[i])
		}
	}
	return rest, nil
}

// Regress calls visit with each row's coefficients on the basis and its residual sum of squares.
func (b Basis) Regress(ctx context.Context, rows [][]float64, visit func(i int, coefficients []float64, rss float64)) error {
	for first := 0; first < len(rows); first += rowBlock {
		if err := ctx.Err(); err != nil {
			return err
		}
		block := rows[first:min(first+rowBlock, len(rows))]
		all := simd.Product(block, b)
		for i, row := range block {
			coefficients := all[i*len(b):][:len(b)]
			visit(first+i, coefficients, max(0, Squares(row)-Squares(coefficients)))
		}
	}
	return nil
}

// rowBlock features are multiplied at a time, which keeps them in the cache.
const rowBlock = 256

// CrossProduct returns XᵀX, samples × samples, where fill writes each row of X.
func CrossProduct(ctx context.Context, features, samples int, fill func(i int, row []float64)) ([][]float64, error) {
	// The padding keeps the columns from sharing a cache set.
	const stride = rowBlock + 8
	sums, row := make([]float64, samples*samples), make([]float64, samples)
	block, columns := make([]float64, samples*stride), make([][]float64, samples)
	for first := 0; first < features; first += rowBlock {
		if err := ctx.Err(); err != nil {
			return nil, err
		}
		rows := min(rowBlock, features-first)
		for i := range rows {
			fill(first+i, row)
			for s, value := range row {
				block[s*stride+i] = value
			}
		}
		for s := range columns {
			columns[s] = block[s*stride:][:rows]
		}
		simd.AddUpperProduct(sums, columns)
	}
	for i := range samples {
		for j := range i {
			sums[i*samples+j] = sums[j*samples+i]
		}
	}
	return slices.Collect(slices.Chunk(sums, samples)), nil
}

// Squares returns Σx².
func Squares(x []float64) float64 { return simd.Dot(x, x) }

func length(x []float64) float64 { return math.Sqrt(Squares(x)) }
