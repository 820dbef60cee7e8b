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
	upcoming   int   // where the next deal starts; drawn early, so that it can be prefetched
	runs       []int // the first column of each run dealt; the last run may be short
}

func newDeck(source *Regulators, pool []int32, candidates int) deck {
	return deck{
		source:     source,
		order:      slices.Clone(pool),
		stride:     len(pool) + runLength,
		candidates: candidates,
		runs:       make([]int, (candidates+runLength-1)/runLength),
	}
}

// deal draws a node's candidates. The runs are evenly spaced around the
// ring of columns, so that none overlaps another.
func (d *deck) deal(random *random, nodeSize int) {
	columns := len(d.order)
	if d.wear += nodeSize; d.ranks == nil || d.wear > columns*d.source.samples/cellsPerSample {
		d.shuffle(random)
	}
	column := d.upcoming
	d.runs[0], d.upcoming = column, random.below(columns)
	if len(d.runs) == 1 {
		return
	}
	spacing := runLength + random.below(columns/len(d.runs)-runLength+1)
	for i := 1; i < len(d.runs); i++ {
		if column += spacing; column >= columns {
			column -= columns
		}
		d.runs[i] = column
	}
}

func (d *deck) shuffle(random *random) {
	if d.ranks == nil {
		d.ranks, d.columns = make([]uint16, d.source.samples*d.stride), make([][]uint16, d.stride)
	}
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
func (d *deck) candidate(i int) column {
	place := d.place(i)
	ranks := d.ranks[place:]
	if place >= len(d.order) {
		place -= len(d.order)
	}
	return column{d.order[place], int32(d.stride), ranks}
}

// separating returns the first candidate in which node[:left] lies wholly below
// or wholly above the rest of the node.
func (d *deck) separating(node []int32, left int) (by column, found bool) {
	for run, start := range d.runs {
		lane := firstSeparating(d.ranks[start:], d.stride, node, left)
		if i := run*runLength + lane; lane < runLength && i < d.candidates {
			return d.candidate(i), true
		}
	}
	return column{}, false
}
