package forest

import (
	"math"
	"math/bits"
)

// A key packs all that a split search needs of a sample into 32 bits, so that
// sorting the keys of a candidate lines up the sums to be scanned:
//
//	| rank | weight × (response − mean), signed | weight |
//
// The last two fields are the sample's load, the same for every candidate.
const (
	weightBits = 3
	maxWeight  = 1<<weightBits - 1
	padding    = math.MaxUint32 // a load that makes its key sort last
	noSplit    = -1             // the score of a candidate that is constant in the node
)

// blockRows is the number of keys that the vector kernels sort in registers.
const blockRows = 8

// A sorter finds a node's best split by sorting its samples by each candidate.
type sorter struct {
	rankBits int
	// By place in the node, padded to whole blocks: a sample's load, and where its
	// row of the deck starts.
	loads []uint32
	rows  []int

	vectors vectorSpace
	buckets bucketSpace
}

func newSorter(samples int) *sorter {
	levels := min(samples, maxLevels)
	return &sorter{
		rankBits: bits.Len(uint(levels - 1)),
		loads:    make([]uint32, samples+blockRows),
		rows:     make([]int, samples+blockRows),
		vectors:  newVectorSpace(samples),
		buckets:  newBucketSpace(samples, levels),
	}
}

// massLimit is the largest mass that a key can hold, with room for rounding.
func (s *sorter) massLimit() int { return 1<<(31-s.rankBits-weightBits) - 2 }

// search returns the best split among the candidates dealt: the samples whose
// rank is at most cut go low. The first of equals wins.
func (s *sorter) search(h *hand, drawn []int32, loads []load, total int) (by column, cut int, found bool) {
	mask, stride := uint32(math.MaxUint32)>>s.rankBits, h.stride
	packed, rows, loads := s.loads[:len(drawn)], s.rows[:len(drawn)], loads[:len(drawn)]
	for i, sample := range drawn {
		packed[i], rows[i] = uint32(loads[i].mass<<weightBits|loads[i].weight)&mask, int(sample)*stride
	}
	*(*[blockRows]uint32)(s.loads[len(drawn):]) = [...]uint32{padding, padding, padding, padding, padding, padding, padding, padding}
	best := s.bestOffer(h, len(drawn), total)
	if best < 0 {
		return column{}, 0, false
	}
	return h.candidate(best.place() / maxLevels), best.place() % maxLevels, true
}

// An offer is a split's score, as the bits of a float32, and its place: candidate
// × maxLevels + cut. The greatest of several offers is the first of the best.
type offer int64

func newOffer(score int32, place int) offer { return offer(score)<<32 | offer(^uint32(place)) }

func (o offer) place() int { return int(^uint32(o)) }
