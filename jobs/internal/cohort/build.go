package cohort

import (
	"cmp"
	"math"
	"slices"
	"strings"

	"mirgrid/jobs/input"
	"mirgrid/jobs/internal/seq"
	"mirgrid/jobs/mistake"
	"mirgrid/jobs/record"
)

// build makes a cohort of each source, on the samples that they all have and that the options keep.
func build(l *input.Loader, o Options, sources ...source) ([]*Cohort, error) {
	if err := o.check(); err != nil {
		return nil, err
	}
	var parts []*input.RawMatrix
	for _, s := range sources {
		parts = append(parts, s.parts...)
	}
	if err := pairSamples(l, parts, o.MinSamples); err != nil {
		return nil, err
	}
	design, places, err := newDesign(l, sources[0].name, parts[0].Samples, o)
	if err != nil {
		return nil, err
	}
	cohorts := make([]*Cohort, len(sources))
	for i, s := range sources {
		var prepared []*Cohort
		for _, part := range s.parts {
			keepSamples(part, places)
			c, err := prepare(l, part, design, o)
			if err != nil {
				return nil, err
			}
			prepared = append(prepared, c)
		}
		cohorts[i] = Stack(l, s.name, prepared...)
	}
	return cohorts, nil
}

// keepSamples makes one sample of each list of places, under the first one's
// name: the sum of their reads, or the mean of other values.
func keepSamples(m *input.RawMatrix, places [][]int) {
	first := make([]int, len(places))
	for k, same := range places {
		if first[k] = same[0]; len(same) == 1 {
			continue
		}
		for _, row := range m.Rows() {
			if row[same[0]] = seq.Mean(seq.Pick(row, same)); m.Units == input.Counts {
				row[same[0]] *= float64(len(same))
			}
		}
	}
	m.KeepSamples(first)
}

// pairSamples leaves in every part the samples that all have values for, in the same order.
func pairSamples(l *input.Loader, parts []*input.RawMatrix, least int) error {
	for k, part := range parts {
		dropEmptySamples(l, part)
		if err := checkSamples(part, least); err != nil {
			return err
		}
		first := parts[0]
		if part == first {
			continue
		}
		earlier, own, err := input.PairSamples(l, first.Name(), first.Samples, part.Name(), part.Samples)
		if err != nil {
			return err
		}
		if len(own) < least {
			return mistake.Errorf("only %s paired, and at least %d are needed: %s has %s; %s has %s",
				record.Count(len(own), "sample"), least, first.Name(), record.Examples(first.Samples), part.Name(), record.Examples(part.Samples))
		}
		part.KeepSamples(own)
		for _, other := range parts[:k] {
			other.KeepSamples(earlier)
		}
	}
	return nil
}

func checkSamples(m *input.RawMatrix, least int) error {
	if len(m.Samples) >= least {
		return nil
	}
	noun, remedy := "sample", ""
	if m.Study {
		noun = "study"
	} else if len(m.Features) >= least {
		remedy = "; if the samples are in rows, give --features columns"
	}
	return m.Errorf("too few samples: it has %s, and at least %d are needed%s", record.Count(len(m.Samples), noun), least, remedy)
}

func dropEmptySamples(l *input.Loader, m *input.RawMatrix) {
	rows := m.Rows()
	kept := seq.Where(len(m.Samples), func(j int) bool {
		return slices.ContainsFunc(rows, func(row []float64) bool { return !math.IsNaN(row[j]) && (row[j] != 0 || m.Units != input.Counts) })
	})
	l.NoteItems(m.Name(), "dropped", "sample", "with no values", seq.Without(m.Samples, kept))
	m.KeepSamples(kept)
}

// Stack sets cohorts of the same samples one below another, with the features
// sorted. Of a feature that several have, it keeps the row with the highest mean.
func Stack(l *input.Loader, name string, parts ...*Cohort) *Cohort {
	all := *parts[0]
	if all.Name = name; len(parts) == 1 {
		return &all
	}
	for _, part := range parts[1:] {
		if all.Imputed != nil || part.Imputed != nil {
			all.Imputed = slices.Concat(all.gaps(), part.gaps())
		}
		all.Features, all.Values = slices.Concat(all.Features, part.Features), slices.Concat(all.Values, part.Values)
	}
	all.Units, all.SizeFactors = input.Logged, nil // each part had its own
	order := seq.Places(len(all.Features))
	slices.SortStableFunc(order, func(a, b int) int {
		if byName := strings.Compare(all.Features[a], all.Features[b]); byName != 0 {
			return byName
		}
		return cmp.Compare(seq.Mean(all.Row(b)), seq.Mean(all.Row(a)))
	})
	order = slices.CompactFunc(order, func(a, b int) bool { return all.Features[a] == all.Features[b] })
	l.NoteItems(name, "kept the highest mean of", "repeated feature", "", seq.Without(all.Features, order))
	all.KeepFeatures(order)
	l.Notef("%s: %s", name, all.Shape())
	return &all
}

// gaps is Imputed, with an item for each feature.
func (c *Cohort) gaps() [][]int32 {
	if c.Imputed == nil {
		return make([][]int32, len(c.Features))
	}
	return c.Imputed
}

// KeepFeatures leaves the given features, in that order.
func (c *Cohort) KeepFeatures(order []int) {
	if c.Matrix.KeepFeatures(order); c.Imputed != nil {
		c.Imputed = seq.Pick(c.Imputed, order)
	}
}
