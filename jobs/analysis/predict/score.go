package predict

import (
	"context"
	"math"
	"slices"

	"gonum.org/v1/gonum/floats"
	gonum "gonum.org/v1/gonum/stat"
	"gonum.org/v1/gonum/stat/distuv"

	"mirgrid/jobs"
	"mirgrid/jobs/internal/seq"
	"mirgrid/jobs/internal/simd"
	"mirgrid/storage"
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

// bandScores are those of a band of genes.
type bandScores struct {
	Genes []score
	// Gains has, for each sample, the mean's squared errors less the model's, summed over the genes.
	Gains storage.Array[float64]
}

func (s *stages) score(ctx context.Context, r *jobs.Reader, cohort study, band int) (scores bandScores, err error) {
	rows, err := s.predictions(ctx, r, band)
	if err != nil {
		return scores, err
	}
	scores, folds := bandScores{make([]score, len(rows)), make([]float64, s.Samples)}, s.foldSamples(cohort, s.Folds)
	for first, block := range cohort.blocks(ctx, s.span(band)) {
		for i, rest := range cohort.unexplained(block, folds) {
			if rest == nil {
				continue
			}
			place := first - s.span(band).Start + i
			predicted := seq.Convert[float64](rows[place])
			scores.Genes[place] = newScore(block[i], rest, predicted)
			for sample, value := range predicted {
				scores.Gains[sample] += value * (2*rest[sample] - value)
			}
		}
	}
	return scores, nil
}

// gainP is the one-sided t-test of the patients' gains. Genes move together, so
// that thousands of them can gain by one chance; patients are what is independent.
func gainP(gains []float64, patients []int) float64 {
	if patients != nil {
		byPatient := make([]float64, slices.Max(patients)+1)
		for sample, patient := range patients {
			byPatient[patient] += gains[sample]
		}
		gains = byPatient
	}
	mean, sd := gonum.MeanStdDev(gains, nil)
	if !(sd > 0) {
		return 1
	}
	n := float64(len(gains))
	return distuv.StudentsT{Sigma: 1, Nu: n - 1}.Survival(mean / sd * math.Sqrt(n))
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
