package forest

import (
	"math"
	"math/bits"
)

// This file holds the portable twins of the vector kernels. They give the same bits.

// separatingPortable returns the place in the deal of the first candidate that
// separates drawn[:first] from the rest, or one past the deal if none does.
func (h *hand) separatingPortable(drawn []int32, first int) (candidate, cut int) {
	extent := func(ranks []uint16, samples []int32) (low, high int) {
		low = maxLevels
		for _, s := range samples {
			rank := int(ranks[int(s)*h.stride])
			low, high = min(low, rank), max(high, rank)
		}
		return low, high
	}
	for i := range h.size {
		ranks := h.ranks[h.start+i:]
		low, high := extent(ranks, drawn[:first])
		otherLow, otherHigh := extent(ranks, drawn[first:])
		if above, below := max(low, otherLow), min(high, otherHigh); above > below {
			return i, (above + below) / 2
		}
	}
	return h.size, 0
}

// bucketSpace is the working memory of the portable sort. A bucket holds a sum of
// masses in its high half and a sum of weights in its low half.
type bucketSpace struct {
	members []member
	buckets []int64  // by rank; all 0 between candidates
	filled  []uint64 // a bit for each rank in use
}

// A member is a sample of the node.
type member struct {
	ranks [runLength]uint16 // in the run at hand
	load  int64
}

func newBucketSpace(samples, levels int) bucketSpace {
	return bucketSpace{make([]member, samples), make([]int64, levels), make([]uint64, (levels+63)/64)}
}

// bestOfferPortable sorts by dropping each load into its rank's bucket.
func (s *sorter) bestOfferPortable(h *hand, size, total int) offer {
	members, best := s.buckets.members[:size], offer(noSplit)
	for i := range members {
		sum := int32(s.loads[i]<<s.rankBits) >> (s.rankBits + weightBits)
		members[i].load = int64(sum)<<32 | int64(s.loads[i]&maxWeight)
	}
	for i := range h.size {
		if i%runLength == 0 {
			fetchRun(members, h.ranks[h.start+i:], s.rows)
		}
		s.buckets.fill(members, uint(i))
		best = max(best, s.buckets.drain(i, int32(total)))
	}
	return best
}

// fetchRun has a loop of its own so that its cache misses overlap.
func fetchRun(members []member, ranks []uint16, rows []int) {
	for i, row := range rows[:len(members)] {
		members[i].ranks = [runLength]uint16(ranks[row:])
	}
}

func (b *bucketSpace) fill(members []member, candidate uint) {
	buckets, filled := b.buckets, b.filled
	for i := range members {
		rank := members[i].ranks[candidate%runLength]
		buckets[rank] += members[i].load
		filled[rank/64] |= 1 << (rank % 64)
	}
}

// drain empties the buckets in order, and returns the candidate's best offer.
func (b *bucketSpace) drain(candidate int, total int32) offer {
	buckets, filled, best := b.buckets, b.filled, offer(noSplit)
	var side int64
	for i, word := range filled {
		filled[i] = 0
		for ; word != 0; word &= word - 1 {
			rank := 64*i + bits.TrailingZeros64(word)
			side += buckets[rank]
			buckets[rank] = 0
			if int32(side) == total {
				break
			}
			sum, weight := float32(side>>32), float32(int32(side))
			best = max(best, newOffer(int32(math.Float32bits(sum*sum/(weight*(float32(total)-weight)))), candidate*maxLevels+rank))
		}
	}
	return best
}
