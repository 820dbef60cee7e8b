package predict

import (
	"context"
	"slices"

	"gonum.org/v1/gonum/floats"
	"gonum.org/v1/gonum/mathext"

	"mirgrid/jobs/internal/simd"
)

// stepwise fits genes by forward selection.
type stepwise struct {
	miRNAs   [][]float64 // with rows of zeros to fill simd.EliminateStride
	selector *selector
	products []float64
}

// newStepwise takes miRNAs from which the known columns, the mean and the covariates, were removed.
func newStepwise(miRNAs, known [][]float64, pEnter float64) *stepwise {
	samples := len(miRNAs[0])
	padding := simd.Rows[float64]((simd.EliminateStride-len(miRNAs)%simd.EliminateStride)%simd.EliminateStride, samples)
	s := &stepwise{miRNAs: slices.Concat(miRNAs, padding)}
	s.selector = newSelector(s.correlate(miRNAs), simd.Transposed(s.miRNAs), &thresholds{pEnter, make([]float64, samples)})
	s.selector.freedom = samples - len(known) - 1
	s.products = nil // those rows stay
	return s
}

// correlate returns each standardised row's correlations with the miRNAs. They
// are valid until the next call.
func (s *stepwise) correlate(rows [][]float64) [][]float64 {
	s.products = append(s.products[:0], make([]float64, len(rows)*len(s.miRNAs))...)
	simd.AddProduct(s.products, rows, s.miRNAs)
	floats.Scale(1/float64(len(s.miRNAs[0])-1), s.products)
	return simd.Reshape(s.products, len(rows))
}

func (s *stepwise) fit(ctx context.Context, _ int, genes [][]float64) []formula {
	formulas := make([]formula, len(genes))
	for gene, correlations := range s.correlate(genes) {
		if ctx.Err() != nil {
			break
		}
		s.selector.forward(correlations, noSample, 0)
		if f := s.selector.chosen; len(f.coefficients) > 0 {
			formulas[gene] = formula{slices.Clone(f.miRNAs), slices.Clone(f.coefficients)}
		}
	}
	return formulas
}

// thresholds holds the partial r² that a miRNA must pass to enter, by degrees of freedom.
type thresholds struct {
	pEnter float64
	known  []float64
}

func (b *thresholds) at(freedom int) float64 {
	if b.known[freedom] == 0 {
		b.known[freedom] = leastSquaredCorrelation(freedom, b.pEnter)
	}
	return b.known[freedom]
}

// leastSquaredCorrelation is the r² that has the given p-value. With no effect,
// 1 − r² follows Beta(freedom/2, ½), which is the F-test in other terms.
func leastSquaredCorrelation(freedom int, p float64) float64 {
	return 1 - mathext.InvRegIncBeta(float64(freedom)/2, 0.5, p)
}
