package measure

import (
	"context"
	"math"
	"slices"

	"gonum.org/v1/gonum/floats"

	"mirgrid/jobs/internal/simd"
)

// RhoBits is how finely ρ is rounded before it is tested: to steps of 2^−RhoBits.
const (
	RhoBits  = 15
	rhoSteps = 1 << RhoBits
)

// Ranks gives Spearman's ρ of any two features, and its significance. A pair is
// correlated on the samples that both have.
type Ranks struct {
	rows    [][]float64
	units   Correlation // with 0 in the gaps
	weights []float64
	gaps    [][]int
	test    SpearmanTest
	// whole is the level of each step of ρ, for a pair that has every sample.
	whole []Level
}

// NewRanks takes the rows that a Ranker made. A feature that is never asked for may have none.
func NewRanks(rows [][]float64, test SpearmanTest) *Ranks {
	n := len(rows)
	r := &Ranks{rows, make(Correlation, n), make([]float64, n), make([][]int, n), test, make([]Level, rhoSteps+1)}
	for i, row := range rows {
		unit := make([]float64, test.Samples)
		copy(unit, row)
		r.units[i], r.gaps[i] = unit, gapsOf(row)
		for _, sample := range r.gaps[i] {
			unit[sample] = 0
		}
		if r.weights[i] = math.Sqrt(simd.Dot(unit, unit)); r.weights[i] > 0 {
			floats.Scale(1/r.weights[i], unit)
		}
	}
	for step := range r.whole {
		r.whole[step] = levelOf(test.Z(float64(step)/rhoSteps, 0))
	}
	return r
}

func (r *Ranks) isWhole(i, j int) bool { return len(r.gaps[i])+len(r.gaps[j]) == 0 }

// missing counts the samples that either feature lacks.
func (r *Ranks) missing(i, j int) int {
	missing := len(r.gaps[i])
	for _, sample := range r.gaps[j] {
		if !math.IsNaN(r.rows[i][sample]) {
			missing++
		}
	}
	return missing
}

// Rho returns the signed correlation, which is 0 where it is mere rounding error.
func (r *Ranks) Rho(i, j int) float64 {
	rho := simd.Dot(r.units[i], r.units[j])
	if !r.isWhole(i, j) {
		shared := float64(r.test.Samples - r.missing(i, j))
		sumI, squaresI := r.sumsWithout(i, r.gaps[j])
		sumJ, squaresJ := r.sumsWithout(j, r.gaps[i])
		spread := (squaresI - sumI*sumI/shared) * (squaresJ - sumJ*sumJ/shared)
		if !(spread > 1e-12) {
			return 0
		}
		rho = (rho - sumI*sumJ/shared) / math.Sqrt(spread)
	}
	if math.Abs(rho) < 1e-13 {
		return 0
	}
	return max(-1, min(rho, 1))
}

// sumsWithout returns the sum and the sum of squares of a feature's unit row, less some samples.
func (r *Ranks) sumsWithout(i int, samples []int) (sum, squares float64) {
	squares = 1
	for _, sample := range samples {
		value := r.units[i][sample]
		sum, squares = sum-value, squares-float64(value*value)
	}
	return sum, squares
}

// Absolute scores pairs by the size of ρ.
func (r *Ranks) Absolute(ctx context.Context, rows, columns []int) ([]float64, error) {
	scores, err := r.units.Absolute(ctx, rows, columns)
	if !slices.ContainsFunc(r.gaps, func(gaps []int) bool { return len(gaps) > 0 }) {
		return scores, err
	}
	for row := 0; row < len(rows) && err == nil; row, err = row+1, ctx.Err() {
		for column, j := range columns {
			if !r.isWhole(rows[row], j) {
				scores[row*len(columns)+column] = math.Abs(r.Rho(rows[row], j))
			}
		}
	}
	return scores, err
}

// Level tests a pair, given the size of its ρ.
func (r *Ranks) Level(i, j int, size float64) Level {
	// Rounding first gives a ρ that was stored on a grid the level of the exact one.
	step := r.weighted(i, j, int(size*rhoSteps+0.5))
	if r.isWhole(i, j) {
		return r.whole[min(step, rhoSteps)]
	}
	return levelOf(r.test.Z(float64(step)/rhoSteps, r.missing(i, j)))
}

func (r *Ranks) weighted(i, j, step int) int {
	return int(float64(float64(step)*(r.weights[i]*r.weights[j])) + 0.5)
}

// CountLevels adds to a histogram the Level of a feature with each of the others,
// given the sizes of their ρ in steps.
func (r *Ranks) CountLevels(counts []int64, i int, others []int, steps []uint16) {
	for k, j := range others {
		if r.isWhole(i, j) {
			counts[r.whole[min(r.weighted(i, j, int(steps[k])), rhoSteps)]]++
		} else {
			counts[r.Level(i, j, float64(steps[k])/rhoSteps)]++
		}
	}
}

// Samples returns the number of independent samples that a pair's ρ is worth,
// after gaps, covariates, ties and patients with several samples.
func (r *Ranks) Samples(i, j int) float64 {
	weight := r.weights[i] * r.weights[j]
	return float64(max(r.test.Samples-r.missing(i, j)-r.test.Lost, 0)) * weight * weight
}
