package measure

import (
	"math"
	"math/bits"
	"slices"

	"mirgrid/jobs/internal/simd"
)

// A shortlist has every member that could score as low as its bar, until S is
// smaller than a size. Redundancies only fall, so one pass over S finds them.
type shortlist struct {
	listed   []uint32
	bar      float32
	smallest int
	reach    float32 // how far the bar was set above the latest to leave
	passed   []uint32
}

// listedRemovals is the most that one shortlist serves.
const listedRemovals = 24

// findLowest finds the next to leave, if any. It keeps the shortlist's bar about as far
// ahead as its removals reach.
func (s *selection) findLowest() {
	for low := &s.low; ; s.relist() {
		place, score := s.lowestMember()
		switch {
		case score > low.bar:
			low.reach *= 1.1
		case s.size < low.smallest:
			low.bar, low.reach = score, max(0.9*low.reach, 1)
		default:
			s.lowest, s.leaving = place, score < 0
			return
		}
	}
}

// lowestMember returns the first listed member with the lowest score if that is negative,
// and else a score of 0.
func (s *selection) lowestMember() (place int, score float32) {
	low, members, redundancy, weight := &s.low, s.members, s.redundancy[:len(s.members)], 1/float32(s.size)
	// A study table's ties crowd the list, and the vectors then search all of S sooner.
	if crowd := len(members) / 8; len(low.listed) > crowd {
		if score = simd.Sift(low.passed, members, redundancy, weight, -outside); score == 0 {
			return 0, 0
		}
		simd.Sift(low.passed, members, redundancy, weight, score)
		word := slices.IndexFunc(low.passed, func(word uint32) bool { return word != 0 })
		return word*simd.SiftWidth + bits.TrailingZeros32(low.passed[word]), score
	}
	// The lower a negative number, the higher its bits, so a maximum finds it without a branch.
	top := uint64(math.MaxUint32)
	for _, i := range low.listed {
		top = max(top, uint64(math.Float32bits(simd.Discounted(members[i], redundancy[i], weight)))<<32|uint64(^i))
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
			low.listed = append(low.listed, uint32(i*simd.SiftWidth+bits.TrailingZeros32(word)))
		}
	}
}
