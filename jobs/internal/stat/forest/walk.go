package forest

import (
	"math"
	"math/bits"
)

// A tally packs what a sample brings to one side of a split, so that one addition
// sums all three fields over a stride of samples:
//
//	| mass, signed: 28 bits | its magnitude: 28 bits | weight: 8 bits |
type tally int64

// tallyBits for each mass leave room for a stride's sum.
const tallyBits = 23

func newTally(mass int32, weight uint8) tally {
	return tally(mass)<<36 | tally(max(mass, -mass))<<8 | tally(weight)
}

func (t tally) mass() int      { return int(t >> 36) }
func (t tally) magnitude() int { return int(t >> 8 & (1<<28 - 1)) }
func (t tally) weight() int    { return int(uint8(t)) }

// A walker finds a node's best split by walking along its candidates' tails. Its
// time depends on the tails and not on the node, so it suits large nodes, and
// sparse data most.
type walker struct {
	*Regulators
	tallies *[walkSamples]tally // by sample; 0 outside the node
	// cost is the time of one candidate, in that of sorting one sample through one level.
	cost int

	total int     // the node's weight
	top   float64 // the best score so far: mass² / (weight × (total − weight))
}

func newWalker(r *Regulators) walker {
	// The first few strides are mostly walked a sample at a time.
	cost := 3*r.tailLength + 8*min(r.tailLength, 4*strideLength) + 30
	if r.samples > walkSamples {
		cost = math.MaxInt32
	}
	return walker{Regulators: r, cost: cost}
}

// suits reports whether walking would search a node of that size sooner than sorting.
func (w *walker) suits(size int) bool { return size*bits.Len(uint(size)) > w.cost }

// search returns the best split among the candidates: the samples whose rank is
// at most cut go low. The first of equals wins.
func (w *walker) search(candidates, drawn []int32, m *masses) (by column, cut int, found bool) {
	if w.tallies == nil {
		w.tallies = new([walkSamples]tally)
	}
	tallies, sums, weights := w.tallies, m.sums[:len(drawn)], m.weights
	for i, s := range drawn {
		tallies[uint16(s)] = newTally(sums[i], weights[s])
	}
	w.total, w.top = m.total, -1
	tails, boundary, high := w.tails(), uint16(0), 0
	for _, c := range candidates {
		for end := range 2 {
			if tail := &tails[c][end]; len(tail.samples) > 0 {
				if last := w.walk(tail); last >= 0 {
					by, boundary, high = w.column(c), tail.samples[last], end
				}
			}
		}
	}
	for _, s := range drawn {
		tallies[uint16(s)] = 0
	}
	if w.top < 0 {
		return column{}, 0, false
	}
	return by, by.rank(int32(boundary)) - high, true // the high tail lies above the cut
}

// sameScore is the factor within which two scores differ only by rounding.
const sameScore = 1 + 1e-12

// walk returns the place in the tail after which a split best beats the top
// score, or -1. It takes single steps only where a stride might hold one.
func (w *walker) walk(t *tail) (last int) {
	last = -1
	tallies, total := w.tallies, w.total
	for at, mass, weight := 0, 0, 0; at < len(t.samples); {
		if len(t.samples)-at >= strideLength {
			if at, mass, weight = w.stride(t, at, mass, weight); at == len(t.samples) {
				break
			}
		}
		breaks := t.breaks[at/strideLength]
		for _, s := range t.samples[at:min(at+strideLength, len(t.samples))] {
			mass, weight = mass+tallies[s].mass(), weight+tallies[s].weight()
			square, balance := float64(mass)*float64(mass), float64(weight*(total-weight))
			if square > w.top*balance && breaks&1 == 1 && balance > 0 {
				w.top, last = square/balance*sameScore, at
			}
			at, breaks = at+1, breaks>>1
		}
	}
	return last
}

// stride passes over whole strides for as long as none can beat the top score. In
// a stride, the mass moves each way by at most the sum of the masses of that sign.
func (w *walker) stride(t *tail, at, mass, weight int) (_, _, _ int) {
	tallies, total := w.tallies, w.total
	eight := func(s *[8]uint16) tally {
		return tallies[s[0]] + tallies[s[1]] + tallies[s[2]] + tallies[s[3]] + tallies[s[4]] + tallies[s[5]] + tallies[s[6]] + tallies[s[7]]
	}
	for ; len(t.samples)-at >= strideLength; at += strideLength {
		s := (*[strideLength]uint16)(t.samples[at:])
		sum := eight((*[8]uint16)(s[:])) + eight((*[8]uint16)(s[8:])) + eight((*[8]uint16)(s[16:])) + eight((*[8]uint16)(s[24:]))
		if t.breaks[uint(at)/strideLength] != 0 {
			ends := 2*mass + sum.mass()
			twiceFarthest := float64(max(ends, -ends) + sum.magnitude())
			least, most := max(weight, 1), min(weight+sum.weight(), total-1)
			if twiceFarthest*twiceFarthest > w.top*float64(4*min(least*(total-least), most*(total-most))) {
				break
			}
		}
		mass, weight = mass+sum.mass(), weight+sum.weight()
	}
	return at, mass, weight
}
