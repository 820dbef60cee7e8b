package panel

import (
	"context"
	"math"
	"slices"

	"gonum.org/v1/gonum/floats"

	"mirgrid/jobs/internal/simd"
)

// LIBSVM's defaults.
const (
	cost          = 1
	tolerance     = 1e-3
	mostSteps     = 10_000_000
	leastDistance = 1e-12
)

// hyperplane separates two classes by the sign of weights·x + bias.
type hyperplane struct {
	weights []float64
	bias    float64
}

func (h hyperplane) side(x []float64) float64 { return simd.Dot(h.weights, x) + h.bias }

// svm is the dual of a linear support vector machine: weights = Σ aᵢxᵢ, where
// Σ aᵢ = 0 and aᵢ lies between 0 and yᵢ·cost.
type svm struct {
	features  [][]float64 // by feature, then sample
	a         []float64
	low, high []float64
	slope     []float64 // of the dual objective: yᵢ − weights·xᵢ
	distance  []float64 // scratch
}

// trainSVM separates the samples with y = 1 from those with y = −1, by
// sequential minimal optimisation with the second-order choice of pairs of Fan,
// Chen and Lin (2005).
func trainSVM(ctx context.Context, samples [][]float64, y []float64) hyperplane {
	if !slices.Contains(y, 1) || !slices.Contains(y, -1) { // a rare class may be all held out
		return hyperplane{bias: floats.Sum(y)}
	}
	vector := func() []float64 { return make([]float64, len(y)) }
	s := svm{simd.Transposed(samples), vector(), vector(), vector(), slices.Clone(y), vector()}
	for i, label := range y {
		s.low[i], s.high[i] = min(0, label*cost), max(0, label*cost)
	}
	h := hyperplane{weights: make([]float64, len(s.features))}
	for range mostSteps {
		up := s.steepest()
		down, gentlest := s.partner(up)
		h.bias = (s.slope[up] + gentlest) / 2
		if s.slope[up]-gentlest < tolerance || ctx.Err() != nil {
			break
		}
		move := min((s.slope[up]-s.slope[down])/max(s.distance[down], leastDistance), s.high[up]-s.a[up], s.a[down]-s.low[down])
		s.a[up], s.a[down] = min(s.a[up]+move, s.high[up]), max(s.a[down]-move, s.low[down])
		for f, values := range s.features {
			change := move * (values[up] - values[down])
			h.weights[f] += change
			simd.AddScaled(s.slope, -change, values)
		}
	}
	return h
}

// steepest is the sample of greatest slope whose a can rise.
func (s *svm) steepest() (up int) {
	greatest := math.Inf(-1)
	for i, slope := range s.slope {
		if slope > greatest && s.a[i] < s.high[i] {
			up, greatest = i, slope
		}
	}
	return up
}

// partner returns, of the samples whose a can fall, the one that gains most
// when paired with up, and the least slope among them.
func (s *svm) partner(up int) (down int, gentlest float64) {
	clear(s.distance)
	for _, values := range s.features {
		simd.AddSquaredDistance(s.distance, values[up], values)
	}
	gentlest = math.Inf(1)
	var most float64
	for i, slope := range s.slope {
		if s.a[i] <= s.low[i] {
			continue
		}
		if slope < gentlest {
			gentlest = slope
		}
		if gap := s.slope[up] - slope; gap > 0 {
			if gain := gap * gap / (s.distance[i] + leastDistance); gain > most {
				down, most = i, gain
			}
		}
	}
	return down, gentlest
}

// classify trains a machine for each pair of classes, and gives each test
// sample the class that wins most often; of equals, the first.
func classify(ctx context.Context, train [][]float64, classOf []int, classes int, test [][]float64) []int {
	members := make([][][]float64, classes)
	for i, class := range classOf {
		members[class] = append(members[class], train[i])
	}
	votes := simd.Rows[int](len(test), classes)
	for a := range classes {
		for b := a + 1; b < classes; b++ {
			y := slices.Concat(slices.Repeat([]float64{1}, len(members[a])), slices.Repeat([]float64{-1}, len(members[b])))
			h := trainSVM(ctx, slices.Concat(members[a], members[b]), y)
			for i, x := range test {
				if h.side(x) > 0 {
					votes[i][a]++
				} else {
					votes[i][b]++
				}
			}
		}
	}
	predicted := make([]int, len(test))
	for i, counts := range votes {
		predicted[i] = slices.Index(counts, slices.Max(counts))
	}
	return predicted
}
