package measure

import (
	"context"
	"math"
	"slices"

	"mirgrid/jobs/internal/simd"
)

// selection is mrnetb's set S of one target.
type selection struct {
	*MRNETB
	self, size int
	// lowest is the target itself at first, and then the lowest member.
	lowest    int
	leaving   bool // whether it is to leave
	relevance []int32
	// redundancy_i is Σ_{j∈S} MI(i,j), for outsiders too.
	redundancy []int32
	// members holds the relevance of S, and +Inf elsewhere, for the kernel.
	members []float32
	low     shortlist
}

var outside = float32(math.Inf(1))

func (m *MRNETB) newSelection(nats []float64, self int) *selection {
	s := &selection{
		MRNETB: m, self: self, size: len(nats), relevance: make([]int32, len(nats)),
		redundancy: slices.Clone(m.totals), members: slices.Repeat([]float32{outside}, len(m.totals)),
	}
	for i := range nats {
		s.relevance[i] = int32(nats[i] * m.unitsPerNat())
		s.members[i] = float32(s.relevance[i])
	}
	s.lowest, _ = s.extremes()
	level := float32(s.score(s.lowest))
	s.low = shortlist{
		bar: level, reach: 1 + max(level, -level)*listedRemovals/float32(s.size),
		smallest: s.size, passed: make([]uint32, len(m.totals)/simd.SiftWidth),
	}
	if s.leaving = level < 0 || self >= 0; self >= 0 {
		s.lowest = self
	}
	return s
}

func (s *selection) score(i int) float64 {
	return float64(s.relevance[i]) - float64(s.redundancy[i])/float64(s.size)
}

func (s *selection) writeScores(scores []float64) {
	for i := range s.relevance {
		if s.members[i] != outside {
			scores[i] = max(s.score(i), 0) / s.unitsPerNat()
		}
	}
}

// eliminate removes each selection's lowest member while its score is negative.
// The time goes on reading rows from memory, so several selections take turns, and
// the rows of the others arrive while one works.
func eliminate(ctx context.Context, queue []*selection) {
	for len(queue) > 0 && ctx.Err() == nil {
		s, turns := queue[0], queue[:min(simd.Coming+1, len(queue))]
		if !s.leaving {
			queue = queue[1:]
			continue
		}
		s.members[s.lowest] = outside
		if s.size--; s.size == 0 {
			queue = queue[1:]
			continue
		}
		var coming [simd.Coming][]simd.Short
		for i := range coming {
			coming[i] = s.information[turns[min(i+1, len(turns)-1)].lowest]
		}
		simd.SubtractShorts(s.redundancy, s.information[s.lowest], s.bits, &coming)
		s.findLowest()
		turns[copy(turns, turns[1:])] = s
	}
}

// swap trades the lowest member for the best outsider while that one scores
// higher. Each trade raises Σ_S MI(i,t) − Σ_{i<j∈S} MI(i,j)/|S|, so it ends.
func (s *selection) swap(ctx context.Context) {
	for s.size > 0 && ctx.Err() == nil {
		out, in := s.extremes()
		if s.members[in] != outside || s.score(in) <= s.score(out) {
			return
		}
		s.members[out], s.members[in] = outside, float32(s.relevance[in])
		entering, redundancy := s.information[in], s.redundancy
		for i, leaving := range s.information[out] {
			redundancy[i] += entering[i].Fixed(s.bits) - leaving.Fixed(s.bits)
		}
	}
}

// extremes returns the lowest member, and the highest outsider if there is one.
func (s *selection) extremes() (lowest, highest int) {
	low, high := int64(math.MaxInt64), int64(math.MinInt64)
	for i, relevance := range s.relevance {
		key := int64(relevance)*int64(s.size) - int64(s.redundancy[i]) // the score × size
		if s.members[i] == outside {
			key += 1 << 62 // above every member
		}
		if key < low && i != s.self {
			lowest, low = i, key
		}
		if key > high && i != s.self {
			highest, high = i, key
		}
	}
	return lowest, highest
}
