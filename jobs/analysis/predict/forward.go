package predict

import (
	"math"

	"mirgrid/jobs/internal/simd"
)

// selector is forward selection by partial F-test. It works on correlations
// alone: a miRNA that enters adds a row to a Cholesky factor, and that row is
// taken out of every other miRNA's variance and covariance with the gene.
type selector struct {
	// All vectors over miRNAs are padded with zeros for simd.Eliminate.
	correlation [][]float64
	bySample    [][]float64
	thresholds  *thresholds
	freedom     int // of the first test, on all samples

	start, now simd.Moments
	factor     [][]float64 // row 0 is for a held-out sample, row k for the k-th miRNA
	terms      []simd.Term
	chosen     formula // valid until the next selection
}

// noSample is the sample to hold out for a fit on all.
const noSample = -1

func newSelector(correlation, bySample [][]float64, thresholds *thresholds) *selector {
	s := &selector{correlation: correlation, bySample: bySample, thresholds: thresholds}
	s.factor, s.start, s.now = [][]float64{s.vector()}, s.moments(), s.moments()
	for j, row := range correlation {
		s.start.Variance[j] = row[j]
	}
	return s
}

func (s *selector) vector() []float64 { return make([]float64, len(s.bySample[0])) }

func (s *selector) moments() simd.Moments {
	return simd.Moments{Covariance: s.vector(), Variance: s.vector()}
}

// forward sets chosen for the gene with these correlations, without the sample
// held, in which the gene has the value heldGene. Leaving a sample out is the
// same as forcing in a term that is 1 for it alone, so nothing is recomputed.
func (s *selector) forward(correlations []float64, held int, heldGene float64) {
	const exact = 1e-10 // a residual variance that is only rounding
	samples := len(s.bySample)
	freedom, along := s.freedom, 0.0
	s.start.Covariance, s.terms = correlations, s.terms[:0]
	if held != noSample {
		weight := math.Sqrt(float64(samples)) / float64(samples-1)
		freedom, along = freedom-1, heldGene*weight
		s.terms = append(s.terms, simd.Term{Vector: s.bySample[held], Weight: weight})
	}
	best := simd.Eliminate(&s.now, &s.start, s.factor[0], s.terms, along)
	s.chosen = formula{s.chosen.miRNAs[:0], s.chosen.coefficients[:0]}
	for residual := 1 - along*along; freedom > 0; freedom, residual = freedom-1, residual-along*along {
		covariance, variance := s.now.Covariance[best], s.now.Variance[best]
		if residual < exact || variance < simd.LeastVariance || covariance*covariance <= s.thresholds.at(freedom)*residual*variance {
			break
		}
		s.chosen.miRNAs = append(s.chosen.miRNAs, int32(best))
		best, along = s.enter(len(s.chosen.miRNAs), best)
		s.chosen.coefficients = append(s.chosen.coefficients, along)
	}
	s.backSubstitute()
}

// enter makes a miRNA a row of the factor, and takes it out of the moments. It
// returns the next candidate, and the gene's projection along the miRNA.
func (s *selector) enter(row, miRNA int) (best int, along float64) {
	weight := 1 / math.Sqrt(s.now.Variance[miRNA])
	along = s.now.Covariance[miRNA] * weight
	s.terms = append(s.terms[:0], simd.Term{Vector: s.correlation[miRNA], Weight: weight})
	for _, earlier := range s.factor[:row] {
		s.terms = append(s.terms, simd.Term{Vector: earlier, Weight: -earlier[miRNA] * weight})
	}
	if len(s.factor) == row {
		s.factor = append(s.factor, s.vector())
	}
	return simd.Eliminate(&s.now, &s.now, s.factor[row], s.terms, along), along
}

// backSubstitute turns the projections into least-squares coefficients.
func (s *selector) backSubstitute() {
	entered, values := s.chosen.miRNAs, s.chosen.coefficients
	for k := len(entered) - 1; k >= 0; k-- {
		row := s.factor[k+1]
		for later := k + 1; later < len(entered); later++ {
			values[k] -= row[entered[later]] * values[later]
		}
		values[k] /= row[entered[k]]
	}
}
