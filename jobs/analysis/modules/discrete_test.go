package modules

import (
	"testing"

	"gonum.org/v1/gonum/floats"

	"mirgrid/jobs/internal/stat"
)

func TestDiscreteFDRCountsOnlyWhatATestCanReach(t *testing.T) {
	// Among 10 genes and against a set of 2, a module of 2 can give 17/45 or 1/45, and one of 1 only 1/5.
	p := []float64{stat.HypergeometricTail(2, 2, 2, 10), stat.HypergeometricTail(1, 2, 1, 10)}
	if got, want := discreteFDR(p, []int{2, 2, 1}, []int{2}, 10), []float64{2.0 / 45, (2.0/45 + 1.0/5) / 2}; !floats.EqualApprox(got, want, 1e-12) {
		t.Errorf("got %v, want %v", got, want)
	}
}
