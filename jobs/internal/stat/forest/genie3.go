package forest

import (
	"context"

	"mirgrid/jobs/internal/stat"
)

// Gains returns the variance of the target that each regulator's splits remove in
// GENIE3's forest (Huynh-Thu et al. 2010): fully grown bootstrap trees, with
// √regulators candidates a node. As in Bioconductor's GENIE3, it is measured on all
// the samples. Its unit depends on the target alone, so the gains of several
// forests add up. self is the target's own index among the regulators, or -1.
func (r *Regulators) Gains(ctx context.Context, target []float64, self, trees int, seed uint64) ([]float64, error) {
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
	return g.importance, nil
}

// Importances scales the gains in place to sum to 1, unless all are 0.
func Importances(gains []float64) []float64 {
	if sum := stat.Sum(gains); sum > 0 {
		for i := range gains {
			gains[i] /= sum
		}
	}
	return gains
}
