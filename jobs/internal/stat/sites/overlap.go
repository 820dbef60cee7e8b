package sites

import (
	"math"

	"mirgrid/jobs/internal/seq"
	"mirgrid/jobs/internal/stat"
)

// Index tests lists of genes for their overlap with sets, within the strata of
// a load. It ignores the weights, and is safe for concurrent use.
type Index struct {
	load  Load
	plain *stat.SetIndex
	sizes []int
	// shares holds, for each set, the share of each stratum's genes that it has.
	shares [][strata]float64
}

// Overlap is the test of one set.
type Overlap struct {
	Size  int   // the set's genes
	Genes []int // those that are in the list too, ascending
	// Expected is how many of those a random list with the same loads would have.
	Expected float64
	P        float64
}

// NewIndex indexes sets of the load's genes.
func NewIndex(load Load, sets []Set) *Index {
	x := &Index{load: load, sizes: make([]int, len(sets)), shares: make([][strata]float64, len(sets))}
	members := make([][]int, len(sets))
	for i, s := range sets {
		members[i], x.sizes[i] = seq.Convert[int](s.Genes), len(s.Genes)
		for _, gene := range s.Genes {
			k := load.stratum[gene]
			x.shares[i][k] += 1 / load.size[k]
		}
	}
	x.plain = stat.NewSetIndex(len(load.stratum), members)
	return x
}

// Test returns each set's overlap with a list of distinct genes.
//
// The expected overlap is Mantel and Haenszel's. Their normal tail is too light
// for a small set, so P is the hypergeometric tail in a population of the size
// that gives that expectation. With one stratum, it is Fisher's exact test.
func (x *Index) Test(list []int) []Overlap {
	var listed [strata]float64
	for _, gene := range list {
		listed[x.load.stratum[gene]]++
	}
	overlaps := make([]Overlap, len(x.sizes))
	for i, size := range x.sizes {
		overlaps[i] = Overlap{Size: size, P: 1}
		for k, share := range &x.shares[i] {
			overlaps[i].Expected += share * listed[k]
		}
	}
	for _, shared := range x.plain.Test(list) {
		o := &overlaps[shared.Set]
		population := int(math.Round(float64(o.Size) * float64(len(list)) / o.Expected))
		o.Genes, o.P = shared.Genes, stat.HypergeometricTail(len(shared.Genes), o.Size, len(list), population)
	}
	return overlaps
}

// QValues returns the overlaps' Benjamini–Hochberg values.
func QValues(overlaps []Overlap) []float64 {
	p := make([]float64, len(overlaps))
	for i, o := range overlaps {
		p[i] = o.P
	}
	return stat.BenjaminiHochberg(p)
}
