package measure

import (
	"context"
	"math"
	"slices"

	"gonum.org/v1/gonum/floats"

	"mirgrid/jobs/internal/seq"
	"mirgrid/jobs/internal/simd"
	"mirgrid/jobs/internal/stat"
)

// Background is the mean and sample sd of a feature's information with all others.
type Background struct{ Mean, SD float64 }

// Backgrounds returns the background of each given feature, among the others of an ascending list.
func (c Correlation) Backgrounds(ctx context.Context, features, among []int) ([]Background, error) {
	backgrounds := make([]Background, len(features))
	err := c.informationRows(ctx, features, among, func(i int, others []float64) {
		if self, found := slices.BinarySearch(among, features[i]); found {
			others = slices.Delete(others, self, self+1)
		}
		mean := stat.Sum(others) / float64(len(others))
		floats.AddConst(-mean, others)
		backgrounds[i] = Background{mean, math.Sqrt(simd.Dot(others, others) / float64(max(len(others)-1, 1)))}
	})
	return backgrounds, err
}

// z is max(0, (information − mean)/sd). It is 0 where the sd is 0 or
// mere rounding error, as when a feature relates equally to all others.
func (b Background) z(information float64) float64 {
	if !(b.SD > 1e-12) {
		return 0
	}
	return max(0, information-b.Mean) / b.SD
}

// CLR scores pairs by the context likelihood of relatedness (Faith et al. 2007):
// √(z_i² + z_j²), with each z against that feature's own background.
func (c Correlation) CLR(ctx context.Context, backgrounds []Background, rows, columns []int) ([]float64, error) {
	scores, ofColumns := simd.Large[float64](len(rows)*len(columns)), seq.Pick(backgrounds, columns)
	return scores, c.informationRows(ctx, rows, columns, func(i int, informations []float64) {
		row, own := scores[i*len(columns):][:len(informations)], backgrounds[rows[i]]
		for j, information := range informations {
			zi, zj := own.z(information), ofColumns[j].z(information)
			row[j] = math.Sqrt(float64(zi*zi) + float64(zj*zj))
		}
	})
}
