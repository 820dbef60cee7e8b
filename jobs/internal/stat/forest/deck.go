package forest

import (
	"slices"

	"mirgrid/jobs/internal/simd"
)

// runLength is the number of ranks in the widest vector.
const runLength = 16

// A deck holds the regulators' ranks with their columns in a random order. The
// candidates of a small node are neighbouring columns, so one vector load fetches a
// sample's ranks in many of them.
//
// Every set of regulators is equally likely to be dealt, and in any order, so
// the first of equally good candidates is a fair choice among them.
type deck struct {
	source  *Regulators
	order   []int32    // the regulator in each column
	ranks   []uint16   // [sample][column]; each row ends with its first columns again, for deals that wrap
	columns [][]uint16 // the source of each column
	stride  int        // the length of a row
}

func newDeck(source *Regulators) *deck {
	stride := source.count + candidatesAmong(source.count) + runLength
	return &deck{source, make([]int32, source.count), simd.Large[uint16](source.samples * stride), make([][]uint16, stride), stride}
}

func (d *deck) shuffle(random *random) {
	random.choose(d.order, len(d.order))
	for place := range d.columns {
		d.columns[place] = d.source.ranksOf(d.order[place%len(d.order)])
	}
	simd.Transpose(d.ranks, d.stride, d.columns)
}

func (d *deck) columnAt(place int) column {
	ranks := d.ranks[place:]
	if place >= len(d.order) {
		place -= len(d.order)
	}
	return column{d.order[place], int32(d.stride), ranks}
}

// A hand is the candidates that one target draws from a deck.
type hand struct {
	*deck
	self int32 // the regulator that is never dealt, or -1
	size int
	// A deal may start at so many columns, around the ring from the first.
	firstStart, starts int
	// start is the first column dealt. That of the next deal is drawn early, so that it can be prefetched.
	start, next int
}

func newHand(d *deck, self int) hand {
	others := len(d.order)
	if self >= 0 {
		others--
	}
	return hand{deck: d, self: int32(self), size: candidatesAmong(others), starts: len(d.order)}
}

// pickUp follows each shuffle.
func (h *hand) pickUp(random *random) {
	if h.self >= 0 {
		h.firstStart, h.starts = slices.Index(h.order, h.self)+1, len(h.order)-h.size
	}
	h.deal(random)
}

func (h *hand) deal(random *random) {
	next := h.firstStart + random.below(h.starts)
	h.start, h.next = h.next, int(min(uint(next), uint(next-len(h.order)))) // around the ring, without a branch
}

// candidate returns the i'th candidate dealt.
func (h *hand) candidate(i int) column { return h.columnAt(h.start + i) }

// separating returns the first candidate in which drawn[:first] lies wholly below
// or wholly above the rest, and the cut that lies halfway between them.
func (h *hand) separating(drawn []int32, first int) (by column, cut int, found bool) {
	var i int
	if hasVectors() {
		i, cut = separatingVector(&h.ranks[h.start], h.stride, h.size, &drawn[0], first, len(drawn))
	} else {
		i, cut = h.separatingPortable(drawn, first)
	}
	if i >= h.size {
		return column{}, 0, false
	}
	return h.candidate(i), cut, true
}
