package predict

import (
	"context"
	"math"

	"gonum.org/v1/gonum/floats"
	gonum "gonum.org/v1/gonum/stat"

	"mirgrid/jobs"
	"mirgrid/jobs/internal/seq"
	"mirgrid/jobs/internal/simd"
)

// score compares a gene's predictions with its real values. It is zero for a gene that was not measured.
type score struct {
	_ struct{} `cbor:",toarray"`
	// RMSE is the model's error, and Baseline that of predicting the mean.
	RMSE, Baseline float64
	// R is Pearson's correlation; 0 for a constant prediction.
	R float64
}

// newScore takes standardised real values, and what the training sets' means leave of them.
func newScore(actual, unexplained, predicted []float64) score {
	s := score{RMSE: distance(unexplained, predicted), Baseline: rootMeanSquare(unexplained), R: gonum.Correlation(actual, predicted, nil)}
	if math.IsNaN(s.R) {
		s.R = 0
	}
	return s
}

func (s *stages) score(ctx context.Context, r *jobs.Reader, cohort study, band int) ([]score, error) {
	rows, err := s.predictions(ctx, r, band)
	if err != nil {
		return nil, err
	}
	scores, folds := make([]score, len(rows)), s.foldSamples(cohort, s.Folds)
	for first, block := range cohort.blocks(ctx, s.span(band)) {
		for i, rest := range cohort.unexplained(block, folds) {
			if place := first - s.span(band).Start + i; rest != nil {
				scores[place] = newScore(block[i], rest, seq.Convert[float64](rows[place]))
			}
		}
	}
	return scores, nil
}

// unexplained returns each sample's value less what its training set's mean and covariates predict.
func (s study) unexplained(genes [][]float64, folds [][]int) [][]float64 {
	if folds == nil {
		return genes
	}
	rest := simd.Rows[float64](len(genes), len(s.Samples))
	for _, held := range folds {
		fold := s.holdOut(held)
		for gene, values := range genes {
			for i, value := range fold.Unexplained(values) {
				rest[gene][held[i]] = value
			}
		}
	}
	return rest
}

func rootMeanSquare(x []float64) float64 { return math.Sqrt(simd.Dot(x, x) / float64(len(x))) }

// distance is the root mean square of the differences.
func distance(a, b []float64) float64 {
	return rootMeanSquare(floats.SubTo(make([]float64, len(a)), a, b))
}

// explainedPercent is how much of the mean's squared error a method removes.
func explainedPercent(rmse, meanRMSE float64) float64 {
	return 100 * (1 - rmse*rmse/(meanRMSE*meanRMSE))
}
