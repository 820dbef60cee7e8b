package forest

import (
	"context"
	"slices"

	"mirgrid/jobs/internal/simd"
)

// With far more samples than curves, as in single cells, the rounds need not touch
// the samples. A residual is y − Σ β_j·curve_j, so its products with the curves
// follow from y's and from those of the curves with each other: their Gram matrix.

// gramPays reports whether that saves more than the matrix costs.
func gramPays(samples, regulators, targets int) bool {
	return samples >= 2*degree*regulators && 4*targets >= regulators
}

func gramMatrix(ctx context.Context, curves [][]float32) ([][]float32, error) {
	const step = 1024 // samples between looks at ctx
	cells, window := simd.Large[float32](len(curves)*len(curves)), make([][]float32, len(curves))
	for from := 0; from < len(curves[0]) && ctx.Err() == nil; from += step {
		for i, curve := range curves {
			window[i] = curve[from:min(from+step, len(curve))]
		}
		simd.AddUpperProduct(cells, window)
	}
	gram := simd.Reshape(cells, len(curves))
	for i, row := range gram {
		for j := range i {
			row[j] = gram[j][i]
		}
	}
	return gram, ctx.Err()
}

// byCurves are residuals that are known by their products with the curves alone.
type byCurves struct {
	gram         [][]float32
	first, now   [][]float32 // by target: the products of y, and of the residual
	betas        [][]float32
	firstSquares []float32
}

func newByCurves(gram [][]float32, start bySamples) *byCurves {
	r := &byCurves{gram: gram, betas: simd.Rows[float32](len(start.rows), len(gram))}
	r.first = simd.Transposed(simd.Reshape(simd.Product(start.curves, start.rows), len(gram)))
	for t, products := range r.first {
		r.now, r.firstSquares = append(r.now, slices.Clone(products)), append(r.firstSquares, start.squares(t))
	}
	return r
}

func (r *byCurves) project(products []float32) {
	for t, row := range r.now {
		for curve, product := range row {
			products[curve*len(r.now)+t] = product
		}
	}
}

// squares is y·y − Σ β_j·(curve_j·y + curve_j·residual). A perfect fit leaves only
// rounding error, so it is kept above that.
func (r *byCurves) squares(t int) float32 {
	squares := float64(r.firstSquares[t])
	for curve, beta := range r.betas[t] {
		squares -= float64(beta) * float64(r.first[t][curve]+r.now[t][curve])
	}
	return max(float32(squares), 1e-6*r.firstSquares[t])
}

func (r *byCurves) subtract(t, curve int, step float32) {
	r.betas[t][curve] += step
	simd.AddScaled32(r.now[t], -step, r.gram[curve])
}
