package forest

import (
	"context"
	"math"
	"slices"

	"mirgrid/jobs/internal/simd"
)

// degree is that of the curves that Boost fits.
const degree = 3

// Curves holds each regulator's line, parabola and cubic in its ranks. They are
// uncorrelated over the samples, with variances 1, 1/2 and 1/3: the principal
// components of all the stumps on that regulator. The falling variances favour
// simple curves. It is read-only, so threads may share it.
type Curves struct {
	// values is [regulator × degree + power][sample]. A regulator with fewer than
	// four values has zeros for the curves that it lacks.
	values   [][]float32
	constant []int       // the regulators that have none
	gram     [][]float32 // nil unless it pays
}

// NewCurves prepares the regulators for so many targets; regulators[i] holds one
// feature's finite values over the samples.
func NewCurves(ctx context.Context, regulators [][]float64, targets int) (c *Curves, err error) {
	c = new(Curves)
	if len(regulators) == 0 {
		return c, nil
	}
	ranks := make([]uint16, len(regulators[0]))
	c.values = simd.Reshape(simd.Large[float32](degree*len(regulators)*len(ranks)), degree*len(regulators))
	for i, values := range regulators {
		if err := ctx.Err(); err != nil {
			return nil, err
		}
		denseRanks(ranks, values)
		if slices.Max(ranks) == 0 {
			c.constant = append(c.constant, i)
		}
		fillCurves(c.values[degree*i:][:min(degree, slices.Max(ranks))], ranks)
	}
	if gramPays(len(ranks), len(regulators), targets) {
		c.gram, err = gramMatrix(ctx, c.values)
	}
	return c, err
}

// fillCurves applies Gram-Schmidt: each curve is the rank times the one before,
// less its projections on all those before.
func fillCurves(curves [][]float32, ranks []uint16) {
	n := float64(len(ranks))
	lower := [][]float64{slices.Repeat([]float64{1}, len(ranks))}
	for k, stored := range curves {
		curve := make([]float64, len(ranks))
		for s, rank := range ranks {
			curve[s] = float64(rank) * lower[k][s]
		}
		for _, before := range lower {
			simd.AddScaled(curve, -simd.Dot(curve, before)/simd.Dot(before, before), before)
		}
		scale := math.Sqrt(n / (float64(k+1) * simd.Dot(curve, curve)))
		for s, value := range curve {
			stored[s] = float32(scale * value)
		}
		lower = append(lower, curve)
	}
}
