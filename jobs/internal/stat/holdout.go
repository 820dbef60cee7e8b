package stat

import (
	"gonum.org/v1/gonum/floats"
	"gonum.org/v1/gonum/stat"

	"mirgrid/jobs/internal/seq"
)

// Holdout parts the samples into a training set and one fold.
type Holdout struct{ Train, Held []int }

// NewHoldout takes the held-out samples in rising order.
func NewHoldout(samples int, held []int) Holdout {
	h := Holdout{Held: held}
	for sample := range samples {
		if len(held) > 0 && held[0] == sample {
			held = held[1:]
		} else {
			h.Train = append(h.Train, sample)
		}
	}
	return h
}

// Standardise scales both parts of a standardised feature anew, by the training
// set's mean and sd. A feature that is constant there becomes zeros, with sd 0.
func (h Holdout) Standardise(values []float64) (train, held []float64, sd float64) {
	const rounding = 1e-9
	train, held = seq.Pick(values, h.Train), seq.Pick(values, h.Held)
	mean, sd := stat.MeanStdDev(train, nil)
	if !(sd > rounding) {
		clear(train)
		clear(held)
		return train, held, 0
	}
	for _, part := range [][]float64{train, held} {
		floats.AddConst(-mean, part)
		floats.Scale(1/sd, part)
	}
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
