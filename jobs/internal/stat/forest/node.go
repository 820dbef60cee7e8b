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
	drawn   span // in order of level, rising or falling
	undrawn span
	totals
}

// totals are sums over samples.
type totals struct {
	weight, mass int64 // mass is Σ weight × level
	sum          int64 // is Σ level, the undrawn's too
}

func (t totals) less(part totals) totals {
	return totals{t.weight - part.weight, t.mass - part.mass, t.sum - part.sum}
}

// A span is a stretch of a shelf.
type span struct{ start, size int32 }

func (s span) cut(at int) (first, second span) {
	return span{s.start, int32(at)}, span{s.start + int32(at), s.size - int32(at)}
}

// gain is the fall in the sum of squares when so many samples, with that sum, are split off.
func (n *node) gain(size int32, sum int64) float64 {
	a, b := float64(size), float64(n.drawn.size+n.undrawn.size-size)
	excess := float64(float64(sum)*b) - float64(float64(n.sum-sum)*a)
	return excess * excess / (a * b * (a + b))
}

// A column is one regulator's ranks, within a matrix of them. It is kept small
// enough for the compiler to hold it in registers.
type column struct {
	regulator, stride int32
	first             []uint16 // the matrix from the column's first cell on
}

func (c column) rank(sample int32) int { return int(c.first[int(sample)*int(c.stride)]) }

// A response is one sample's. Its level is the target's value in fixed point, so that sums are exact.
type response struct{ level, weight int64 }

// A shelf holds the samples of a tree's nodes. It has two halves, and a span is
// divided into the same stretch of the other half.
type shelf struct {
	samples   []int32
	half      int32      // a power of two
	responses []response // by sample
	top       int64      // the highest level; the lowest is 0
}

func newShelf(values []float64) shelf {
	const leastRange = 1e-150 // a smaller range has no variance that a float64 can hold
	countBits := bits.Len(uint(len(values)))
	s := shelf{samples: make([]int32, 2<<countBits), half: 1 << countBits, responses: make([]response, len(values))}
	lowest := slices.Min(values)
	scale := math.Ldexp(1, 62-countBits) / max(slices.Max(values)-lowest, leastRange)
	for i, y := range values {
		s.responses[i].level = int64((y - lowest) * scale)
		s.top = max(s.top, s.responses[i].level)
	}
	return s
}

func (s *shelf) list(of span) []int32 { return s.samples[of.start : of.start+of.size] }

// other returns the span into which one is divided.
func (s *shelf) other(of span) span { return span{of.start ^ s.half, of.size} }

func (s *shelf) total(samples []int32) (t totals) {
	responses := s.responses
	for _, sample := range samples {
		r := responses[sample]
		t = totals{t.weight + r.weight, t.mass + r.weight*r.level, t.sum + r.level}
	}
	return t
}

// The loops below have no branch that depends on the data, as none could be predicted.
// Each has a function to itself, so that its values stay in registers.

// divide puts first the samples whose rank is at most cut, and the others in reverse
// order. It returns the number of the first, and the middle of the gap between the two.
//
//go:noinline
func divide(to, from []int32, by column, cut int) (low, halfway int) {
	// Counted upwards from the cut and around, the lowest rank above it is the
	// nearest, and the highest below it the farthest.
	high, nearest, farthest := len(to)-1, uint(math.MaxUint), uint(0)
	for _, sample := range from {
		beyond := by.rank(sample) - (cut + 1)
		to[low], to[high] = sample, sample
		low, high = low-below(beyond, 0), high-1-below(beyond, 0)
		nearest, farthest = min(nearest, uint(beyond)), max(farthest, uint(beyond))
	}
	return low, cut + 1 + int(nearest+farthest)>>1
}

// follow is divide for the undrawn. It returns the number and the sum of the low ones.
//
//go:noinline
func (s *shelf) follow(whole span, by column, cut int) (low int, sum int64) {
	to, responses := s.list(s.other(whole)), s.responses
	high := len(to) - 1
	for _, sample := range s.list(whole) {
		isLow := below(by.rank(sample), cut+1)
		to[low], to[high] = sample, sample
		low, high, sum = low-isLow, high-1-isLow, sum+responses[sample].level&int64(isLow)
	}
	return low, sum
}

// below is all ones, or -1, if a < b, and otherwise 0.
func below(a, b int) int { return (a - b) >> (bits.UintSize - 1) }
