package simd

import (
	"math/rand/v2"
	"slices"
	"testing"
)

func TestEliminateEqualsItsTwin(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	for trial := range 200 {
		vector := func(mean float64) []float64 {
			v := make([]float64, EliminateStride*(1+trial%5))
			for i := range v {
				v[i] = mean + random.Float64() - 0.5
			}
			return v
		}
		moments := func() *Moments { return &Moments{vector(0), vector(3)} }
		from, terms := moments(), make([]Term, trial%4)
		for i := range terms {
			terms[i] = Term{vector(0), random.Float64()}
		}
		got, gotU, want, wantU := moments(), vector(0), moments(), vector(0)
		best, twin := Eliminate(got, from, gotU, terms, 0.3), int(^eliminatePortable(want, from, wantU, terms, 0.3, 255)&255)
		if best != twin {
			t.Errorf("trial %d: the best is %d, want %d", trial, best, twin)
		}
		if !slices.Equal(slices.Concat(gotU, got.Covariance, got.Variance), slices.Concat(wantU, want.Covariance, want.Variance)) {
			t.Errorf("trial %d: the vectors differ", trial)
		}
	}
}

func TestEliminateGivesATieToTheFirst(t *testing.T) {
	m := &Moments{make([]float64, 64), make([]float64, 64)}
	for _, j := range []int{13, 14, 45} {
		m.Covariance[j], m.Variance[j] = -3, 2
	}
	if best := Eliminate(m, m, make([]float64, 64), nil, 0); best != 13 {
		t.Errorf("the best is %d, want 13", best)
	}
}
