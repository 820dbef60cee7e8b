package forest

import (
	"context"
	"errors"
	"fmt"
	"math"
	"slices"
	"testing"

	"gonum.org/v1/gonum/floats"

	"mirgrid/jobs/internal/seq"
	"mirgrid/jobs/internal/stat"
)

// A method prepares the regulators for Genie3 or Boost.
type method func(t testing.TB, regulators [][]float64) fitter

type fitter func(ctx context.Context, targets [][]float64, selves []int) ([]float64, error)

func genie3(trees int) method {
	return func(t testing.TB, regulators [][]float64) fitter {
		r := ranked(t, regulators)
		return func(ctx context.Context, rows [][]float64, selves []int) ([]float64, error) {
			targets := firstTargets(rows, len(rows))
			for i, self := range selves {
				targets[i].Self = self
			}
			gains, err := r.Gains(ctx, targets, trees, math.Float64bits(stat.Sum(rows[0])))
			return Importances(gains, len(regulators)), err
		}
	}
}

func boost(t testing.TB, regulators [][]float64) fitter {
	curves, err := NewCurves(t.Context(), regulators, 1)
	if err != nil {
		t.Fatal(err)
	}
	return curves.Boost
}

func forEachMethod(t *testing.T, trees int, test func(*testing.T, method)) {
	t.Run("genie3", func(t *testing.T) { test(t, genie3(trees)) })
	t.Run("boost", func(t *testing.T) { test(t, boost) })
}

func ranked(t testing.TB, regulators [][]float64) *Regulators {
	t.Helper()
	r, err := New(t.Context(), regulators)
	if err != nil {
		t.Fatal(err)
	}
	return r
}

func importances(t testing.TB, fit method, regulators [][]float64, target []float64) []float64 {
	t.Helper()
	scores, err := fit(t, regulators)(t.Context(), [][]float64{target}, []int{-1})
	if err != nil {
		t.Fatal(err)
	}
	return scores
}

// network fits every row from all the others, and returns [target][source].
func network(t testing.TB, fit method, rows [][]float64) [][]float64 {
	t.Helper()
	scores, err := fit(t, rows)(t.Context(), rows, seq.Places(len(rows)))
	if err != nil {
		t.Fatal(err)
	}
	return slices.Collect(slices.Chunk(scores, len(rows)))
}

func TestTheTrueRegulatorWinsAtAnyShape(t *testing.T) {
	for _, shape := range []struct{ samples, regulators, trees int }{
		{3, 1, 50}, {30, 2, 50}, {40, 60000, 1500}, {20000, 9, 3}, {maxLevels + 5000, 4, 3},
	} {
		rows := noise(stream(1), shape.regulators, shape.samples)
		last := shape.regulators - 1
		t.Run(fmt.Sprint(shape), func(t *testing.T) {
			forEachMethod(t, shape.trees, func(t *testing.T, fit method) {
				got := importances(t, fit, rows, rows[last])
				if floats.MaxIdx(got) != last || math.Abs(floats.Sum(got)-1) > 1e-4 || floats.Min(got) < 0 {
					t.Errorf("regulator %d wins, and importances sum to %g", floats.MaxIdx(got), floats.Sum(got))
				}
			})
		})
	}
}

func TestTheTargetsScaleDoesNotMatter(t *testing.T) {
	rows := noise(stream(2), 10, 100)
	for name, change := range map[string]func(y []float64){
		"huge":    func(y []float64) { floats.Scale(1e300, y) },
		"tiny":    func(y []float64) { floats.Scale(1e-300, y) },
		"shifted": func(y []float64) { floats.AddConst(1e12, y) },
		"outlier": func(y []float64) { y[floats.MaxIdx(y)] = 1e200 },
	} {
		target := slices.Clone(rows[3])
		change(target)
		forEachMethod(t, 200, func(t *testing.T, fit method) {
			if got := importances(t, fit, rows, target); floats.HasNaN(got) || floats.MaxIdx(got) != 3 {
				t.Errorf("%s: importances %.3f, want the fourth to lead", name, got)
			}
		})
	}
}

func TestWhatCannotSplitScoresZero(t *testing.T) {
	rising, flat := []float64{1, 2, 3, 4}, []float64{7, 7, 7, 7}
	forEachMethod(t, 20, func(t *testing.T, fit method) {
		for _, c := range []struct {
			name         string
			regulators   [][]float64
			target, want []float64
			self         int
		}{
			{"no regulator", nil, rising, []float64{}, -1},
			{"only itself", [][]float64{rising}, rising, []float64{0}, 0},
			{"itself and another", [][]float64{rising, rising}, rising, []float64{0, 1}, 0},
			{"constant target", [][]float64{rising}, flat, []float64{0}, -1},
			{"constant regulators", [][]float64{flat, flat}, rising, []float64{0, 0}, -1},
			{"one constant regulator", [][]float64{flat, rising}, rising, []float64{0, 1}, -1},
			{"one sample", [][]float64{{1}}, []float64{1}, []float64{0}, -1},
		} {
			if got, err := fit(t, c.regulators)(t.Context(), [][]float64{c.target}, []int{c.self}); err != nil || !floats.EqualApprox(got, c.want, 1e-6) {
				t.Errorf("%s: got %v, %v; want %v", c.name, got, err, c.want)
			}
		}
	})
}

func TestCancelStopsTheFit(t *testing.T) {
	ctx, cancel := context.WithCancel(t.Context())
	cancel()
	rows := noise(stream(3), 3, 10)
	if _, err := New(ctx, rows); !errors.Is(err, context.Canceled) {
		t.Errorf("New returned %v", err)
	}
	forEachMethod(t, math.MaxInt, func(t *testing.T, fit method) {
		if _, err := fit(t, rows)(ctx, rows[:1], []int{0}); !errors.Is(err, context.Canceled) {
			t.Errorf("got %v", err)
		}
	})
}
