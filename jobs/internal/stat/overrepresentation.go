package stat

import (
	"cmp"
	"slices"

	"mirgrid/jobs/internal/seq"
)

// SetIndex tests lists of genes for over-representation in gene sets. Genes are
// numbered within a background; it is safe for concurrent use.
type SetIndex struct {
	setsOf [][]int32 // by gene
	sizes  []int     // by set
	tested int       // sets with a gene in the background
}

// Overlap is the test of one set.
type Overlap struct {
	Set   int   // its place among the sets given
	Size  int   // its genes in the background
	Genes []int // those that are in the list too, in rising order
	// P is the hypergeometric tail, and Q its Benjamini–Hochberg value among
	// all sets that are not empty.
	P, Q float64
}

// NewSetIndex indexes sets of the genes numbered 0 to background − 1. A gene
// counts once however often a set lists it.
func NewSetIndex(background int, sets [][]int) *SetIndex {
	index := &SetIndex{setsOf: make([][]int32, background), sizes: make([]int, len(sets))}
	for set, genes := range sets {
		for _, gene := range genes {
			if in := index.setsOf[gene]; len(in) == 0 || in[len(in)-1] != int32(set) {
				index.setsOf[gene] = append(in, int32(set))
				index.sizes[set]++
			}
		}
		if len(genes) > 0 {
			index.tested++
		}
	}
	return index
}

// Test returns the sets that share a gene with the list, by rising P and then
// in their given order. The others have P = Q = 1.
func (s *SetIndex) Test(list []int) []Overlap {
	list = seq.Distinct(list)
	shared := make([][]int, len(s.sizes))
	for _, gene := range list {
		for _, set := range s.setsOf[gene] {
			shared[set] = append(shared[set], gene)
		}
	}
	var overlaps []Overlap
	var p []float64
	for set, genes := range shared {
		if len(genes) > 0 {
			tail := HypergeometricTail(len(genes), s.sizes[set], len(list), len(s.setsOf))
			p = append(p, tail)
			overlaps = append(overlaps, Overlap{Set: set, Size: s.sizes[set], Genes: genes, P: tail})
		}
	}
	for i, q := range BenjaminiHochbergAmong(p, s.tested) {
		overlaps[i].Q = q
	}
	slices.SortStableFunc(overlaps, func(a, b Overlap) int { return cmp.Compare(a.P, b.P) })
	return overlaps
}
