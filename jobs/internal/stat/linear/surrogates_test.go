package linear

import (
	"context"
	"errors"
	"math"
	"slices"
	"testing"

	"gonum.org/v1/gonum/floats"
	"gonum.org/v1/gonum/mat"
	"gonum.org/v1/gonum/stat/distuv"

	"mirgrid/jobs/internal/simd"
	"mirgrid/jobs/internal/stat"
)

func TestComponentsAgreeWithGonum(t *testing.T) {
	for _, shape := range [][2]int{{5, 2}, {300, 7}, {600, 41}, {1, 12}} {
		features, samples := shape[0], shape[1]
		rows := planted(features, samples, 2)
		var svd mat.SVD
		svd.Factorize(mat.NewDense(features, samples, slices.Concat(rows...)), mat.SVDThinV)
		var axes mat.Dense
		svd.VTo(&axes)
		got, err := PrincipalComponents(t.Context(), rows, 2)
		must(t, err)
		if len(got.Axes) != min(features, 2) {
			t.Errorf("%v: %d components", shape, len(got.Axes))
		}
		for k, axis := range got.Axes {
			if math.Abs(floats.Dot(axis, mat.Col(nil, k, &axes))) < 1-1e-9 || math.Abs(math.Sqrt(got.Squares[k])/svd.Values(nil)[k]-1) > 1e-9 {
				t.Errorf("%v: component %d differs", shape, k)
			}
		}
	}
}

// planted returns noise with some hidden variables.
func planted(features, samples, variables int) [][]float64 {
	random := stat.Stream(1, "count", variables)
	rows := noise(random, features, samples)
	for _, hidden := range noise(random, variables, samples) {
		for _, row := range rows {
			floats.AddScaled(row, 0.7*random.NormFloat64(), hidden)
		}
	}
	return rows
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

// analyse tests the rows, with the surrogate variables that stand out if auto is set.
func analyse(t *testing.T, rows [][]float64, d Design, auto bool) (fit Fit, surrogates int) {
	t.Helper()
	if auto {
		hidden, err := Surrogates(t.Context(), rows, d, min(10, d.DF()-1), true)
		must(t, err)
		d, surrogates = d.With(hidden...), len(hidden)
	}
	fit, err := Trend(t.Context(), rows, d)
	must(t, err)
	return fit, surrogates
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
			c, _ := analyse(t, rows, Design{Tested: group}, auto)
			calls := func(fdr []float64) float64 { return float64(simd.CountAtMost(fdr, 0.05)) }
			rate[k] += calls(c.FDR[changed:]) / calls(c.FDR) / runs
			power[k] += calls(c.FDR[:changed]) / changed / runs
		}
	}
	t.Logf("false discoveries %.3f without and %.3f with surrogates; power %.2f and %.2f", rate[0], rate[1], power[0], power[1])
	if rate[0] < 0.25 || rate[1] > 0.06 || power[1] < 0.75 {
		t.Error("want over 25% false discoveries without, about 5% with, and most true changes found")
	}
}

func TestThePlantedVariablesAreCounted(t *testing.T) {
	for _, variables := range []int{0, 1, 4} {
		if _, got := analyse(t, planted(500, 30, variables), Design{Tested: halves(30)}, true); got != variables {
			t.Errorf("counted %d of %d", got, variables)
		}
	}
}

func TestStatisticsStopOnCancel(t *testing.T) {
	ctx, cancel := context.WithCancel(t.Context())
	cancel()
	rows, d := planted(50, 10, 1), Design{Tested: halves(10)}
	_, surrogatesErr := Surrogates(ctx, rows, d, 2, false)
	if _, err := Trend(ctx, rows, d); !errors.Is(err, context.Canceled) || !errors.Is(surrogatesErr, context.Canceled) {
		t.Errorf("got %v and %v", err, surrogatesErr)
	}
}
