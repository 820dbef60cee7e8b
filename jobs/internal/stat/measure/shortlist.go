package measure

import (
	"math"
	"math/bits"

	"mirgrid/jobs/internal/simd"
)

// A shortlist has every member that could score as low as its bar, until S is
// smaller than a size. Redundancies only fall, so one pass over S finds them.
type shortlist struct {
	listed   []contender
	bar      float32
	smallest int
	reach    float32 // how far the bar was set above the latest to leave
	passed   []uint32
}

type contender struct {
	place     int32
	relevance float32
}

// listedRemovals is the most that one shortlist serves.
const listedRemovals = 24

// findLowest finds the next to leave, if any. It keeps the shortlist's bar about as far
// ahead as its removals reach.
func (s *selection) findLowest() {
	for low := &s.low; ; s.relist() {
		at, score := mostNegative(low.listed, s.redundancy, 1/float32(s.size))
		switch {
		case score > low.bar:
			low.reach *= 1.1
		case s.size < low.smallest:
			low.bar, low.reach = score, max(0.9*low.reach, 1)
		default:
			if s.leaving = score < 0; s.leaving {
				s.lowest = int(low.listed[at].place)
				low.listed[at].relevance = outside
			}
			return
		}
	}
}

// mostNegative returns the first with the lowest score if that is negative, and else a score of 0.
func mostNegative(listed []contender, redundancy []int32, weight float32) (at int, score float32) {
	// The lower a negative number, the higher its bits, so a maximum finds it without a branch.
	var top uint64
	for i, c := range listed {
		own := simd.Discounted(c.relevance, redundancy[c.place], weight)
		top = max(top, uint64(math.Float32bits(own))<<32|uint64(^uint32(i)))
	}
	return int(^uint32(top)), min(math.Float32frombits(uint32(top>>32)), 0)
}

// relist raises the bar, and lists the members that could then be below it.
func (s *selection) relist() {
	low := &s.low
	low.listed, low.bar, low.smallest = low.listed[:0], low.bar+low.reach, max(s.size-listedRemovals, 1)
	simd.Sift(low.passed, s.members, s.redundancy, 1/float32(low.smallest), low.bar)
	for i, word := range low.passed {
		for ; word != 0; word &= word - 1 {
			place := i*simd.SiftWidth + bits.TrailingZeros32(word)
			low.listed = append(low.listed, contender{int32(place), s.members[place]})
		}
	}
}
