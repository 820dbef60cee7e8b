package input

import (
	"slices"

	"mirgrid/jobs/internal/seq"
	"mirgrid/jobs/record"
	"mirgrid/storage"
)

// Matrix is features × samples. As it is read, NaN stands for a missing value.
type Matrix struct {
	Features, Samples []string               // each sorted and distinct
	Values            storage.Array[float64] // a row for each feature
	Study             bool                   // made from a study table: features are disease:miRNA and samples are studies
	Records           []StudyRecord          // a study table's rows
}

// Row returns a feature's values. It shares the matrix's memory.
func (m *Matrix) Row(i int) []float64 {
	n := len(m.Samples)
	return m.Values[i*n : (i+1)*n : (i+1)*n]
}

// Rows returns every feature's values. They share the matrix's memory.
func (m *Matrix) Rows() [][]float64 {
	rows := make([][]float64, len(m.Features))
	for i := range rows {
		rows[i] = m.Row(i)
	}
	return rows
}

// SelectFeatures returns a copy with the given features, in that order.
func (m *Matrix) SelectFeatures(features []int) *Matrix {
	s := *m
	s.Features, s.Values = seq.Pick(m.Features, features), slices.Concat(seq.Pick(m.Rows(), features)...)
	return &s
}

// SelectSamples returns a copy with the given samples, in that order. A feature may be constant in it.
func (m *Matrix) SelectSamples(samples []int) *Matrix {
	s := *m
	s.Samples, s.Values = seq.Pick(m.Samples, samples), make([]float64, 0, len(m.Features)*len(samples))
	for _, row := range m.Rows() {
		for _, j := range samples {
			s.Values = append(s.Values, row[j])
		}
	}
	return &s
}

// Shape writes "F features × S samples".
func (m *Matrix) Shape() string {
	return record.Count(len(m.Features), "feature") + " × " + record.Count(len(m.Samples), "sample")
}

// KeepFeatures leaves the given features, in that order, without a second copy of the values.
func (m *Matrix) KeepFeatures(order []int) {
	// Row i is wanted at to[i]. Each move frees the place that another row wants.
	to := slices.Repeat([]int{-1}, len(m.Features))
	for k, i := range order {
		to[i] = k
	}
	done := make([]bool, len(order))
	spare := make([]float64, len(m.Samples))
	fill := func(k, stop int) int {
		for ; k < len(order) && order[k] != stop; k = order[k] {
			copy(m.Row(k), m.Row(order[k]))
			done[k] = true
		}
		return k
	}
	for k := range order {
		if to[k] < 0 {
			fill(k, -1)
		}
	}
	for k := range order {
		if !done[k] && order[k] != k { // a cycle
			copy(spare, m.Row(k))
			last := fill(k, k)
			copy(m.Row(last), spare)
			done[last] = true
		}
	}
	m.Features, m.Values = seq.Pick(m.Features, order), m.Values[:len(order)*len(m.Samples)]
}

// KeepSamples leaves the given samples, in that order, without a second copy of the values.
func (m *Matrix) KeepSamples(order []int) {
	if len(order) == len(m.Samples) && slices.IsSorted(order) {
		return
	}
	spare := make([]float64, len(m.Samples))
	for i := range m.Features {
		copy(spare, m.Row(i))
		row := m.Values[i*len(order):]
		for k, j := range order {
			row[k] = spare[j]
		}
	}
	m.Samples, m.Values = seq.Pick(m.Samples, order), m.Values[:len(order)*len(m.Features)]
}

// DropFeatures removes the features whose values fail, and returns their names.
func (m *Matrix) DropFeatures(fails func(row []float64) bool) (dropped []string) {
	kept := make([]int, 0, len(m.Features))
	for i, name := range m.Features {
		if fails(m.Row(i)) {
			dropped = append(dropped, name)
		} else {
			kept = append(kept, i)
		}
	}
	if dropped != nil {
		m.KeepFeatures(kept)
	}
	return dropped
}
