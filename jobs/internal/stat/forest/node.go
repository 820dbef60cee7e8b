package forest

import (
	"math"
	"math/bits"
	"slices"
)

// A node holds distinct samples. One that the bootstrap drew several times counts
// as one, with a weight. Those that it left undrawn have no say in the splits, but
// follow them and count in the importances.
type node struct {
	drawn   span // in order of response, rising or falling
	undrawn span
	sum     int64 // of the levels of both
}

// A span is a stretch of a shelf.
type span struct{ start, size int32 }

func (s span) cut(at int) (first, second span) {
	return span{s.start, int32(at)}, span{s.start + int32(at), s.size - int32(at)}
}

// gain is the fall in the sum of squares when a node is split in these two.
func gain(first, second node) float64 {
	a, b := float64(first.drawn.size+first.undrawn.size), float64(second.drawn.size+second.undrawn.size)
	excess := float64(float64(first.sum)*b) - float64(float64(second.sum)*a)
	return excess * excess / (a * b * (a + b))
}

// A column is one regulator's ranks, within a matrix of them. It is kept small
// enough for the compiler to hold it in registers.
type column struct {
	regulator, stride int32
	first             []uint16 // the matrix from the column's first cell on
}

func (c column) rank(sample int32) int { return int(c.first[int(sample)*int(c.stride)]) }

// A shelf holds the samples of a tree's nodes. It has two halves, and a span is
// divided into the same stretch of the other half.
type shelf struct {
	samples []int32
	half    int32    // a power of two
	ranks   []uint16 // by place in the latest span looked up
	// levels are the responses in fixed point, by sample, so that their sums are exact.
	levels []int64
	total  int64
}

func newShelf(response []float64) shelf {
	countBits := bits.Len(uint(len(response)))
	s := shelf{samples: make([]int32, 2<<countBits), half: 1 << countBits}
	s.ranks, s.levels = make([]uint16, len(response)), make([]int64, len(response))
	lowest := slices.Min(response)
	scale := math.Ldexp(1, 62-countBits) / max(slices.Max(response)-lowest, negligible)
	for i, y := range response {
		s.levels[i] = int64((y - lowest) * scale)
		s.total += s.levels[i]
	}
	return s
}

func (s *shelf) list(of span) []int32 { return s.samples[of.start : of.start+of.size] }

// ranksIn looks up the ranks of a span's samples. In a loop of their own, the cache misses overlap.
func (s *shelf) ranksIn(of span, by column) []uint16 {
	samples := s.list(of)
	ranks := s.ranks[:len(samples)]
	for i, sample := range samples {
		ranks[i] = uint16(by.rank(sample))
	}
	return ranks
}

// divide parts the samples whose rank is at most cut from the others. They come
// first, unless falling is all ones. The second part is in reverse order. No branch
// depends on the data, as none could be predicted.
func (s *shelf) divide(whole span, ranks []uint16, cut, falling int) (first, second span, firstSum int64) {
	from := s.list(whole)[:len(ranks)]
	whole.start ^= s.half
	to, levels, front := s.list(whole), s.levels, 0
	for i, sample := range from {
		behind := below(cut, int(ranks[i])) ^ falling
		to[front], to[len(to)-1-(i-front)] = sample, sample
		front += 1 + behind
		firstSum += levels[sample] &^ int64(behind)
	}
	first, second = whole.cut(front)
	return first, second, firstSum
}

// below is all ones, or -1, if a < b, and otherwise 0.
func below(a, b int) int { return (a - b) >> (bits.UintSize - 1) }

// halfway moves a cut to the middle of the gap that it lies in among the ranks.
func halfway(ranks []uint16, cut int) int {
	// Counted upwards from the cut and around, the lowest rank above it is the
	// nearest, and the highest below it the farthest.
	nearest, farthest := math.MaxUint16, 0
	for _, rank := range ranks {
		beyond := int(rank - uint16(cut+1))
		nearest, farthest = min(nearest, beyond), max(farthest, beyond)
	}
	return cut + 1 + (nearest+farthest-maxLevels)>>1
}
