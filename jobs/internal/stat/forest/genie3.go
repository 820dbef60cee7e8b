package forest

import (
	"context"
	"slices"

	"gonum.org/v1/gonum/floats"

	"mirgrid/jobs/internal/stat"
)

// Batch is the number of targets whose large nodes the sieve scores at once.
const Batch = 16

// A Target is a feature to be explained.
type Target struct {
	Values []float64
	Self   int    // its own index among the regulators, or -1
	Seed   uint64 // of its own draws
}

// Gains returns a row for each target, with the variance that each regulator's splits
// remove in GENIE3's forest (Huynh-Thu et al. 2010): fully grown bootstrap trees, with
// √regulators candidates a node. As in Bioconductor's GENIE3, it is measured on all
// the samples. Its unit is the target's range squared, so the gains of several
// forests add up. seed is for the draws that targets share. No row depends on
// which other targets are asked for.
func (r *Regulators) Gains(ctx context.Context, targets []Target, trees int, seed uint64) ([]float64, error) {
	gains := make([]float64, 0, len(targets)*r.count)
	if r.count == 0 {
		return gains, nil
	}
	c := newCrew(r)
	for some := range slices.Chunk(targets, crewSize) {
		c.start(some, trees, seed)
		for c.round() {
			if err := ctx.Err(); err != nil {
				return nil, err
			}
		}
		for _, g := range c.growers {
			g.settle()
			span := float64(max(g.top, 1))
			floats.Scale(1/(span*span), g.importance)
			gains = append(gains, g.importance...)
		}
	}
	return gains, nil
}

// Importances scales each row of gains in place to sum to 1, unless all of it is 0.
func Importances(gains []float64, regulators int) []float64 {
	for row := range slices.Chunk(gains, max(regulators, 1)) {
		if sum := stat.Sum(row); sum > 0 {
			for i := range row {
				row[i] /= sum
			}
		}
	}
	return gains
}
