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
		model := newStepwise(s.miRNAs(), pEnter)
		for gene := range s.Genes {
			got, want := model.fit(t.Context(), [][]float64{s.gene(gene)})[0], refitting(t, s.miRNAs(), s.gene(gene), pEnter)
			if !slices.Equal(got.miRNAs, want.miRNAs) || !floats.EqualApprox(got.coefficients, want.coefficients, 1e-9) {
				t.Errorf("p-enter %g, gene %d: %v, want %v", pEnter, gene, got, want)
			}
		}
	}
}

func TestStepwiseTakesTheFirstOfTwinsAndStopsAtAnExactFit(t *testing.T) {
	miRNAs := simulate(1, 6, 1, 30).miRNAs()
	miRNAs[4], miRNAs[5] = miRNAs[2], make([]float64, 30)
	got := newStepwise(miRNAs, 0.9).fit(t.Context(), miRNAs[4:])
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
		job := &Job{Model: stepwiseModel, PEnter: pEnter}
		got := simd.Transposed(simd.Reshape(leaveOneOut(t.Context(), newStepwise(s.miRNAs(), pEnter), s, genes).Values, genes.Len()))
		for sample := range got {
			want, err := job.predictFold(t.Context(), s, s.miRNAs(), genes, stat.NewHoldout(35, []int{sample}))
			if err != nil || !floats.EqualApprox(seq.Convert[float64](got[sample]), seq.Convert[float64](want), 1e-5) {
				t.Fatalf("p-enter %g, sample %d: %v, want %v (%v)", pEnter, sample, got[sample], want, err)
			}
		}
	}
}

func TestRidgeEqualsRefitting(t *testing.T) {
	for _, miRNACount := range []int{6, 25} { // fewer than the samples, and more
		s := simulate(3, miRNACount, 4, 18)
		miRNAs := s.miRNAs()
		model, err := newRidge(miRNAs)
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
			if got := model.fit(t.Context(), [][]float64{y})[0].coefficients; !floats.EqualApprox(got, want, 1e-8) {
				t.Errorf("%d miRNAs, gene %d: %v, want %v", miRNACount, gene, got, want)
			}
		}
	}
}

func TestScore(t *testing.T) {
	// By hand: the training means are ∓1, so the baseline misses by 2 everywhere, and the model by 1.
	s := newScore([]float64{1, 1, -1, -1}, []float64{1, 1, -1, -1}, [][]int{{0, 1}, {2, 3}}, comparison{})
	if s.Baseline != 2 || s.RMSE != 1 || s.R != 1 {
		t.Errorf("score %+v", s)
	}
	// From R: t.test(c(1, 2, 4, 7), c(0, 1, -1), var.equal = TRUE).
	groups := comparison{Cases: []int{0, 1, 2, 3}, Controls: []int{4, 5, 6}}
	if got := groups.t([]float64{1, 2, 4, 7, 0, 1, -1}); math.Abs(got-2.136636935) > 1e-8 {
		t.Errorf("t = %g", got)
	}
}
