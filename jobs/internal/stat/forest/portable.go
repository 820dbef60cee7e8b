package forest

import (
	"math"
	"math/bits"
)

// This file holds the portable twins of the vector kernels. They give the same bits.

// firstSeparatingGo returns the first of the runLength columns that separates
// node[:left] from node[left:], or runLength if none does.
func firstSeparatingGo(ranks []uint16, stride int, node []int32, left int) int {
	span := func(lane int, samples []int32) (low, high int) {
		low = maxLevels
		for _, s := range samples {
			rank := int(ranks[int(s)*stride+lane])
			low, high = min(low, rank), max(high, rank)
		}
		return low, high
	}
	for lane := range runLength {
		leftLow, leftHigh := span(lane, node[:left])
		rightLow, rightHigh := span(lane, node[left:])
		if max(leftLow, rightLow) > min(leftHigh, rightHigh) {
			return lane
		}
	}
	return runLength
}

// bucketSpace is the working memory of the portable sort. A tally holds a sum of
// responses in its high half and a sum of weights in its low half.
type bucketSpace struct {
	members []member
	tallies []int64  // by rank; all 0 between candidates
	filled  []uint64 // a bit for each rank in use
}

// A member is a sample of the node.
type member struct {
	ranks [runLength]uint16 // in the run at hand
	tally int64
}

func newBucketSpace(samples, levels int) bucketSpace {
	return bucketSpace{make([]member, samples), make([]int64, levels), make([]uint64, (levels+63)/64)}
}

// scoreCandidatesGo sorts by dropping each load into its rank's bucket.
func (s *sorter) scoreCandidatesGo(d *deck, node []int32, total int) {
	members := s.buckets.members[:len(node)]
	for i := range members {
		sum := int32(s.loads[i]<<s.rankBits) >> (s.rankBits + weightBits)
		members[i].tally = int64(sum)<<32 | int64(s.loads[i]&maxWeight)
	}
	for i := range d.candidates {
		if i%runLength == 0 {
			fetchRun(members, d.ranks[d.place(i):], d.stride, node)
		}
		s.buckets.fill(members, uint(i))
		s.scores[i], s.cuts[i] = s.buckets.drain(int32(total))
	}
}

// fetchRun has a loop of its own so that its cache misses overlap.
func fetchRun(members []member, ranks []uint16, stride int, node []int32) {
	for i, sample := range node {
		members[i].ranks = [runLength]uint16(ranks[int(sample)*stride:])
	}
}

func (b *bucketSpace) fill(members []member, candidate uint) {
	tallies, filled := b.tallies, b.filled
	for i := range members {
		rank := members[i].ranks[candidate%runLength]
		tallies[rank] += members[i].tally
		filled[rank/64] |= 1 << (rank % 64)
	}
}

// drain empties the buckets in order, and returns the best score and the rank
// at which it is first reached.
func (b *bucketSpace) drain(total int32) (score, cut int32) {
	tallies, filled, best := b.tallies, b.filled, int64(noSplit)
	var side int64
	for i, word := range filled {
		filled[i] = 0
		for ; word != 0; word &= word - 1 {
			rank := 64*i + bits.TrailingZeros64(word)
			side += tallies[rank]
			tallies[rank] = 0
			if int32(side) == total {
				break
			}
			sum, weight := float32(side>>32), float32(int32(side))
			best = max(best, placed(int32(math.Float32bits(sum*sum/(weight*(float32(total)-weight)))), rank))
		}
	}
	return int32(best >> 32), int32(placeOf(best))
}
