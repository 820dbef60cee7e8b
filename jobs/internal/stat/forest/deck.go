package forest

import (
	"slices"

	"mirgrid/jobs/internal/simd"
)

const (
	// runLength is the most neighbouring columns that are drawn together.
	runLength = 16
	// A deck is shuffled anew once the nodes that it has served hold one sample
	// for every cellsPerSample of its cells: every 2 trees with 60 regulators,
	// every 100 with 4,000. More often costs time, and less often adds noise.
	cellsPerSample = 5
)

// A deck holds the regulators' ranks with their columns in a random order, and
// deals candidates as a few runs of neighbouring columns. One vector load then
// fetches a sample's ranks in a whole run.
//
// Every set of regulators is equally likely to be dealt, and in any order, so
// the first of equally good candidates is a fair choice among them.
type deck struct {
	source     *Regulators
	order      []int32    // the regulator in each column
	ranks      []uint16   // [sample][column]; each row ends with its first columns again, for runs that wrap
	columns    [][]uint16 // the source of each column
	stride     int        // the length of a row
	wear       int        // samples served since the last shuffle
	candidates int
	spacings   int // the number of distances that the runs may lie apart
	// runs has the first column of each run dealt, of which the last may be short.
	// Those of the next deal follow, drawn early so that they can be prefetched.
	runs []int
}

func newDeck(source *Regulators, pool []int32, candidates int, random *random) deck {
	runs := (candidates + runLength - 1) / runLength
	d := deck{
		source:     source,
		order:      slices.Clone(pool),
		stride:     len(pool) + runLength,
		candidates: candidates,
		spacings:   len(pool)/runs - runLength + 1,
		runs:       make([]int, 2*runs),
	}
	d.ranks, d.columns = simd.Large[uint16](source.samples*d.stride), make([][]uint16, d.stride)
	d.shuffle(random)
	d.draw(random)
	return d
}

// deal gives a node its candidates.
func (d *deck) deal(random *random, nodeSize int) {
	if d.wear += nodeSize; d.wear > len(d.order)*d.source.samples/cellsPerSample {
		d.shuffle(random)
	}
	d.draw(random)
}

// draw deals the next runs, and draws those after them. They are evenly spaced
// around the ring of columns, so that none overlaps another.
func (d *deck) draw(random *random) {
	dealt, column, spacing := d.runs[:len(d.runs)/2], random.below(len(d.order)), runLength
	next := d.runs[len(dealt):][:len(dealt)]
	if len(dealt) > 1 {
		spacing += random.below(d.spacings)
	}
	for i := range dealt {
		dealt[i], next[i] = next[i], column
		column += spacing
		column = int(min(uint(column), uint(column-len(d.order)))) // around the ring, without a branch
	}
}

func (d *deck) shuffle(random *random) {
	random.choose(d.order, len(d.order))
	for place := range d.columns {
		d.columns[place] = d.source.ranksOf(d.order[place%len(d.order)])
	}
	simd.Transpose(d.ranks, d.stride, d.columns)
	d.wear = 0
}

// place returns where the i'th candidate dealt lies in each row.
func (d *deck) place(i int) int {
	return d.runs[uint(i)/runLength] + int(uint(i)%runLength)
}

// candidate returns the i'th candidate dealt.
func (d *deck) candidate(i int) column { return d.columnAt(d.place(i)) }

// top returns the first candidate of the next deal.
func (d *deck) top() column { return d.columnAt(d.runs[len(d.runs)/2]) }

func (d *deck) columnAt(place int) column {
	ranks := d.ranks[place:]
	if place >= len(d.order) {
		place -= len(d.order)
	}
	return column{d.order[place], int32(d.stride), ranks}
}

// separating returns the first candidate in which drawn[:first] lies wholly below
// or wholly above the rest, and the cut that lies halfway between them.
func (d *deck) separating(drawn []int32, first int) (by column, cut int, found bool) {
	var i int
	if hasVectors() {
		i, cut = separatingVector(&d.ranks[0], d.stride, &d.runs[0], len(d.runs)/2, &drawn[0], first, len(drawn))
	} else {
		i, cut = d.separatingPortable(drawn, first)
	}
	if i >= d.candidates {
		return column{}, 0, false
	}
	return d.candidate(i), cut, true
}
