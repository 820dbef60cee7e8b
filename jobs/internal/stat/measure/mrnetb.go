package measure

import (
	"context"
	"math"
	"slices"

	"mirgrid/jobs/internal/simd"
	"mirgrid/jobs/internal/stat"
)

// MRNETB picks each target's regulators by maximum relevance and minimum
// redundancy, with backward elimination (Meyer et al. 2010).
//
// Redundancies are sums in fixed point, so that they stay exact through thousands
// of subtractions, and equal scores stay equal.
type MRNETB struct {
	correlation Correlation
	regulators  []int
	// information has a row for each regulator, padded for the kernel.
	information [][]simd.Short
	// totals are its row sums, in units of 2^-bits.
	totals []int32
	bits   int
}

// NewMRNETB holds the information between all regulators: 2 bytes a pair.
func NewMRNETB(ctx context.Context, spearman Correlation, regulators []int) (*MRNETB, error) {
	width := simd.PaddedLength(len(regulators))
	cells, largest := simd.Large[simd.Short](len(regulators)*width), 0.0
	m := &MRNETB{correlation: spearman, regulators: regulators, information: slices.Collect(slices.Chunk(cells, width)), totals: make([]int32, width)}
	err := spearman.informationRows(ctx, regulators, regulators, func(i int, row []float64) {
		largest = max(largest, stat.Sum(row))
		for j, nats := range row {
			m.information[i][j] = simd.NewShort(nats)
		}
	})
	if err != nil {
		return nil, err
	}
	_, wholeBits := math.Frexp(largest)
	m.bits = min(30-wholeBits, 28)
	for i, row := range m.information {
		for _, cell := range row {
			m.totals[i] += cell.Fixed(m.bits)
		}
	}
	return m, nil
}

func (m *MRNETB) unitsPerNat() float64 { return float64(int(1) << m.bits) }

// Scores returns a row for each target: MI(i,t) − Σ_{j∈S} MI(i,j)/|S| for the
// regulators i in its final set S, and 0 for the others.
func (m *MRNETB) Scores(ctx context.Context, targets []int) ([]float64, error) {
	const batch = 48
	scores := make([]float64, 0, len(targets)*len(m.regulators))
	for some := range slices.Chunk(targets, batch) {
		var selections []*selection
		err := m.correlation.informationRows(ctx, some, m.regulators, func(t int, relevance []float64) {
			selections = append(selections, m.newSelection(slices.Clone(relevance), slices.Index(m.regulators, some[t])))
		})
		if err != nil {
			return nil, err
		}
		eliminate(ctx, slices.Clone(selections))
		for _, s := range selections {
			s.swap(ctx)
			for i := range m.regulators {
				score := 0.0
				if s.isMember(i) {
					score = max(s.score(i), 0) / m.unitsPerNat()
				}
				scores = append(scores, score)
			}
		}
	}
	return scores, ctx.Err()
}

// selection is the set S of one target.
type selection struct {
	*MRNETB
	self, size int
	// lowest is the next to leave: the target itself, then the lowest member.
	lowest    int
	relevance []float64
	// redundancy_i is Σ_{j∈S} MI(i,j), for outsiders too.
	redundancy []int32
	// members holds the relevance of S, and +Inf elsewhere, for the kernel.
	members []float32
}

var outside = float32(math.Inf(1))

func (m *MRNETB) newSelection(relevance []float64, self int) *selection {
	s := &selection{
		MRNETB: m, self: self, size: len(relevance), relevance: relevance,
		redundancy: slices.Clone(m.totals), members: slices.Repeat([]float32{outside}, len(m.totals)),
	}
	for i, nats := range relevance {
		relevance[i] = math.Floor(nats * m.unitsPerNat())
		s.members[i] = float32(relevance[i])
	}
	if s.lowest = self; self < 0 {
		s.lowest = s.extreme(true)
	}
	return s
}

func (s *selection) isMember(i int) bool { return s.members[i] != outside }

func (s *selection) score(i int) float64 {
	return s.relevance[i] - float64(s.redundancy[i])/float64(s.size)
}

// eliminate removes each selection's lowest member while its score is negative.
// The time goes on reading rows from memory, so two selections take turns, and
// the row of one arrives while the other works.
func eliminate(ctx context.Context, queue []*selection) {
	for len(queue) > 0 && ctx.Err() == nil {
		s, second := queue[0], min(1, len(queue)-1)
		if s.lowest != s.self && s.score(s.lowest) >= 0 {
			queue = queue[1:]
			continue
		}
		s.members[s.lowest] = outside
		if s.size--; s.size == 0 {
			queue = queue[1:]
			continue
		}
		next := s.information[queue[second].lowest]
		s.lowest = simd.SubtractLowest(s.redundancy, s.information[s.lowest], next, s.bits, s.members, 1/float32(s.size))
		queue[0], queue[second] = queue[second], s
	}
}

// swap trades the lowest member for the best outsider while that one scores
// higher. Each trade raises Σ_S MI(i,t) − Σ_{i<j∈S} MI(i,j)/|S|, so it ends.
func (s *selection) swap(ctx context.Context) {
	for ctx.Err() == nil {
		out, in := s.extreme(true), s.extreme(false)
		if out < 0 || in < 0 || s.score(in) <= s.score(out) {
			return
		}
		s.members[out], s.members[in] = outside, float32(s.relevance[in])
		for i, leaving := range s.information[out] {
			s.redundancy[i] += s.information[in][i].Fixed(s.bits) - leaving.Fixed(s.bits)
		}
	}
}

// extreme returns the lowest member or the highest outsider, or -1 if there is none.
func (s *selection) extreme(member bool) int {
	found, best := -1, math.Inf(-1)
	for i := range s.relevance {
		if s.isMember(i) != member || i == s.self {
			continue
		}
		score := s.score(i)
		if member {
			score = -score
		}
		if score > best {
			found, best = i, score
		}
	}
	return found
}
