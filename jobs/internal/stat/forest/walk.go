package forest

import (
	"math/bits"
	"slices"
)

// walkLimit bounds any sum of a node's masses, which a float32 then holds exactly.
// Rounding may add 1 for each sample.
const walkLimit = 1<<24 - walkSamples

// A tally packs what a sample brings to one side of a split, so that one addition
// sums all three fields over a stride of samples:
//
//	| mass, signed: 28 bits | its magnitude: 28 bits | weight: 8 bits |
type tally int64

// strideLength samples of a tail are summed at a time.
const strideLength = 32

func newTally(l load) tally {
	return tally(l.mass)<<36 | tally(max(l.mass, -l.mass))<<8 | tally(l.weight)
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
	// cost is the time of one candidate in a full batch, in that of sorting one sample through one level.
	cost int

	total int     // the node's weight
	top   float64 // the best score so far: mass² / (weight × (total − weight))
}

func newWalker(r *Regulators) *walker {
	// After the sieve, the best candidate is walked alone, which is seven times as slow.
	return &walker{Regulators: r, cost: 120 + 4*(r.tailLength+7*r.tailLength/candidatesAmong(r.count))/3}
}

// suits reports whether walking would search a node of that size sooner than sorting.
func (w *walker) suits(size int) bool {
	return size*bits.Len(uint(size)) > w.cost && w.samples <= walkSamples
}

// search returns the best split among the candidates, if one scores above least: the
// samples whose rank is at most cut go low. The first of equals wins.
func (w *walker) search(candidates []int32, least float64, drawn []int32, loads []load, total int) (by column, cut int, found bool) {
	if w.tallies == nil {
		w.tallies = new([walkSamples]tally)
	}
	tallies, loads := w.tallies, loads[:len(drawn)]
	for i, s := range drawn {
		tallies[uint16(s)] = newTally(loads[i])
	}
	w.total, w.top = total, least
	tails, boundary, high := w.tails(), uint16(0), 0
	for _, c := range candidates {
		for end, t := range tails.of(c) {
			samples := tails.samples[t.start:t.end]
			if last := w.walk(samples, tails.tied[t.start:t.end]); last >= 0 {
				by, boundary, high, found = w.column(c), samples[last], end, true
			}
		}
	}
	for _, s := range drawn {
		tallies[uint16(s)] = 0
	}
	if found {
		cut = by.rank(int32(boundary)) - high // the high tail lies above the cut
	}
	return by, cut, found
}

// sameScore is the factor within which two scores differ only by rounding.
const sameScore = 1 + 1e-12

// walk returns the place in a tail after which a split best beats the top
// score, or -1. It takes single steps only where a stride might hold one.
func (w *walker) walk(samples []uint16, tied []bool) (last int) {
	last = -1
	for at, mass, weight := 0, 0, 0; at < len(samples); at += strideLength {
		at, mass, weight = w.stride(samples, tied, at, mass, weight)
		var best int
		if best, mass, weight = w.step(samples[at:min(at+strideLength, len(samples))], tied[at:], mass, weight); best >= 0 {
			last = at + best
		}
	}
	return last
}

// step is walk, a sample at a time, from a split with that mass and weight.
func (w *walker) step(samples []uint16, tied []bool, mass, weight int) (last, _, _ int) {
	tallies, total, top, last := w.tallies[:], w.total, w.top, -1
	for at, s := range samples {
		mass, weight = mass+tallies[s].mass(), weight+tallies[s].weight()
		square, balance := float64(mass*mass), float64(weight*(total-weight))
		if square > top*balance && !tied[at] && balance > 0 {
			top, last = square/balance*sameScore, at
		}
	}
	w.top = top
	return last, mass, weight
}

var allTied = [strideLength]bool(slices.Repeat([]bool{true}, strideLength))

// stride passes over whole strides for as long as none can beat the top score. In
// a stride, the mass moves each way by at most the sum of the masses of that sign.
func (w *walker) stride(samples []uint16, tied []bool, at, mass, weight int) (_, _, _ int) {
	tallies, total := w.tallies, w.total
	eight := func(s *[8]uint16) tally {
		return tallies[s[0]] + tallies[s[1]] + tallies[s[2]] + tallies[s[3]] + tallies[s[4]] + tallies[s[5]] + tallies[s[6]] + tallies[s[7]]
	}
	for ; len(samples)-at >= strideLength; at += strideLength {
		s := (*[strideLength]uint16)(samples[at:])
		sum := eight((*[8]uint16)(s[:])) + eight((*[8]uint16)(s[8:])) + eight((*[8]uint16)(s[16:])) + eight((*[8]uint16)(s[24:]))
		ends := 2*mass + sum.mass()
		twiceFarthest := float64(max(ends, -ends) + sum.magnitude())
		least, most := max(weight, 1), min(weight+sum.weight(), total-1)
		if twiceFarthest*twiceFarthest > w.top*float64(4*min(least*(total-least), most*(total-most))) && [strideLength]bool(tied[at:]) != allTied {
			break
		}
		mass, weight = mass+sum.mass(), weight+sum.weight()
	}
	return at, mass, weight
}
