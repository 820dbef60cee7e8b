package forest

import "slices"

// walkSamples is the most samples that a tail can number.
const walkSamples = 1 << 16

// tails list each regulator's samples from both ends of its range up to, and without,
// its commonest value. A regulator that is mostly zeros has short tails.
type tails struct {
	samples []uint16
	tied    []bool // whether the next sample has the same value, so that no split may part them
	starts  []int  // of each regulator's low tail, then of its high tail; the last is the end
}

// A tail is a stretch of the tails.
type tail struct{ start, end int }

// of returns a regulator's low and high tail.
func (t *tails) of(regulator int32) [2]tail {
	starts := (*[3]int)(t.starts[2*int(regulator):])
	return [2]tail{{starts[0], starts[1]}, {starts[1], starts[2]}}
}

func (r *Regulators) allTails() *tails {
	size := (r.tailLength + 1) * r.count
	t := &tails{make([]uint16, 0, size), make([]bool, 0, size), []int{0}}
	for i := range r.count {
		ranks := r.ranksOf(int32(i))
		for _, samples := range sortedTails(ranks) {
			for at, s := range samples {
				t.tied = append(t.tied, at+1 < len(samples) && ranks[s] == ranks[samples[at+1]])
			}
			t.samples = append(t.samples, samples...)
			t.starts = append(t.starts, len(t.samples))
		}
	}
	return t
}

// sortedTails sorts by counting.
func sortedTails(ranks []uint16) [2][]uint16 {
	next := rankCounts(ranks)
	middle, size := slices.Index(next, slices.Max(next)), 0
	next[middle] = 0
	for rank, count := range next {
		next[rank], size = size, size+count
	}
	samples := make([]uint16, size)
	for s, rank := range ranks {
		if int(rank) != middle {
			samples[next[rank]] = uint16(s)
			next[rank]++
		}
	}
	low, high := samples[:next[middle]], samples[next[middle]:]
	slices.Reverse(high)
	return [2][]uint16{low, high}
}
