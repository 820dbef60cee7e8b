package panel

import (
	"fmt"
	"math"
	"slices"
	"testing"

	"gonum.org/v1/gonum/floats"

	"mirgrid/jobs/internal/stat"
	"mirgrid/jobs/report"
	"mirgrid/jobs/testkit"
)

func TestSVMMatchesLIBSVM(t *testing.T) {
	var samples [][]float64
	var y []float64
	for i := 0.0; i < 60; i++ {
		x := []float64{math.Sin(i * i), 2 * math.Cos(3*i), math.Sin(7 * i)}
		samples, y = append(samples, x), append(y, math.Copysign(1, x[0]+x[1]/2+math.Sin(11*i)))
	}
	// From e1071: svm(kernel = "linear", scale = FALSE, tolerance = 1e-8); the last is −rho.
	want := []float64{1.535560754, 0.583937424, 0.1630767822, -0.2161271441}
	h := trainSVM(t.Context(), samples, y)
	if got := append(slices.Clone(h.weights), h.bias); !floats.EqualApprox(got, want, 1e-4) {
		t.Errorf("weights and bias %v, want %v", got, want)
	}
}

func TestFeaturesBeyondTheSamplesChangeNoCall(t *testing.T) {
	rows := testkit.Correlated(1, 30, 40)
	train, test, classOf := rows[:10], rows[10:], []int{0, 0, 0, 0, 1, 1, 1, 1, 1, 1}
	h := trainSVM(t.Context(), train, []float64{1, 1, 1, 1, -1, -1, -1, -1, -1, -1})
	for i, class := range classify(t.Context(), train, classOf, 2, test) {
		if (class == 0) != (h.side(test[i]) > 0) {
			t.Errorf("sample %d has class %d, and lies at %g", i, class, h.side(test[i]))
		}
	}
}

func TestClassifyVotesAmongThePresentClasses(t *testing.T) {
	train := [][]float64{{0, 0}, {1, 0}, {9, 0}, {9, 1}, {0, 9}, {1, 9}}
	got := classify(t.Context(), train, []int{1, 1, 2, 2, 4, 4}, 5, [][]float64{{8, 0}, {0, 8}, {1, 1}})
	if !slices.Equal(got, []int{2, 4, 1}) {
		t.Errorf("classes %v", got)
	}
}

// The expected numbers are from survdiff and survfit of R's survival package.
func TestSurvivalMatchesR(t *testing.T) {
	life := newLifeTable([]float64{1, 2, 2, 3, 5, 5, 5, 8, 9, 9, 12, 13},
		[]bool{true, true, false, true, true, true, false, false, true, true, false, true}, []int{0, 0, 1, 0, 1, 0, 0, 1, 0, 1, 1, 1})
	test := life.logRank()
	got := []float64{test.chiSquare, test.p, test.expected[0], medianSurvival(life.risks(0)), medianSurvival(life.risks(1))}
	for _, step := range report.KaplanMeier(life.risks(1)) {
		got = append(got, float64(step.Survival))
	}
	want := []float64{3.95755204647, 0.04666151365, 2.64898989899, 4, 13, 1, 0.8, 0.8, 0.5333333333, 0.5333333333, 0}
	if !floats.EqualApprox(got, want, 1e-9) {
		t.Errorf("got %v, want %v", got, want)
	}
}

func TestLogRankNeedsAnEventWhileBothAreAtRisk(t *testing.T) {
	if test := newLifeTable([]float64{1, 2, 3}, []bool{false, true, true}, []int{0, 1, 1}).logRank(); !math.IsNaN(test.p) {
		t.Errorf("p = %g", test.p)
	}
}

// From R: coxph(Surv((i*7) %% 11, i %% 4 != 0) ~ I(3*sin(i) + (i*7) %% 11 / 4) + I(i %% 3 == 0)), with i from 0 to 29.
func TestCoxMatchesRWithTiedTimes(t *testing.T) {
	var times, level, third, spared []float64
	var events []bool
	for i := range 30 {
		times, events = append(times, float64(i*7%11)), append(events, i%4 != 0)
		level, third, spared = append(level, 3*math.Sin(float64(i))+times[i]/4), append(third, float64(1-min(1, i%3))), append(spared, float64(min(1, i%8)))
	}
	m := fitCox(t.Context(), times, events, level, level, third)
	got := []float64{m.Terms[0].Log, m.Terms[0].Error, m.Terms[2].Log, m.Terms[2].p(), m.LogLikelihood}
	if want := []float64{-0.1748624145, 0.1063511112, -0.1738698015, 0.7044676794, -52.47880843}; !floats.EqualApprox(got, want, 1e-7) ||
		m.Rank != 2 || !math.IsNaN(m.Terms[1].Log) {
		t.Errorf("got %+v, want %v", m, want)
	}
	// No patient with spared = 0 has an event, so its ratio is infinite.
	if m := fitCox(t.Context(), times, events, level, spared); math.IsNaN(m.Terms[0].Log) || !math.IsNaN(m.Terms[1].Log) {
		t.Errorf("with a group that has no event: %+v", m)
	}
}

func TestShufflingKeepsEachPatientsDesign(t *testing.T) {
	labels, patients := []int{0, 0, 1, 0, 1, 2, 2}, []int{0, 0, 1, 2, 2, 3, 3}
	seen := map[string]bool{}
	for seed := range uint64(200) {
		got := shuffleLabels(labels, patients, stat.Stream(seed))
		if seen[fmt.Sprint(got)] = true; got[0] != got[1] || got[5] != got[6] || got[3]+got[4] != 1 {
			t.Fatalf("labels %v", got)
		}
	}
	if len(seen) != 12 {
		t.Errorf("%d of the 12 arrangements occur", len(seen))
	}
}
