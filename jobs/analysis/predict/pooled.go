package predict

import (
	"context"
	"math"

	"gonum.org/v1/gonum/floats"

	"mirgrid/jobs/internal/simd"
)

// pooled predicts a gene from the plain sum of the miRNAs that some rule gives it, with one
// slope. The rules that the paper sets against its model name pairs and give no coefficients.
type pooled struct {
	miRNAs, bySample [][]float64
	// pairs reports whether the rule gives a miRNA to a gene with which it has the correlation r.
	pairs func(miRNA, gene int, r float64) bool
}

// paperP is the paper's threshold for a correlation, and for a differential gene or miRNA.
const paperP = 0.01

// newAnticorrelated pairs a gene with the miRNAs that correlate negatively with it, at p < 0.01.
func newAnticorrelated(miRNAs, known [][]float64) pooled {
	freedom, weakest := len(miRNAs[0])-len(known)-1, math.Inf(-1)
	if freedom > 0 {
		weakest = -math.Sqrt(leastSquaredCorrelation(freedom, paperP))
	}
	return pooled{miRNAs, simd.Transposed(miRNAs), func(_, _ int, r float64) bool { return r < weakest }}
}

// newListed pairs a gene with the miRNAs that a table predicts to target it.
func newListed(miRNAs [][]float64, targets *knownPairs) pooled {
	return pooled{miRNAs, simd.Transposed(miRNAs), func(miRNA, gene int, _ float64) bool { return targets.predicted(miRNA, gene) }}
}

// choose returns, for each gene, 1 for the miRNAs that it is paired with and 0 for the rest.
func (p pooled) choose(first int, genes [][]float64) [][]float64 {
	weights := product(genes, p.miRNAs)
	for i, row := range weights {
		for miRNA, sum := range row {
			if row[miRNA] = 0; p.pairs(miRNA, first+i, sum/float64(len(p.bySample)-1)) {
				row[miRNA] = 1
			}
		}
	}
	return weights
}

func (p pooled) fit(_ context.Context, first int, genes [][]float64) []formula {
	weights, formulas := p.choose(first, genes), make([]formula, len(genes))
	for i, sum := range product(weights, p.bySample) {
		if squares := simd.Dot(sum, sum); squares > 1e-9 {
			floats.Scale(simd.Dot(sum, genes[i])/squares, weights[i])
			formulas[i].coefficients = weights[i]
		}
	}
	return formulas
}
