package panel

import (
	"context"
	"math"
	"slices"

	"gonum.org/v1/gonum/blas"
	"gonum.org/v1/gonum/blas/blas64"
	"gonum.org/v1/gonum/floats"
	"gonum.org/v1/gonum/lapack/lapack64"

	"mirgrid/jobs/internal/simd"
	"mirgrid/jobs/internal/stat/linear"
)

// cost weighs a sample on the wrong side of its margin, and is LIBSVM's default.
const cost = 1

// hyperplane separates two classes by the sign of weights·x + bias.
type hyperplane struct {
	weights []float64
	bias    float64
}

func (h hyperplane) side(x []float64) float64 { return simd.Dot(h.weights, x) + h.bias }

// svm is a linear support vector machine on its way to the optimum, where
//
//	weights = Σ αᵢyᵢxᵢ,  Σ αᵢyᵢ = 0,  yᵢ(weights·xᵢ + bias) = 1 + surplusᵢ − lossᵢ,
//
// and αᵢ·surplusᵢ and (cost − αᵢ)·lossᵢ are 0, with no factor negative. An
// interior-point method holds those products at some μ, and lowers μ step by step.
// A step solves one equation a feature, so its time is linear in the samples.
type svm struct {
	// signed has yᵢxᵢ by feature, and then y, which goes with the bias.
	signed               [][]float64
	plane                []float64 // the weights, and then the bias
	alpha, surplus, loss []float64

	// The rest is scratch space, with an item for each sample.
	ease, push, dSurplus, dLoss []float64
	eased                       [][]float64
}

// trainSVM separates the samples with y = 1 from those with y = −1.
func trainSVM(ctx context.Context, samples [][]float64, y []float64) hyperplane {
	const mostSteps, leastGap = 100, 1e-7
	if !slices.Contains(y, 1) || !slices.Contains(y, -1) { // a rare class may be all held out
		return hyperplane{bias: floats.Sum(y)}
	}
	filled := func(value float64) []float64 { return slices.Repeat([]float64{value}, len(y)) }
	s := svm{signed: append(simd.Transposed(samples), filled(1)), alpha: filled(cost / 2.0), surplus: filled(1), loss: filled(1)}
	for _, values := range s.signed {
		floats.Mul(values, y)
	}
	s.plane, s.eased = make([]float64, len(s.signed)), simd.Rows[float64](len(s.signed), len(y))
	s.ease, s.push, s.dSurplus, s.dLoss = filled(0), filled(0), filled(0), filled(0)
	for steps := 0; steps < mostSteps && ctx.Err() == nil; steps++ {
		gap := (simd.Dot(s.alpha, s.surplus) + cost*floats.Sum(s.loss) - simd.Dot(s.alpha, s.loss)) / float64(2*len(y))
		if gap < leastGap || !s.step(gap/10) {
			break
		}
	}
	return hyperplane{s.plane[:len(s.plane)-1], s.plane[len(s.plane)-1]}
}

// step moves toward the point where the products are mu. It fails once rounding leaves no direction.
func (s *svm) step(mu float64) bool {
	// With the surplus and the loss eliminated, Δα = ease·(push − signedᵀΔplane).
	for i, alpha := range s.alpha {
		below, above := 1/alpha, 1/(cost-alpha)
		s.ease[i], s.push[i] = 1/(s.surplus[i]*below+s.loss[i]*above), 1+mu*(below-above)
	}
	s.subtractMargins(s.plane)
	change, solved := s.planeChange()
	if !solved {
		return false
	}
	s.subtractMargins(change)
	dAlpha, steepest := floats.MulTo(s.push, s.push, s.ease), 0.0
	for i, alpha := range s.alpha {
		below, above := 1/alpha, 1/(cost-alpha)
		s.dSurplus[i], s.dLoss[i] = (mu-s.surplus[i]*dAlpha[i])*below-s.surplus[i], (mu+s.loss[i]*dAlpha[i])*above-s.loss[i]
		steepest = max(steepest, -dAlpha[i]*below, dAlpha[i]*above, -s.dSurplus[i]/s.surplus[i], -s.dLoss[i]/s.loss[i])
	}
	if math.IsNaN(steepest) {
		return false
	}
	length := min(1, 0.99/steepest) // no factor may reach 0
	simd.AddScaled(s.plane, length, change)
	simd.AddScaled(s.alpha, length, dAlpha)
	simd.AddScaled(s.surplus, length, s.dSurplus)
	simd.AddScaled(s.loss, length, s.dLoss)
	return true
}

func (s *svm) subtractMargins(plane []float64) {
	for f, values := range s.signed {
		simd.AddScaled(s.push, -plane[f], values)
	}
}

// planeChange solves (I + signed·ease·signedᵀ)Δplane = signed·(α + ease·push) − plane,
// where neither I nor the last term has a part for the bias.
func (s *svm) planeChange() (change []float64, solved bool) {
	size := len(s.plane)
	change = make([]float64, size)
	for f, values := range s.signed {
		floats.MulTo(s.eased[f], values, s.ease)
		change[f] = simd.Dot(values, s.alpha) + simd.Dot(s.eased[f], s.push)
	}
	system := make([]float64, size*size)
	for f, eased := range s.eased {
		for g := f; g < size; g++ {
			system[f*size+g] = simd.Dot(eased, s.signed[g])
		}
		if f < size-1 {
			system[f*size+f]++
			change[f] -= s.plane[f]
		}
	}
	factor, solved := lapack64.Potrf(blas64.Symmetric{Uplo: blas.Upper, N: size, Stride: size, Data: system})
	if solved {
		lapack64.Potrs(factor, blas64.General{Rows: size, Cols: 1, Stride: 1, Data: change})
	}
	return change, solved
}

// inSpan gives samples with more features than there are training samples their
// coordinates in the span of those. No product with a training sample changes.
func inSpan(train, test [][]float64) (newTrain, newTest [][]float64) {
	if len(train[0]) <= len(train) {
		return train, test
	}
	basis := linear.Basis{}.With(train...)
	return simd.Reshape(simd.Product(train, basis), len(train)), simd.Reshape(simd.Product(test, basis), len(test))
}

// classify trains a machine for each pair of classes, and gives each test
// sample the class that wins most often; of equals, the first.
func classify(ctx context.Context, train [][]float64, classOf []int, classes int, test [][]float64) []int {
	train, test = inSpan(train, test)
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
