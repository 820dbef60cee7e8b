package input

import (
	"cmp"
	"fmt"
	"slices"

	"mirgrid/jobs/internal/seq"
	"mirgrid/jobs/mistake"
	"mirgrid/jobs/record"
	"mirgrid/storage"
)

// ReadMatrix is a prepared matrix: every value is finite and no feature is constant.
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

// shape writes "F features × S samples".
func (m *Matrix) shape() string {
	return record.Count(len(m.Features), "feature") + " × " + record.Count(len(m.Samples), "sample")
}

// Defaults of MatrixOptions.
const (
	DefaultMaxMissing = 0.2
	DefaultMinCount   = 10.0
	DefaultMinSamples = 3
)

// MatrixOptions says how to read and prepare a matrix. The zero value means the defaults.
type MatrixOptions struct {
	Features   string   `json:"features,omitempty"`    // auto, rows or columns
	Transform  string   `json:"transform,omitempty"`   // auto, none, log2 or counts
	MaxMissing *float64 `json:"max_missing,omitempty"` // share of the samples that a feature may lack
	MinCount   *float64 `json:"min_count,omitempty"`   // a feature that is under this count in 90% of samples is dropped
	Quantile   bool     `json:"quantile,omitempty"`    // whether to add quantile normalisation
	Scoring    string   `json:"scoring,omitempty"`     // for study tables: average, max-min or missing-max
	Values     string   `json:"values,omitempty"`      // for study tables: log2 or raw
	MinSamples int      `json:"-"`                     // the least that the analysis needs
}

// settled returns the options with their defaults filled in, or the flag that is out of range.
func (o MatrixOptions) settled() (MatrixOptions, error) {
	for _, choice := range []struct {
		flag    string
		value   *string
		allowed []string // the default first
	}{
		{"--features", &o.Features, []string{"auto", "rows", "columns"}},
		{"--transform", &o.Transform, []string{"auto", "none", "log2", "counts"}},
		{"--scoring", &o.Scoring, []string{"average", "max-min", "missing-max"}},
		{"--values", &o.Values, []string{"log2", "raw"}},
	} {
		if *choice.value = cmp.Or(*choice.value, choice.allowed[0]); !slices.Contains(choice.allowed, *choice.value) {
			return o, mistake.Errorf("%s is %q; it must be one of %s", choice.flag, *choice.value, record.FirstOf(choice.allowed, 4))
		}
	}
	o.MaxMissing, o.MinCount = cmp.Or(o.MaxMissing, new(DefaultMaxMissing)), cmp.Or(o.MinCount, new(DefaultMinCount))
	o.MinSamples = cmp.Or(o.MinSamples, DefaultMinSamples)
	if inRange := *o.MaxMissing >= 0 && *o.MaxMissing <= 1; !inRange {
		return o, mistake.Errorf("--max-missing is %g; it must be a share from 0 to 1, such as 0.2", *o.MaxMissing)
	}
	if inRange := *o.MinCount >= 0; !inRange {
		return o, mistake.Errorf("--min-count is %g; it must be 0 or more", *o.MinCount)
	}
	return o, nil
}

// ReadMatrix reads and prepares a matrix, or builds one from study tables. Files
// that share features are joined side by side and then transformed; files that
// share samples are transformed apart and then stacked. It notes the final shape.
func ReadMatrix(l *Loader, paths []string, o MatrixOptions) (*Matrix, error) {
	o, err := o.settled()
	if err != nil {
		return nil, err
	}
	grids, err := readAll(l, paths, func(f *file) (*grid, error) { return readGrid(f, o) })
	if err != nil {
		return nil, err
	}
	return assemble(l, grids, o)
}

// grid is a matrix on its way to being prepared.
type grid struct {
	Matrix
	paths []string
	xena  bool // a 0 stands for no reads, though the values are logged
}

func (g *grid) name() string { return record.Label(g.paths...) }

func (g *grid) errorf(format string, args ...any) error {
	return mistake.Errorf("%s: %w", g.name(), fmt.Errorf(format, args...))
}

func assemble(l *Loader, grids []*grid, o MatrixOptions) (*Matrix, error) {
	var err error
	if slices.ContainsFunc(grids, func(g *grid) bool { return g.Study }) {
		g, err := studyGrid(l, grids, o)
		if err != nil {
			return nil, err
		}
		return finish(l, g, o)
	}
	if grids, err = joinSharingFeatures(l, grids); err != nil {
		return nil, err
	}
	for _, g := range grids {
		if err := prepareGrid(l, g, o); err != nil {
			return nil, err
		}
	}
	for _, next := range grids[1:] {
		if grids[0], err = stack(l, grids[0], next); err != nil {
			return nil, err
		}
	}
	return finish(l, grids[0], o)
}

func finish(l *Loader, g *grid, o MatrixOptions) (*Matrix, error) {
	if err := g.checkSamples(o.MinSamples); err != nil {
		return nil, err
	}
	if err := dropConstant(l, g); err != nil {
		return nil, err
	}
	l.Notef("%s: %s", g.name(), g.shape())
	return &g.Matrix, nil
}

func (g *grid) checkSamples(least int) error {
	if len(g.Samples) >= least {
		return nil
	}
	noun, remedy := "sample", "; if the samples are in rows, give --features columns"
	if g.Study {
		noun = "study"
	}
	if g.Study || len(g.Features) < least {
		remedy = ""
	}
	return g.errorf("too few samples: it has %s, and at least %d are needed%s", record.Count(len(g.Samples), noun), least, remedy)
}

// keepFeatures leaves the given features, in that order, without a second copy of the values.
func (m *Matrix) keepFeatures(order []int) {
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

// keepSamples leaves the given samples, in that order, without a second copy of the values.
func (m *Matrix) keepSamples(order []int) {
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

// dropFeatures removes the features whose values fail, and returns their names.
func (m *Matrix) dropFeatures(fails func(row []float64) bool) (dropped []string) {
	kept := make([]int, 0, len(m.Features))
	for i, name := range m.Features {
		if fails(m.Row(i)) {
			dropped = append(dropped, name)
		} else {
			kept = append(kept, i)
		}
	}
	if dropped != nil {
		m.keepFeatures(kept)
	}
	return dropped
}

// byName returns the places of the names in sorted order.
func byName(list []string) []int {
	order := seq.Places(len(list))
	slices.SortStableFunc(order, func(a, b int) int { return cmp.Compare(list[a], list[b]) })
	return order
}
