package forest

import (
	"context"

	"mirgrid/jobs/internal/stat"
)

// Genie3 returns each regulator's importance for the target (Huynh-Thu et al.
// 2010): the variance that its splits remove in a forest of fully grown
// bootstrap trees, with √regulators candidates a node. As in Bioconductor's
// GENIE3, that variance is measured on all the samples. Importances sum to 1, or
// are all 0 if no split exists. self is the target's own index among the
// regulators, or -1.
func (r *Regulators) Genie3(ctx context.Context, target []float64, self, trees int, seed uint64) ([]float64, error) {
	pool := r.others(self)
	if len(pool) == 0 {
		return make([]float64, r.count), nil
	}
	g := newGrower(r, pool, stat.Rescaled(target), seed)
	for range trees {
		if err := ctx.Err(); err != nil {
			return nil, err
		}
		g.grow(g.drawRoot())
	}
	return normalise(g.importance), nil
}

// normalise scales the values in place to sum to 1, unless all are 0.
func normalise(values []float64) []float64 {
	var sum float64
	for _, v := range values {
		sum += v
	}
	if sum > 0 {
		for i := range values {
			values[i] /= sum
		}
	}
	return values
}
