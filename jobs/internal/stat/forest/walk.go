package forest

import (
	"math/bits"
	"unsafe"
)

// walkLimit bounds any sum of a node's masses, which a float32 then holds exactly.
// Rounding may add 1 for each sample.
const walkLimit = 1<<24 - walkSamples

// A tally is what one sample brings to the nodes of eight targets, or 0 to those that
// it is not in. It fills a cache line.
type tally struct{ masses, weights [maxLanes]float32 }

// tallies are one sample's, for a batch.
type tallies [Batch / maxLanes]tally

// A walker finds the best splits of a batch's large nodes by walking along their
// candidates' tails. Its time depends on the tails and not on the nodes, so it suits
// large nodes, and sparse data most.
type walker struct {
	*Regulators
	table []tallies // by sample
	// cost is the time of one candidate, in that of sorting one sample through one level.
	cost int

	drawn  [Batch][]int32 // each lane's node
	totals [Batch]float32 // and its weight
	sieve  sieve
}

func newWalker(r *Regulators) *walker {
	cells := aligned(r.samples * int(unsafe.Sizeof(tallies{})) / 4)
	w := &walker{Regulators: r, table: unsafe.Slice((*tallies)(unsafe.Pointer(&cells[0])), r.samples)}
	candidates := candidatesAmong(r.count)
	w.sieve = sieve{make([][Batch]uint32, candidates), make([][2]tail, candidates)}
	// The best candidate is walked a second time, alone, which is seven times as slow.
	w.cost = 30 + 4*(r.tailLength+7*r.tailLength/candidates)/3
	return w
}

// suits reports whether walking would search a node of that size sooner than sorting.
func (w *walker) suits(size int) bool {
	return size*bits.Len(uint(size)) > w.cost && w.samples <= walkSamples
}

// enter gives a lane its node.
func (w *walker) enter(lane int, drawn []int32, m *masses) {
	table, sums, weights := w.table, m.sums[:len(drawn)], m.weights
	half, at := uint(lane)%Batch/maxLanes, uint(lane)%maxLanes
	for i, s := range drawn {
		t := &table[s][half]
		t.masses[at], t.weights[at] = float32(sums[i]), float32(weights[s])
	}
	w.drawn[lane], w.totals[lane] = drawn, float32(m.total)
}

// search returns the best split of a lane's node, which then leaves: the samples
// whose rank is at most cut go low. Of equals, the next after candidates[after] wins.
func (w *walker) search(lane int, candidates []int32, after int) (by column, cut int, found bool) {
	half, at := uint(lane)%Batch/maxLanes, uint(lane)%maxLanes
	least, top := w.sieve.bar(lane, len(candidates))
	roots := w.sieve.roots[:len(candidates)]
	i := after
	for range roots {
		if i++; i == len(roots) {
			i = 0
		}
		if roots[i][uint(lane)%Batch] < least {
			continue
		}
		for high, tail := range w.sieve.dealt[i] {
			var last int32
			if last, top = w.walk(tail, lane, top); last >= 0 {
				by, found = w.column(candidates[i]), true
				cut = by.rank(last) - high // the high tail lies above the cut
			}
		}
	}
	for _, s := range w.drawn[lane] {
		t := &w.table[s][half]
		t.masses[at], t.weights[at] = 0, 0
	}
	return by, cut, found
}

// sameScore is the factor within which two scores differ only by rounding.
const sameScore = 1 + 1e-12

// walk returns the sample of the tail after which a split best beats the top score, or
// -1, and the new top. A score is mass² / (weight × (total − weight)).
func (w *walker) walk(t tail, lane int, top float64) (last int32, _ float64) {
	half, at := uint(lane)%Batch/maxLanes, uint(lane)%maxLanes
	tails, table, total, last := w.tails(), w.table, float64(w.totals[lane]), int32(-1)
	tied := tails.tied[t.start:t.end]
	var mass, weight float32
	for i, s := range tails.samples[t.start:t.end] {
		sample := &table[s][half]
		mass, weight = mass+sample.masses[at], weight+sample.weights[at]
		square, balance := float64(mass)*float64(mass), float64(weight)*(total-float64(weight))
		if square <= top*balance {
			continue
		}
		if balance > 0 && !tied[i] {
			top, last = square/balance*sameScore, int32(s)
		}
	}
	return last, top
}
