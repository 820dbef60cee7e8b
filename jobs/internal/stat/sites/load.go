package sites

import (
	"slices"

	"gonum.org/v1/gonum/floats"

	"mirgrid/jobs/internal/seq"
	"mirgrid/jobs/internal/simd"
)

const (
	// strata is the most that a Load has.
	strata = 50
	// LeastSets is the fewest sets that show a gene's load. Among fewer, the load
	// is little but the membership that is to be tested, so all genes count as alike.
	LeastSets = 10
)

// Load sorts genes into strata by the number of sets that hold them.
type Load struct {
	stratum []int // by gene
	size    [strata]float64
}

// NewLoad makes strata of nearly equal size. Genes of one load share a stratum.
func NewLoad(genes int, sets []Set) Load {
	loads := make([]int, genes)
	if len(sets) >= LeastSets {
		for _, s := range sets {
			for _, gene := range s.Genes {
				loads[gene]++
			}
		}
	}
	sorted := slices.Sorted(slices.Values(loads))
	stratum := make([]int, genes)
	for gene, load := range loads {
		lighter, _ := slices.BinarySearch(sorted, load)
		stratum[gene] = lighter * strata / genes
	}
	return loadOf(stratum)
}

func loadOf(stratum []int) Load {
	l := Load{stratum: stratum}
	for _, k := range stratum {
		l.size[k]++
	}
	return l
}

// Within returns the load of some of the genes, which are numbered anew by their places in kept.
func (l Load) Within(kept []int) Load { return loadOf(seq.Pick(l.stratum, kept)) }

// remove subtracts from each gene's value the mean of its stratum.
func (l Load) remove(y []float64) {
	var means [strata]float64
	for gene, k := range l.stratum {
		means[k] += y[gene]
	}
	for k, size := range l.size {
		means[k] /= max(size, 1)
	}
	for gene, k := range l.stratum {
		y[gene] -= means[k]
	}
}

// removeFromRows does the same in every column of a matrix, which has a row of so many values for each gene.
func (l Load) removeFromRows(values []float64, width int) {
	means := simd.Rows[float64](strata, width)
	for gene, k := range l.stratum {
		floats.Add(means[k], values[gene*width:][:width])
	}
	for k, mean := range means {
		for column := range mean {
			mean[column] /= max(l.size[k], 1)
		}
	}
	for gene, k := range l.stratum {
		floats.Sub(values[gene*width:][:width], means[k])
	}
}

// explained returns the part of a set's sum of squares that the strata's means account for.
func (l Load) explained(s Set) (squares float64) {
	var sums [strata]float64
	for i, gene := range s.Genes {
		sums[l.stratum[gene]] += s.Weights[i]
	}
	for k, sum := range sums {
		squares += sum * sum / max(l.size[k], 1)
	}
	return squares
}
