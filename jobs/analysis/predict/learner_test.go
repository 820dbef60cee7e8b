package predict

import (
	"math"
	"math/rand/v2"
	"slices"
	"testing"

	"gonum.org/v1/gonum/floats"
	"gonum.org/v1/gonum/mat"
	"gonum.org/v1/gonum/stat/distuv"

	"mirgrid/jobs"
	"mirgrid/jobs/input"
	"mirgrid/jobs/internal/knowledge"
	"mirgrid/jobs/internal/seq"
	"mirgrid/jobs/internal/simd"
	"mirgrid/jobs/internal/stat"
)

// simulate makes correlated miRNAs, and genes of which number g depends on g%4 of them.
func simulate(seed uint64, miRNAs, genes, samples int) study {
	random := rand.New(rand.NewPCG(seed, 7))
	s := study{
		Samples: make([]string, samples), MiRNAs: make([]string, miRNAs), Genes: make([]string, genes),
		MiRNA: make([]float32, miRNAs*samples), MRNA: make([]float32, genes*samples),
	}
	for i := range s.MiRNA {
		if s.MiRNA[i] = float32(random.NormFloat64()); i >= samples {
			s.MiRNA[i] += s.MiRNA[i-samples] / 2
		}
	}
	for gene, values := range simd.Reshape(s.MRNA, genes) {
		s.Row = append(s.Row, int32(gene))
		for i := range values {
			values[i] = float32(random.NormFloat64())
			for term := range gene % 4 {
				values[i] -= s.MiRNA[(gene+3*term)%miRNAs*samples+i]
			}
		}
	}
	return s
}

// penalised solves for an intercept and coefficients by the normal equations.
func penalised(t *testing.T, predictors [][]float64, y []float64, lambda float64) (intercept float64, coefficients []float64) {
	t.Helper()
	x := mat.NewDense(len(predictors)+1, len(y), slices.Concat(slices.Repeat([]float64{1}, len(y)), slices.Concat(predictors...)))
	var gram mat.Dense
	var right, solution mat.VecDense
	gram.Mul(x, x.T())
	for i := range predictors {
		gram.Set(i+1, i+1, gram.At(i+1, i+1)+lambda)
	}
	right.MulVec(x, mat.NewVecDense(len(y), y))
	if err := solution.SolveVec(&gram, &right); err != nil {
		t.Fatal(err)
	}
	return solution.AtVec(0), solution.RawVector().Data[1:]
}

// refitting is forward selection as a textbook states it.
func refitting(t *testing.T, miRNAs [][]float64, y []float64, pEnter float64) (f formula) {
	var entered []int
	for least := floats.Dot(y, y); len(entered) < len(miRNAs); {
		before, best := least, 0
		var coefficients []float64
		for candidate := range miRNAs {
			if slices.Contains(entered, candidate) {
				continue
			}
			predictors, residuals := seq.Pick(miRNAs, append(entered, candidate)), slices.Clone(y)
			_, fitted := penalised(t, predictors, y, 0)
			for k, predictor := range predictors {
				floats.AddScaled(residuals, -fitted[k], predictor)
			}
			if squares := floats.Dot(residuals, residuals); squares < least {
				least, best, coefficients = squares, candidate, fitted
			}
		}
		freedom := float64(len(y) - len(entered) - 2)
		if (distuv.F{D1: 1, D2: freedom}).Survival((before-least)/least*freedom) >= pEnter {
			break
		}
		entered, f = append(entered, best), formula{append(f.miRNAs, int32(best)), coefficients}
	}
	return f
}

func TestStepwiseEqualsRefitting(t *testing.T) {
	for seed, pEnter := range []float64{0.001, 0.05, 0.2} {
		s := simulate(uint64(seed), 5+15*seed, 8, 60)
		model := newStepwise(s.miRNAs(), s.holdOut(nil).Known, pEnter)
		for gene := range s.Genes {
			got, want := model.fit(t.Context(), 0, [][]float64{s.gene(gene)})[0], refitting(t, s.miRNAs(), s.gene(gene), pEnter)
			if !slices.Equal(got.miRNAs, want.miRNAs) || !floats.EqualApprox(got.coefficients, want.coefficients, 1e-9) {
				t.Errorf("p-enter %g, gene %d: %v, want %v", pEnter, gene, got, want)
			}
		}
	}
}

func TestStepwiseTakesTheFirstOfTwinsAndStopsAtAnExactFit(t *testing.T) {
	miRNAs := simulate(1, 6, 1, 30).miRNAs()
	miRNAs[4], miRNAs[5] = miRNAs[2], make([]float64, 30)
	got := newStepwise(miRNAs, stat.NewHoldout(30, nil).Known, 0.9).fit(t.Context(), 0, miRNAs[4:])
	if !slices.Equal(got[0].miRNAs, []int32{2}) || math.Abs(got[0].coefficients[0]-1) > 1e-12 || len(got[1].coefficients) > 0 {
		t.Errorf("formulas %v", got)
	}
}

func TestLeaveOneOutEqualsTrainingWithoutTheSample(t *testing.T) {
	for seed, pEnter := range []float64{0.001, 0.02, 0.05} {
		s, genes := simulate(uint64(seed), 40, 60, 35), jobs.Span{Start: 1, End: 60}
		for i := 0; i < len(s.MiRNA); i += 61 { // outliers sway single folds
			s.MiRNA[i] *= 4
		}
		// A miRNA and a gene that vary in one sample alone are constant without it.
		copy(s.MiRNA, append(make([]float32, 34), 5))
		copy(s.MRNA[4*35:], append(make([]float32, 34), 2))
		got := simd.Transposed(simd.Reshape(leaveOneOut(t.Context(), newStepwise(s.miRNAs(), s.holdOut(nil).Known, pEnter), s, genes).Values, genes.Len()))
		for sample := range got {
			var want []float64
			f := newFold(s, s.miRNAs(), []int{sample})
			f.predict(t.Context(), s, genes, []learner{newStepwise(f.miRNAs, f.Known, pEnter)}, func(_, _, _ int, value float64) { want = append(want, value) })
			if !floats.EqualApprox(seq.Convert[float64](got[sample]), want, 1e-5) {
				t.Fatalf("p-enter %g, sample %d: %v, want %v", pEnter, sample, got[sample], want)
			}
		}
	}
}

func TestRidgeEqualsRefitting(t *testing.T) {
	for _, miRNACount := range []int{6, 25} { // fewer than the samples, and more
		s := simulate(3, miRNACount, 4, 18)
		miRNAs := s.miRNAs()
		model, err := newRidge(miRNAs, s.holdOut(nil).Known)
		if err != nil {
			t.Fatal(err)
		}
		for gene := range s.Genes {
			y, errors := s.gene(gene), make([]float64, penalties)
			for i, sample := range simd.Transposed(miRNAs) {
				train := stat.NewHoldout(len(y), []int{i}).Train
				for k, lambda := range model.lambdas {
					intercept, b := penalised(t, simd.Transposed(seq.Pick(simd.Transposed(miRNAs), train)), seq.Pick(y, train), lambda)
					errors[k] += math.Pow(y[i]-intercept-floats.Dot(b, sample), 2)
				}
			}
			_, want := penalised(t, miRNAs, y, model.lambdas[floats.MinIdx(errors)])
			if got := model.fit(t.Context(), 0, [][]float64{y})[0].coefficients; !floats.EqualApprox(got, want, 1e-8) {
				t.Errorf("%d miRNAs, gene %d: %v, want %v", miRNACount, gene, got, want)
			}
		}
	}
}

func TestScore(t *testing.T) {
	// By hand: the training means are ∓1, so the baseline misses by 2 everywhere, and the model by 1.
	values := []float64{1, 1, -1, -1}
	rest := study{Samples: make([]string, 4)}.unexplained([][]float64{values}, [][]int{{0, 1}, {2, 3}})
	if s := newScore(values, rest[0], values); !floats.EqualApprox([]float64{s.Baseline, s.RMSE, s.R}, []float64{2, 1, 1}, 1e-12) {
		t.Errorf("score %+v", s)
	}
}

func TestRulesPredictFromTheSumOfTheirMiRNAs(t *testing.T) {
	s := simulate(1, 12, 4, 200)
	miRNAs, gene := s.miRNAs(), s.gene(2) // miRNAs 2 and 5 repress it
	edges := knowledge.Collect(12, input.Link{Source: 2, Target: 2, Mark: input.Predicted}, input.Link{Source: 9, Target: 2, Mark: input.Predicted},
		input.Link{Source: 5, Target: 2, Mark: input.Validated}, input.Link{Source: 5, Target: 3, Mark: input.Predicted})
	var negative []int
	for i, miRNA := range miRNAs {
		if r := simd.Dot(miRNA, gene) / 199; r < 0 && stat.TwoSidedT(r*math.Sqrt(198/(1-r*r)), 198) < 0.01 {
			negative = append(negative, i)
		}
	}
	for i, rule := range []pooled{newAnticorrelated(miRNAs, s.holdOut(nil).Known), newListed(miRNAs, newKnownPairs(edges, jobs.Span{Start: 1, End: 3}))} {
		chosen, sum, want := [][]int{negative, {2, 9}}[i], make([]float64, 200), make([]float64, 12)
		for _, miRNA := range chosen {
			floats.Add(sum, miRNAs[miRNA])
		}
		_, slope := penalised(t, [][]float64{sum}, gene, 0)
		for _, miRNA := range chosen {
			want[miRNA] = slope[0]
		}
		if got := rule.fit(t.Context(), 2, [][]float64{gene})[0].coefficients; !floats.EqualApprox(got, want, 1e-9) {
			t.Errorf("rule %d: %v, want %v", i, got, want)
		}
	}
}
