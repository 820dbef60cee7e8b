package forest

import (
	"math/bits"
	"unsafe"

	"mirgrid/jobs/internal/simd"
)

//go:generate go run -C gen . -out ../kernels_amd64.s -stubs ../kernels_amd64.go -pkg forest

// lanes is the number of 32-bit values in a vector, or 0 for the portable code.
var lanes = widestLanes()

func widestLanes() int {
	switch {
	case simd.AVX512:
		return 16
	case simd.AVX2:
		return 8
	}
	return 0
}

func firstSeparating(ranks []uint16, stride int, node []int32, left int) int {
	if lanes == 0 {
		return firstSeparatingGo(ranks, stride, node, left)
	}
	return bits.TrailingZeros32(separatingAVX2(&ranks[0], stride, &node[0], left, len(node))) / 2
}

// vectorSpace is the working memory of the sorting kernels.
type vectorSpace struct {
	keys     []uint32  // [place in the node][lane]
	networks [][]int32 // by number of blocks, once needed
	large    []int32   // the latest network too large to be worth keeping
}

const keptNetworks = 64

func newVectorSpace(samples int) vectorSpace {
	return vectorSpace{keys: aligned((samples + blockRows) * lanes), networks: make([][]int32, keptNetworks)}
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

func (s *sorter) scoreCandidates(d *deck, node []int32, total int) {
	if lanes == 0 {
		s.scoreCandidatesGo(d, node, total)
		return
	}
	blocks := (len(node) + blockRows - 1) / blockRows
	keys, network := &s.vectors.keys[0], s.vectors.network(blocks)
	for i := 0; i < d.candidates; i += lanes {
		ranks, next := &d.ranks[d.place(i)], &d.ranks[d.upcoming]
		if i+lanes < d.candidates {
			next = &d.ranks[d.place(i+lanes)]
		}
		if lanes == 16 {
			sortKeysAVX512(keys, ranks, next, d.stride, &node[0], &s.loads[0], blocks, s.rankBits, network)
			scanKeysAVX512(keys, len(node), s.rankBits, float32(total), &s.scores[i], &s.cuts[i])
		} else {
			sortKeysAVX2(keys, ranks, next, d.stride, &node[0], &s.loads[0], blocks, s.rankBits, network)
			scanKeysAVX2(keys, len(node), s.rankBits, float32(total), &s.scores[i], &s.cuts[i])
		}
	}
}
