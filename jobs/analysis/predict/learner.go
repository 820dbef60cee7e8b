package predict

import (
	"context"

	"mirgrid/jobs/internal/simd"
)

// learner fits genes on the standardised miRNAs that it was made with.
type learner interface {
	// fit returns a formula for each standardised gene. first is the number of the first.
	fit(ctx context.Context, first int, genes [][]float64) []formula
}

// formula predicts one standardised gene from standardised miRNAs.
type formula struct {
	// miRNAs numbers those that have a coefficient, in the order that they
	// entered. It is nil when all have one, or none.
	miRNAs       []int32
	coefficients []float64
}

// miRNA is the number of the miRNA of a term.
func (f formula) miRNA(term int) int {
	if f.miRNAs == nil {
		return term
	}
	return int(f.miRNAs[term])
}

// predict applies the formula to one sample's miRNAs.
func (f formula) predict(sample []float64) (sum float64) {
	if f.miRNAs == nil {
		return simd.Dot(f.coefficients, sample)
	}
	for term, miRNA := range f.miRNAs {
		sum += f.coefficients[term] * sample[miRNA]
	}
	return sum
}
