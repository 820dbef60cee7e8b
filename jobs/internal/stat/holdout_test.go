package stat

import (
	"testing"

	"gonum.org/v1/gonum/floats"
)

func TestHoldoutLearnsCovariatesFromTheTrainingSet(t *testing.T) {
	// Each batch sums to 0. Without samples 0 and 3, the batches' means are −1 and 2.
	values, batch := []float64{2, 1, -3, -4, 0, 4}, []float64{1, 1, 1, 0, 0, 0}
	h := NewHoldout(6, []int{0, 3}, batch, batch)
	train, held, sd := h.Standardise(values)
	floats.Scale(sd, train)
	floats.Scale(sd, held)
	if want := []float64{3, -6}; len(h.Known) != 2 || !floats.EqualApprox(train, []float64{2, -2, -2, 2}, 1e-12) ||
		!floats.EqualApprox(held, want, 1e-12) || !floats.EqualApprox(h.Unexplained(values), want, 1e-12) {
		t.Errorf("training set %v, fold %v and %v", train, held, h.Unexplained(values))
	}
}
