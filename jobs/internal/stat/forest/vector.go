package forest

import (
	"math/bits"
	"unsafe"

	"mirgrid/jobs/internal/simd"
)

//go:generate go run -C gen . -out ../kernels_amd64.s

// maxLanes is the most 32-bit values in a vector.
const maxLanes = 8

// lanes is their number on this processor.
func lanes() int {
	if simd.NEON {
		return 4
	}
	return maxLanes
}

func hasVectors() bool { return simd.AVX2 || simd.NEON }

// laneOffers are the best score in each lane of the vectors, and its place.
type laneOffers struct{ scores, places [maxLanes]int32 }

// bestOffer scores the loaded node, of so many samples and that total weight.
func (s *sorter) bestOffer(h *hand, size, total int) offer {
	if !hasVectors() {
		return s.bestOfferPortable(h, size, total)
	}
	var found laneOffers
	network := s.vectors.network((size + blockRows - 1) / blockRows)
	searchVector(&found, &s.vectors.keys[0], &h.ranks[h.start], &h.ranks[h.next], h.size, &s.rows[0], &s.loads[0], size, s.rankBits, float32(total), network)
	best := offer(noSplit)
	for lane := range lanes() {
		best = max(best, newOffer(found.scores[lane], int(found.places[lane])))
	}
	return best
}

// vectorSpace is the working memory of the sorting kernels.
type vectorSpace struct {
	keys     []uint32  // [place in the node][lane]
	networks [][]int32 // by number of blocks, once needed
	large    []int32   // the latest network too large to be worth keeping
}

const keptNetworks = 128

func newVectorSpace(samples int) vectorSpace {
	return vectorSpace{keys: aligned((samples + blockRows) * maxLanes), networks: make([][]int32, keptNetworks)}
}

// aligned returns n values that start at a cache line.
func aligned(n int) []uint32 {
	const line = 64
	values := make([]uint32, n+line)
	skip := -uintptr(unsafe.Pointer(&values[0])) % line / 4
	return values[skip:][:n]
}

// network returns the pairs of blocks to merge, in turn, to sort them all.
func (v *vectorSpace) network(blocks int) []int32 {
	if blocks >= keptNetworks {
		v.large = mergeExchange(v.large[:0], blocks)
		return v.large
	}
	if v.networks[blocks] == nil {
		v.networks[blocks] = mergeExchange([]int32{}, blocks)
	}
	return v.networks[blocks]
}

// mergeExchange appends the pairs of Batcher's sorting network for n items
// (Knuth's algorithm 5.2.2M).
func mergeExchange(pairs []int32, n int) []int32 {
	top := 1 << bits.Len(uint(n-1)) / 2
	for p := top; p > 0; p /= 2 {
		for q, r, d := top, 0, p; q >= p; q, r, d = q/2, p, q-p {
			for i := range n - d {
				if i&p == r {
					pairs = append(pairs, int32(i), int32(i+d))
				}
			}
		}
	}
	return pairs
}
