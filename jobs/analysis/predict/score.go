package predict

import (
	"math"

	"gonum.org/v1/gonum/floats"
	gonum "gonum.org/v1/gonum/stat"

	"mirgrid/jobs/internal/seq"
	"mirgrid/jobs/internal/simd"
)

// score compares a gene's predictions with its real values. What needs the real
// values is NaN for a gene that was not measured.
type score struct {
	_ struct{} `cbor:",toarray"`
	// RMSE is the model's error, and Baseline that of predicting the mean.
	RMSE, Baseline float64
	// R is Pearson's correlation; 0 for a constant prediction.
	R float64
	// RealT and PredictedT are Student's t between the groups, if there are any.
	RealT, PredictedT float64
}

// newScore takes standardised real values, and the folds if they were cross-validated.
func newScore(actual, predicted []float64, folds [][]int, groups comparison) score {
	s := score{RMSE: math.NaN(), Baseline: math.NaN(), R: math.NaN(), RealT: math.NaN(), PredictedT: groups.t(predicted)}
	if actual == nil {
		return s
	}
	s.RealT, s.R = groups.t(actual), gonum.Correlation(actual, predicted, nil)
	if math.IsNaN(s.R) {
		s.R = 0
	}
	// All values sum to 0, so a training set's sum is minus its fold's.
	residuals, n := append([]float64(nil), actual...), len(actual)
	for _, held := range folds {
		var mean float64
		for _, sample := range held {
			mean -= actual[sample] / float64(n-len(held))
		}
		for _, sample := range held {
			residuals[sample] -= mean
		}
	}
	s.Baseline = rootMeanSquare(residuals)
	floats.Sub(residuals, predicted)
	s.RMSE = rootMeanSquare(residuals)
	return s
}

func rootMeanSquare(x []float64) float64 { return math.Sqrt(simd.Dot(x, x) / float64(len(x))) }

// comparison is two groups of samples, and gene sets for their differential genes.
type comparison struct {
	Case, Control   string
	Cases, Controls []int
	SetNames        []string
	Sets            [][]int
}

func (c comparison) given() bool { return len(c.Cases) > 0 }

func (c comparison) freedom() float64 { return float64(len(c.Cases) + len(c.Controls) - 2) }

// t is Student's two-sample statistic, positive where cases are higher, and 0
// for constant values.
func (c comparison) t(values []float64) float64 {
	if !c.given() {
		return 0
	}
	a, b := float64(len(c.Cases)), float64(len(c.Controls))
	meanA, varianceA := gonum.MeanVariance(seq.Pick(values, c.Cases), nil)
	meanB, varianceB := gonum.MeanVariance(seq.Pick(values, c.Controls), nil)
	if math.Abs(meanA-meanB) < 1e-12 {
		return 0
	}
	return (meanA - meanB) / math.Sqrt(((a-1)*varianceA+(b-1)*varianceB)/c.freedom()*(1/a+1/b))
}
