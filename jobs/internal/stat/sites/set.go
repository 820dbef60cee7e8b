// Package sites tests miRNAs' sets of targets, allowing for each gene's site load.
//
// A gene with a long, conserved 3′UTR is a target of many miRNAs, and differs
// from other genes in many ways besides. A test that ignores this finds every
// miRNA at once, so the tests here compare a gene only with those of a like load.
package sites

import (
	"cmp"
	"maps"
	"math"
	"slices"
)

// LeastTargets is the fewest genes of a set that is worth a score.
const LeastTargets = 5

// Set is one miRNA's targets, ascending, each with a weight.
type Set struct {
	Genes   []int32
	Weights []float64
}

// Weigh replaces the sets' site scores, which are higher for stronger sites, by
// −ln(1 − their share of the ranks). That has the skew of TargetScan's scores, and
// a mean and an sd near 1 on any table's scale. NaN, for a target without a score, becomes 1.
func Weigh(sets []Set) {
	// The very highest scores are those of repeats, such as zinc fingers', so the weights level off near 6.
	const levelling = 0.997
	// Tables give scores to a few digits, so counting them is quicker than ranking them.
	// A map finds a number's bits sooner than the number.
	bits := func(score float64) uint64 { return math.Float64bits(score + 0) } // −0 + 0 is 0
	counts, total := map[uint64]float64{}, 0.0
	for _, s := range sets {
		for _, score := range s.Weights {
			if !math.IsNaN(score) {
				counts[bits(score)]++
				total++
			}
		}
	}
	weights, weaker := make(map[uint64]float64, len(counts)), 0.0
	for _, score := range slices.SortedFunc(maps.Keys(counts), func(a, b uint64) int { return cmp.Compare(math.Float64frombits(a), math.Float64frombits(b)) }) {
		weights[score] = -math.Log(1 - levelling*(weaker+counts[score]/2)/total)
		weaker += counts[score]
	}
	for _, s := range sets {
		for i, score := range s.Weights {
			s.Weights[i] = cmp.Or(weights[bits(score)], 1)
		}
	}
}

// Within returns the sets on some of so many genes, which are numbered anew by their places in kept.
func Within(sets []Set, genes int, kept []int) []Set {
	place := slices.Repeat([]int32{-1}, genes)
	for i, gene := range kept {
		place[gene] = int32(i)
	}
	within := make([]Set, len(sets))
	for k, s := range sets {
		for i, gene := range s.Genes {
			if place[gene] >= 0 {
				within[k].Genes, within[k].Weights = append(within[k].Genes, place[gene]), append(within[k].Weights, s.Weights[i])
			}
		}
	}
	return within
}

// SetOf returns genes as a set in which all weigh the same.
func SetOf(genes []int) Set {
	s := Set{make([]int32, len(genes)), slices.Repeat([]float64{1}, len(genes))}
	for i, gene := range genes {
		s.Genes[i] = int32(gene)
	}
	return s
}

// dot returns the weighted sum of y over the set.
func (s Set) dot(y []float64) (sum float64) {
	for i, weight := range s.Weights[:len(s.Genes)] {
		sum += weight * y[s.Genes[i]]
	}
	return sum
}
