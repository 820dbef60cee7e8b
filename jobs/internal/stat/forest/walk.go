package forest

import "slices"

// tails lists a regulator's samples from the low and from the high end of its
// range up to, and without, its commonest value. A regulator that is mostly
// zeros has short tails.
type tails [2][]step

// A step is a sample in a tail, shifted left by one bit. The lowest bit is set
// if the next sample has the same value, so that no split can come between them.
type step uint32

func (s step) sample() int32 { return int32(s >> 1) }
func (s step) tied() bool    { return s&1 != 0 }

func (r *Regulators) allTails() []tails {
	all := make([]tails, r.count)
	for i := range all {
		all[i] = newTails(r.ranksOf(int32(i)))
	}
	return all
}

func newTails(ranks []uint16) tails {
	middle, ties := commonest(ranks)
	steps, low := make([]step, 0, len(ranks)-ties), 0
	for s, rank := range ranks {
		if rank != middle {
			steps = append(steps, step(s)<<1)
		}
		if rank < middle {
			low++
		}
	}
	slices.SortStableFunc(steps, func(a, b step) int { return int(ranks[a.sample()]) - int(ranks[b.sample()]) })
	slices.Reverse(steps[low:])
	for k := 1; k < len(steps); k++ {
		if ranks[steps[k].sample()] == ranks[steps[k-1].sample()] {
			steps[k-1] |= 1
		}
	}
	return tails{steps[:low], steps[low:]}
}

// A mass is what a sample, or a set of samples, brings to one side of a split.
type mass struct {
	weight float64 // copies in the bootstrap sample; 0 outside the node
	sum    float64 // Σ weight × (response − the node's mean)
}

func (side mass) plus(m mass) mass { return mass{side.weight + m.weight, side.sum + m.sum} }

// score is a split's reduction in the sum of squares divided by the node's total
// weight. Either side gives the same score, as their sums cancel.
func (side mass) score(total float64) float64 {
	return side.sum * side.sum / (side.weight * (total - side.weight))
}

// sameScore is the factor within which two scores differ only by rounding.
const sameScore = 1 + 1e-12

// walk finds the best split among the candidates by walking along their tails.
// The first of equals wins. Its time depends on the tails and not on the node,
// so it suits large nodes of sparse data. masses is indexed by sample.
func (r *Regulators) walk(candidates []int32, masses []mass, total float64) (by column, cut uint16, found bool) {
	top, tails := -1.0, r.tails()
	for _, c := range candidates {
		for end, tail := range &tails[c] {
			var side mass
			for _, s := range tail {
				side = side.plus(masses[s.sample()])
				balance := side.weight * (total - side.weight)
				if side.sum*side.sum > top*balance && balance > 0 && !s.tied() {
					top, by = side.score(total)*sameScore, column{c, 1, r.ranksOf(c)}
					cut = by.rank(s.sample()) - uint16(end) // the high tail goes right
				}
			}
		}
	}
	return by, cut, top >= 0
}
