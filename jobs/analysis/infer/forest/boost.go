package forest

import (
	"context"
	"math"
	"slices"

	"gonum.org/v1/gonum/floats"
	"gonum.org/v1/gonum/stat/distuv"

	"mirgrid/jobs/internal/stat"
)

const (
	boostRounds = 20
	boostRate   = 0.25
	// A curve with less than leastShare of a round is not worth subtracting.
	leastShare = 1e-3
)

// Boost returns each regulator's importance for the target, by gradient
// boosting after ENNET (Sławek and Arodz 2013). Importances sum to 1, or are all
// 0 if the target or every regulator is constant. self is as for Genie3.
//
// Each round fits a smooth curve of every regulator to the residual. Where ENNET
// draws a resample and lets one stump win, all curves share the round, in
// proportion to their likelihoods, exp(samples × R² / 2). A regulator's
// importance is its mean share. Nothing is random.
func (r *Regulators) Boost(ctx context.Context, target []float64, self int) ([]float64, error) {
	importance := make([]float64, r.count)
	pool := slices.DeleteFunc(r.others(self), func(i int32) bool { return r.bases[i] == basis{} })
	if len(pool) == 0 || slices.Min(target) == slices.Max(target) {
		return importance, nil
	}
	residual := normalScores(target)
	curves, shares := make([]curve, len(pool)), make([]float64, len(pool))
	for range boostRounds {
		variance := floats.Dot(residual, residual) / float64(r.samples)
		for i, regulator := range pool {
			if err := ctx.Err(); err != nil {
				return nil, err
			}
			curves[i] = r.bases[regulator].fit(r.ranksOf(regulator), residual)
			shares[i] = float64(r.samples) / 2 * curves[i].explained / variance
		}
		for i, share := range softmax(shares) {
			importance[pool[i]] += share
			if share >= leastShare {
				curves[i].subtractFrom(residual, boostRate*share, r.ranksOf(pool[i]))
			}
		}
	}
	return normalise(importance), nil
}

// normalScores replaces values by the normal quantiles of their ranks, centred,
// so that an outlier weighs no more than any other extreme.
func normalScores(values []float64) []float64 {
	scores := stat.Ranks(values)
	for i, rank := range scores {
		scores[i] = distuv.UnitNormal.Quantile((rank - 0.5) / float64(len(scores)))
	}
	return stat.Standardised(scores)
}

// softmax turns log likelihoods into shares of 1, in place.
func softmax(values []float64) []float64 {
	top := slices.Max(values)
	for i, v := range values {
		values[i] = math.Exp(v - top)
	}
	return normalise(values)
}
