package stat

import (
	"math"
	"slices"

	"gonum.org/v1/gonum/floats"

	"mirgrid/jobs/internal/seq"
	"mirgrid/jobs/internal/simd"
)

// Holdout parts the samples into a training set and one fold. The mean and the
// covariates' effects are learnt from the training set alone. Removing them from
// all samples at once would let a model work a held-out sample out from the rest.
type Holdout struct {
	Train, Held []int
	// Known spans the mean and the covariates, and is orthonormal over the training set.
	Known [][]float64
	// heldKnown continues each of its vectors over the fold.
	heldKnown [][]float64
}

// holdoutRounding is the size under which what is left of a standardised feature is rounding error.
const holdoutRounding = 1e-6

// NewHoldout takes the held-out samples, and the covariates' values in all samples.
func NewHoldout(samples int, held []int, covariates ...[]float64) Holdout {
	h := Holdout{Train: seq.Without(seq.Places(samples), held), Held: held}
	for _, column := range slices.Concat([][]float64{slices.Repeat([]float64{1}, samples)}, covariates) {
		train, held := h.residuals(column)
		if length := math.Sqrt(simd.Dot(train, train)); length > holdoutRounding {
			floats.Scale(1/length, train)
			floats.Scale(1/length, held)
			h.Known, h.heldKnown = append(h.Known, train), append(h.heldKnown, held)
		}
	}
	return h
}

func (h Holdout) residuals(values []float64) (train, held []float64) {
	train, held = seq.Pick(values, h.Train), seq.Pick(values, h.Held)
	for k, q := range h.Known {
		effect := simd.Dot(q, train)
		simd.AddScaled(train, -effect, q)
		floats.AddScaled(held, -effect, h.heldKnown[k])
	}
	return train, held
}

// Unexplained returns what the training set's mean and covariates leave of the
// held-out values. The values must be free of both over all samples: a training
// set's sums are then minus its fold's, so only the fold is visited.
func (h Holdout) Unexplained(values []float64) []float64 {
	rest := seq.Pick(values, h.Held)
	for _, q := range h.heldKnown {
		var effect float64
		for i, sample := range h.Held {
			effect -= q[i] * values[sample]
		}
		floats.AddScaled(rest, -effect, q)
	}
	return rest
}

// Standardise adjusts and scales both parts of a standardised feature anew, by the
// training set. A feature of which nothing is left there becomes zeros, with sd 0.
func (h Holdout) Standardise(values []float64) (train, held []float64, sd float64) {
	train, held = h.residuals(values)
	if sd = math.Sqrt(simd.Dot(train, train) / float64(len(train)-1)); !(sd > holdoutRounding) {
		clear(train)
		clear(held)
		return train, held, 0
	}
	floats.Scale(1/sd, train)
	floats.Scale(1/sd, held)
	return train, held, sd
}

// StandardiseRows does the same for each feature.
func (h Holdout) StandardiseRows(features [][]float64) (train, held [][]float64) {
	train, held = make([][]float64, len(features)), make([][]float64, len(features))
	for i, values := range features {
		train[i], held[i], _ = h.Standardise(values)
	}
	return train, held
}
