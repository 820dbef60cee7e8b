package loops

import (
	"context"
	"errors"
	"math"
	"math/rand/v2"
	"slices"
	"testing"

	"gonum.org/v1/gonum/floats"
	"gonum.org/v1/gonum/mat"
	"gonum.org/v1/gonum/stat/distuv"

	"mirgrid/jobs/internal/seq"
	"mirgrid/jobs/internal/stat"
	"mirgrid/jobs/internal/stat/linear"
)

func must(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func noise(random *rand.Rand, features, samples int) [][]float64 {
	rows := make([][]float64, features)
	for i := range rows {
		for range samples {
			rows[i] = append(rows[i], random.NormFloat64())
		}
	}
	return rows
}

// halves makes the first half of the samples controls, and the rest cases.
func halves(samples int) []float64 {
	return append(make([]float64, samples/2), slices.Repeat([]float64{1}, samples-samples/2)...)
}

func TestEigenvectorsAgreeWithGonum(t *testing.T) {
	for _, shape := range [][2]int{{5, 2}, {300, 7}, {600, 41}, {4, 12}} {
		features, n := shape[0], shape[1]
		rows := noise(stat.Stream(1, features), features, n)
		var want mat.SymDense
		want.SymOuterK(1, mat.NewDense(features, n, slices.Concat(rows...)).T())
		var eigen mat.EigenSym
		eigen.Factorize(&want, false)
		values := eigen.Values(nil)
		slices.Reverse(values)

		got, err := (&study{rows: rows, group: halves(n)}).components(t.Context(), func(i int, row []float64) { copy(row, rows[i]) })
		must(t, err)
		if !floats.EqualApprox(got.values, values, 1e-10) {
			t.Errorf("%v: eigenvalues %v, want %v", shape, got.values, values)
		}
		vectors := got.vectors(n)
		if len(vectors) != min(features, n) {
			t.Errorf("%v: %d vectors, want the rank", shape, len(vectors))
		}
		for k, v := range vectors {
			var image mat.VecDense
			image.MulVec(&want, mat.NewVecDense(n, v))
			if !floats.EqualApprox(image.RawVector().Data, floats.ScaleTo(make([]float64, n), values[k], v), 1e-8) {
				t.Errorf("%v: vector %d is no eigenvector", shape, k)
			}
		}
	}
}

func TestRepeatedEigenvaluesGetDifferentVectors(t *testing.T) {
	s, err := decompose(t.Context(), [][]float64{{2, 0, 0}, {0, 1, 0}, {0, 0, 2}})
	must(t, err)
	v := s.vectors(2)
	if len(v) != 2 || math.Abs(floats.Dot(v[0], v[1])) > 1e-12 || math.Abs(v[0][1])+math.Abs(v[1][1]) > 1e-12 {
		t.Errorf("got %v, want two orthogonal vectors with no second element", v)
	}
}

// The expected values are limma 3.54's: eBayes(lmFit(x, cbind(1, age, group))).
func TestModeratedT(t *testing.T) {
	group, age := halves(6), [][]float64{{50, 61, 47, 58, 66, 45}}
	for name, c := range map[string]struct {
		rows        [][]float64
		logFC, t, p []float64
	}{
		"finite prior": {
			[][]float64{{1, 1.1, 0.9, 2, 2.2, 2.1}, {5, 9, 2, 4, 1, 8}, {3, 3.5, 2.5, 1, 2, 1.2}, {7, 7, 7, 7, 7, 7}},
			[]float64{1.0758, -0.736, -1.7584, 0},
			[]float64{14.528797, -0.23005579, -5.730503, 0},
			[]float64{0.00042666028, 0.83162785, 0.0081710348, 1},
		},
		"equal variances": {
			[][]float64{{1, 2, 3, 5, 6, 7}, {2, 3, 4, 2, 3, 4}, {4, 5, 6, 2, 3, 4}},
			[]float64{4.176, 0.176, -1.824},
			[]float64{4.7849316, 0.20166378, -2.0899701},
			[]float64{0.00099440382, 0.84466397, 0.066186545},
		},
	} {
		s, err := newStudy(t.Context(), c.rows, age, group)
		must(t, err)
		got, err := linear.ModeratedT(t.Context(), s.rows, s.known, group)
		must(t, err)
		if !floats.EqualApprox(got.LogFC, c.logFC, 1e-6) || !floats.EqualApprox(got.T, c.t, 1e-6) || !floats.EqualApprox(got.P, c.p, 1e-6) {
			t.Errorf("%s: got %+v, want %v %v %v", name, got, c.logFC, c.t, c.p)
		}
	}
}

// The expected values are R's wilcox.test(x[set], x[-set], exact = FALSE), each way.
func TestRankSumWithTies(t *testing.T) {
	higher, lower := newRanking([]float64{3, 1, 4, 1, 5, 9, 2, 6, 5, 3, 5}).test([]int32{2, 4, 5, 7})
	if !floats.EqualApprox([]float64{higher, lower}, []float64{0.022113201, 0.98622206}, 1e-7) {
		t.Errorf("got %v and %v", higher, lower)
	}
}

// With 70% of z from N(0, 1) and the rest from N(−3, 1), Bayes' rule gives the true local FDR.
func TestLocalFDRRecoversAKnownMixture(t *testing.T) {
	random, normal := stat.Stream(1), distuv.UnitNormal
	z, p := make([]float64, 20000), make([]float64, 20000)
	for i := range p {
		if z[i] = random.NormFloat64(); i%10 < 3 {
			z[i] -= 3
		}
		p[i] = normal.CDF(z[i])
	}
	for i, got := range localFDR(p) {
		null := 0.7 * normal.Prob(z[i])
		if want := null / (null + 0.3*normal.Prob(z[i]+3)); math.Abs(got-want) > 0.08 {
			t.Fatalf("at z = %.2f: got %.3f, want %.3f", z[i], got, want)
		}
	}
}

func TestScoreIsFishersMethod(t *testing.T) {
	l := loop{Fisher: fisherTerm(0.01) + fisherTerm(0.2) + fisherTerm(0.5)}
	if want := (distuv.ChiSquared{K: 6}).Survival(-2 * math.Log(0.001)); math.Abs(l.score()-want) > 1e-12 {
		t.Errorf("got %v, want %v", l.score(), want)
	}
}

// analyse runs the steps of a Comparison, with the count left to permutations if auto is set.
func analyse(t *testing.T, rows [][]float64, group []float64, auto bool) (linear.Changes, int) {
	t.Helper()
	s, err := newStudy(t.Context(), rows, nil, group)
	must(t, err)
	var hidden, nulls [][]float64
	if auto {
		for i := range 20 {
			null, err := s.shuffledShares(t.Context(), stat.Stream(1, i))
			must(t, err)
			nulls = append(nulls, null)
		}
		hidden, err = s.surrogates(t.Context(), len(group)-3, nulls)
		must(t, err)
	}
	c, err := linear.ModeratedT(t.Context(), s.rows, s.known.With(hidden...), group)
	must(t, err)
	return c, len(hidden)
}

// A batch holds three quarters of the cases and a quarter of the controls, and shifts 40% of the features.
func TestSurrogatesRestoreTheFalseDiscoveryRate(t *testing.T) {
	const runs, features, samples, changed = 10, 2000, 40, 200
	group := halves(samples)
	var rate, power [2]float64
	for run := range runs {
		random := stat.Stream(1, "batch", run)
		rows := noise(random, features, samples)
		for i, row := range rows {
			shift := 0.0
			if random.Float64() < 0.4 {
				shift = 2 * random.NormFloat64()
			}
			for s := range row {
				if (s%4 == 0) != (group[s] == 1) {
					row[s] += shift
				}
				if i < changed {
					row[s] += group[s] * float64(i%2*2-1) * 1.5
				}
			}
		}
		for k, auto := range []bool{false, true} {
			c, _ := analyse(t, rows, group, auto)
			calls := Thresholds{FDR: 0.05}.changed(c)
			rate[k] += float64(seq.Count(calls[changed:], byExpression)) / float64(seq.Count(calls, byExpression)) / runs
			power[k] += float64(seq.Count(calls[:changed], byExpression)) / changed / runs
		}
	}
	t.Logf("false discoveries %.3f without and %.3f with surrogates; power %.2f and %.2f", rate[0], rate[1], power[0], power[1])
	if rate[0] < 0.25 || rate[1] > 0.06 || power[1] < 0.75 {
		t.Error("want over 25% false discoveries without, about 5% with, and most true changes found")
	}
}

func TestPermutationsCountThePlantedVariables(t *testing.T) {
	for _, planted := range []int{0, 1, 4} {
		random := stat.Stream(1, "count", planted)
		rows := noise(random, 500, 30)
		for _, hidden := range noise(random, planted, 30) {
			for _, row := range rows {
				floats.AddScaled(row, 0.7*random.NormFloat64(), hidden)
			}
		}
		if _, got := analyse(t, rows, halves(30), true); got != planted {
			t.Errorf("counted %d of %d", got, planted)
		}
	}
}

func TestDegenerateMatricesGiveNumbers(t *testing.T) {
	group := halves(8)
	everyChanged := noise(stat.Stream(1), 60, 8)
	for i, row := range everyChanged {
		floats.AddScaled(row, 100, group)
		row[1] += float64(i)
	}
	for name, rows := range map[string][][]float64{
		"constant":      slices.Repeat([][]float64{slices.Repeat([]float64{0.1}, 8)}, 60),
		"no noise":      slices.Repeat([][]float64{group}, 60),
		"one row twice": slices.Repeat(noise(stat.Stream(2), 1, 8), 60),
		"all changed":   everyChanged,
	} {
		c, _ := analyse(t, rows, group, true)
		if floats.HasNaN(slices.Concat(c.LogFC, c.T, c.P, c.FDR)) {
			t.Errorf("%s: NaN in %+v", name, c)
		}
		if name == "constant" && slices.Min(c.P) < 1 {
			t.Errorf("a constant feature has p = %v", slices.Min(c.P))
		}
	}
}

func TestStatisticsStopOnCancel(t *testing.T) {
	s, err := newStudy(t.Context(), noise(stat.Stream(1), 50, 10), nil, halves(10))
	must(t, err)
	ctx, cancel := context.WithCancel(t.Context())
	cancel()
	if _, err := s.surrogates(ctx, 2, nil); !errors.Is(err, context.Canceled) {
		t.Errorf("got %v", err)
	}
}
