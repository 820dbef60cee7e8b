package measure

import (
	"slices"
	"testing"

	"mirgrid/jobs/internal/seq"
	"mirgrid/jobs/internal/simd"
)

// eliminatePlainly looks at every member before each removal.
func eliminatePlainly(s *selection) {
	for s.leaving {
		s.members[s.lowest], s.size = outside, s.size-1
		lowest := outside
		for i, cell := range s.information[s.lowest] {
			s.redundancy[i] -= cell.Fixed(s.bits)
			if score := simd.Discounted(s.members[i], s.redundancy[i], 1/float32(s.size)); score < lowest {
				s.lowest, lowest = i, score
			}
		}
		s.leaving = lowest < 0
	}
}

// Copies tie, and each one's removal raises the others' scores by far the most.
func TestShortlistsChangeNoSet(t *testing.T) {
	rows, _ := sample(4, 500, 30)
	rows = slices.Concat(rows, slices.Repeat(rows[:20], 10), slices.Repeat(rows[20:21], 150), slices.Repeat([][]float64{make([]float64, 30)}, 40))
	all := seq.Places(len(rows))
	m, err := NewMRNETB(t.Context(), Spearman(rows), all[10:])
	if err != nil {
		t.Fatal(err)
	}
	var listed, plain []*selection
	targets := seq.Spread(len(rows), 100)
	err = m.correlation.informationRows(t.Context(), targets, m.regulators, func(i int, nats []float64) {
		self := slices.Index(m.regulators, targets[i])
		listed, plain = append(listed, m.newSelection(nats, self)), append(plain, m.newSelection(nats, self))
	})
	if err != nil {
		t.Fatal(err)
	}
	eliminate(t.Context(), slices.Clone(listed))
	for i, want := range plain {
		if eliminatePlainly(want); !slices.Equal(listed[i].members, want.members) {
			t.Errorf("target %d keeps %d regulators, want %d", targets[i], listed[i].size, want.size)
		}
	}
}
