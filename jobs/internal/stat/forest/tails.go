package forest

import "slices"

const (
	// walkSamples is the most samples that a tail can number.
	walkSamples = 1 << 16
	// strideLength samples of a tail are summed at a time.
	strideLength = 32
)

// A tail lists a regulator's samples from one end of its range up to, and without,
// its commonest value. A regulator that is mostly zeros has short tails.
type tail struct {
	samples []uint16
	// breaks has a word for each stride, with a bit for each sample that is the last
	// with its value, so that a split may follow it.
	breaks []uint32
}

// allTails returns each regulator's low and high tail.
func (r *Regulators) allTails() [][2]tail {
	all := make([][2]tail, r.count)
	for i := range all {
		all[i] = newTails(r.ranksOf(int32(i)))
	}
	return all
}

// newTails sorts by counting.
func newTails(ranks []uint16) [2]tail {
	next := rankCounts(ranks)
	middle, size := slices.Index(next, slices.Max(next)), 0
	next[middle] = 0
	for rank, count := range next {
		next[rank], size = size, size+count
	}
	samples := make([]uint16, size)
	for s, rank := range ranks {
		if int(rank) != middle {
			samples[next[rank]] = uint16(s)
			next[rank]++
		}
	}
	low, high := samples[:next[middle]], samples[next[middle]:]
	slices.Reverse(high)
	return [2]tail{newTail(low, ranks), newTail(high, ranks)}
}

func newTail(samples, ranks []uint16) tail {
	breaks := make([]uint32, (len(samples)+strideLength-1)/strideLength)
	for at, s := range samples {
		if at+1 == len(samples) || ranks[s] != ranks[samples[at+1]] {
			breaks[at/strideLength] |= 1 << (at % strideLength)
		}
	}
	return tail{samples, breaks}
}
