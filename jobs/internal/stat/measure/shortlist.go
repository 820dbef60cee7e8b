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

// findLowest keeps the shortlist's bar about as far ahead as its removals reach.
func (s *selection) findLowest() {
	for low := &s.low; ; s.relist() {
		at, score := lowestOf(low.listed, s.redundancy, 1/float32(s.size))
		switch {
		case score > low.bar:
			low.reach *= 1.1
		case s.size < low.smallest:
			low.bar, low.reach = score, max(0.9*low.reach, 1)
		default:
			s.lowest, s.leaving = int(low.listed[at].place), score < 0
			low.listed = slices.Delete(low.listed, at, at+1)
			return
		}
	}
}

// lowestOf returns the first with the lowest score, which is +Inf if there is none.
func lowestOf(listed []contender, redundancy []int32, weight float32) (at int, score float32) {
	// With its place below a score's bits, a minimum finds both without a branch.
	lowest := int64(ordered(int32(math.Float32bits(outside)))) << 32
	for i, c := range listed {
		own := simd.Discounted(c.relevance, redundancy[c.place], weight)
		lowest = min(lowest, int64(ordered(int32(math.Float32bits(own))))<<32|int64(i))
	}
	return int(int32(lowest)), math.Float32frombits(uint32(ordered(int32(lowest >> 32))))
}

// ordered makes the bits of float32s compare as they do. It is its own inverse.
func ordered(bits int32) int32 { return bits ^ bits>>31&math.MaxInt32 }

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
