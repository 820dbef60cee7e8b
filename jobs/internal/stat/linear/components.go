package linear

import (
	"context"
	"errors"
	"slices"

	"gonum.org/v1/gonum/mat"

	"mirgrid/jobs/internal/simd"
	"mirgrid/jobs/internal/stat"
)

// spareComponents are carried beside those that are wanted, which then converge sooner.
const spareComponents = 8

// Components are a matrix's leading principal components, largest first.
type Components struct {
	// Axes have length 1, and an element for each sample.
	Axes Basis
	// Squares holds the sum of squares along each axis.
	Squares []float64
}

// PrincipalComponents returns the k leading components of rows that are centred
// already, or fewer if their rank is under k.
func PrincipalComponents(ctx context.Context, rows [][]float64, k int) (Components, error) {
	const rounds = 12
	c, err := newTwoWay(rows).refine(ctx, randomAxes(k, len(rows[0])), nil, nil, rounds)
	k = min(k, len(c.Axes))
	return Components{c.Axes[:k], c.Squares[:k]}, err
}

// twoWay is a matrix X by rows and by columns.
type twoWay struct{ rows, columns [][]float64 }

func newTwoWay(rows [][]float64) twoWay { return twoWay{rows, simd.Transposed(rows)} }

// randomAxes starts the search for k components.
func randomAxes(k, samples int) [][]float64 {
	axes, random := simd.Rows[float64](min(k+spareComponents, samples), samples), stat.Stream(0, "components")
	for _, axis := range axes {
		for s := range axis {
			axis[s] = random.NormFloat64()
		}
	}
	return axes
}

// refine moves the axes toward the leading components of XᵀW²X that lie outside
// a model, by subspace iteration. A round takes rows × samples × axes steps,
// where the whole decomposition would take rows × samples² + samples³.
func (x twoWay) refine(ctx context.Context, axes [][]float64, weights []float64, outside Basis, rounds int) (Components, error) {
	var current Basis
	for range rounds {
		if err := ctx.Err(); err != nil {
			return Components{}, err
		}
		if current = outside.With(axes...)[len(outside):]; len(current) == 0 {
			return Components{}, nil
		}
		scores := simd.Reshape(simd.Product(current, x.rows), len(current))
		for _, row := range scores {
			for i, weight := range weights {
				row[i] *= weight * weight
			}
		}
		axes = simd.Transposed(simd.Reshape(simd.Product(x.columns, scores), len(x.columns)))
	}
	return bestWithin(current, axes)
}

// bestWithin returns the best components that the axes span, given the image of
// each under XᵀW²X (Rayleigh–Ritz).
func bestWithin(axes Basis, images [][]float64) (c Components, err error) {
	var eigen mat.EigenSym
	if !eigen.Factorize(mat.NewSymDense(len(axes), simd.Product(axes, images)), true) {
		return c, errors.New("the principal components did not converge")
	}
	var mixtures mat.Dense
	eigen.VectorsTo(&mixtures)
	values := eigen.Values(nil)
	for k, value := range slices.Backward(values) {
		if value <= roundingError*values[len(values)-1] {
			break
		}
		axis := make([]float64, len(axes[0]))
		for j := range axes {
			simd.AddScaled(axis, mixtures.At(j, k), axes[j])
		}
		c.Axes, c.Squares = append(c.Axes, axis), append(c.Squares, value)
	}
	return c, nil
}
