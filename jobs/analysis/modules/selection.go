package modules

import (
	"context"
	"math"

	"mirgrid/jobs/internal/simd"
	"mirgrid/jobs/internal/stat"
	"mirgrid/storage"
)

// pick is a gene that was selected for a miRNA.
type pick struct {
	Gene      int
	Relevance float64 // I(g;M), in bits
	Score     float64 // what the method maximised
}

// selector holds the genes in the form that its method needs.
type selector struct {
	method       string
	levels       *packedLevels
	standardised [][]float64 // for the linear method only
}

func newSelector(method string, genes []storage.Array[float64]) *selector {
	s := &selector{method: method}
	levels := make([][]uint8, len(genes))
	for gene, values := range genes {
		levels[gene] = discretise(values)
		if method == linear {
			s.standardised = append(s.standardised, stat.Standardised(values))
		}
	}
	s.levels = pack(levels)
	return s
}

func (s *selector) bytes() int64 {
	return int64(s.levels.samples) * int64(s.levels.genes+8*len(s.standardised))
}

// choose returns size genes for the miRNA, in the order of their selection.
func (s *selector) choose(ctx context.Context, mirna []float64, size int) []pick {
	in := newInformation(s.levels, discretise(mirna))
	switch s.method {
	case linear:
		return selectLinear(in, size, s.standardised, stat.Standardised(mirna))
	case mrmr:
		return selectGreedily(ctx, in, size, in.subtractRedundancy)
	}
	return selectGreedily(ctx, in, size, in.addSignificance)
}

// selectGreedily takes the most relevant gene, and then each time the one with
// the greatest relevance plus mean term over the genes chosen so far. addTerm
// adds one chosen gene's term to every gene's sum. The earlier gene wins a tie.
//
// With significance as the term this is MIMRMS; with minus the
// redundancy it is mRMR (Ding and Peng 2005).
func selectGreedily(ctx context.Context, in *information, size int, addTerm func(sums []int64, chosen int)) []pick {
	relevance, terms := in.relevance(), in.newSums()
	taken := make([]bool, in.genes.genes)
	var picks []pick
	for len(picks) < size && ctx.Err() == nil {
		if len(picks) > 0 {
			addTerm(terms, picks[len(picks)-1].Gene)
		}
		chosen := int64(max(1, len(picks)))
		best, greatest := bestGene(taken, chosen, relevance, terms)
		taken[best] = true
		picks = append(picks, pick{best, in.bits(relevance[best]), in.bits(greatest) / float64(chosen)})
	}
	return picks
}

// bestGene returns the first gene not taken with the greatest weight·relevance + terms, and that score.
func bestGene(taken []bool, weight int64, relevance, terms []int64) (best int, greatest int64) {
	relevance, terms, greatest = relevance[:len(taken)], terms[:len(taken)], math.MinInt64
	for gene := range taken {
		if score := weight*relevance[gene] + terms[gene]; score > greatest && !taken[gene] {
			best, greatest = gene, score
		}
	}
	return best, greatest
}

// selectLinear takes the genes with the greatest |r| with the miRNA. That is
// the order of the t-test of a simple regression, as in Matrix eQTL (Shabalin
// 2012). Both genes and mirna are standardised.
func selectLinear(in *information, size int, genes [][]float64, mirna []float64) []pick {
	// Rounding lets genes that differ only in scale tie.
	const grid = 1e12
	weakness := make([]float64, len(genes))
	for gene, values := range genes {
		weakness[gene] = -math.Round(math.Abs(correlation(values, mirna))*grid) / grid
	}
	relevance, picks := in.relevance(), make([]pick, size)
	for rank, gene := range stat.Order(weakness)[:size] {
		picks[rank] = pick{gene, in.bits(relevance[gene]), -weakness[gene]}
	}
	return picks
}

// correlation is Pearson's r of two standardised vectors.
func correlation(x, y []float64) float64 { return simd.Dot(x, y) / float64(len(x)-1) }
