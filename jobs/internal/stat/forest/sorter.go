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
	loads    []uint32 // by place in the node, padded to whole blocks

	// By candidate: the best score, as the bits of a float32, and the lowest
	// rank at which it is reached.
	scores, cuts []int32

	vectors vectorSpace
	buckets bucketSpace
}

func newSorter(samples, candidates int) sorter {
	levels := min(samples, maxLevels)
	return sorter{
		rankBits: bits.Len(uint(levels - 1)),
		loads:    make([]uint32, samples+blockRows),
		scores:   make([]int32, candidates+runLength),
		cuts:     make([]int32, candidates+runLength),
		vectors:  newVectorSpace(samples),
		buckets:  newBucketSpace(samples, levels),
	}
}

// load packs the node's samples. Responses are scaled to the node's own range,
// so an outlier elsewhere costs no precision. It is their running sum that is
// rounded: the loads then add up to exactly 0, and candidates that divide the
// node alike score exactly alike, whichever side they put first.
func (s *sorter) load(node []int32, response []float64, weights []uint8, whole summary) {
	reach := max(whole.mean-response[node[0]], response[node[len(node)-1]]-whole.mean)
	limit := 1<<(31-s.rankBits-weightBits) - 2
	scale := float64(limit) / (reach * whole.heaviest)
	mask := uint32(math.MaxUint32) >> s.rankBits

	running := 1<<32 + 0.5 // positive throughout, so that truncating it rounds
	previous := int64(running)
	loads := s.loads[:len(node)]
	for i, sample := range node {
		weight := weights[sample]
		running += float64(weight) * (response[sample] - whole.mean) * scale
		loads[i] = uint32(int64(running)-previous)<<weightBits&mask | uint32(weight)
		previous = int64(running)
	}
	for i := range blockRows {
		s.loads[len(node)+i] = padding
	}
}

// search returns the best split of the loaded node among the candidates dealt.
// The first of equals wins.
func (s *sorter) search(d *deck, node []int32, whole summary) (by column, cut uint16, found bool) {
	s.scoreCandidates(d, node, int(whole.weight))
	best := int64(noSplit)
	for i, score := range s.scores[:d.candidates] {
		best = max(best, placed(score, i))
	}
	winner := placeOf(best)
	return d.candidate(winner), uint16(s.cuts[winner]), best >= 0
}

// placed joins a score and its place, so that the maximum of several, which
// takes no branch, is the first of the best.
func placed(score int32, place int) int64 { return int64(score)<<32 | int64(^uint32(place)) }

func placeOf(placed int64) int { return int(^uint32(placed)) }
