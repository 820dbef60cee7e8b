package sites

import (
	"context"
	"math"
	"slices"

	"mirgrid/jobs/internal/simd"
	"mirgrid/jobs/internal/stat/linear"
)

// leastLeft is the share of a set's variance that must be left of it for it to be scored.
const leastLeft = 0.05

// Adjusted is sets as columns of weights, one for each gene, less what the load
// and any further covariates explain. The columns stay sparse: a column's product
// with a residual is the same whether the column is adjusted or not.
type Adjusted struct {
	load       Load
	sets       []Set
	covariates linear.Basis // adjusted for the load
	// least and left are sums of squares, by set.
	least, left []float64
}

// Adjust removes the load from the sets.
func Adjust(load Load, sets []Set) *Adjusted {
	a := &Adjusted{load: load, sets: sets, least: make([]float64, len(sets)), left: make([]float64, len(sets))}
	for i, s := range sets {
		squares := linear.Squares(s.Weights)
		a.left[i] = squares - load.explained(s)
		a.least[i] = max(leastLeft*a.left[i], 1e-9*squares)
	}
	return a
}

// With returns the sets less further covariates of the genes.
func (a *Adjusted) With(covariates ...[]float64) *Adjusted {
	with := *a
	for _, covariate := range covariates {
		covariate = slices.Clone(covariate)
		a.load.remove(covariate)
		with.covariates = with.covariates.With(covariate)
	}
	with.left = slices.Clone(a.left)
	for _, unit := range with.covariates[len(a.covariates):] {
		for i, s := range a.sets {
			product := s.dot(unit)
			with.left[i] -= product * product
		}
	}
	return &with
}

// Remove subtracts from y, a value for each gene, what the load and the covariates explain.
func (a *Adjusted) Remove(y []float64) {
	a.load.remove(y)
	a.covariates.Remove(y)
}

// Column returns what is left of a set, as a value for each gene.
func (a *Adjusted) Column(s Set) []float64 {
	column := make([]float64, len(a.load.stratum))
	for i, gene := range s.Genes {
		column[gene] = s.Weights[i]
	}
	a.Remove(column)
	return column
}

// Length returns the length of a set's column, or 0 where next to nothing is left of it.
func (a *Adjusted) Length(set int) float64 {
	if a.left[set] <= a.least[set] {
		return 0
	}
	return math.Sqrt(a.left[set])
}

// Scores returns the product of each set's column, scaled to length 1, with a y that went through Remove.
func (a *Adjusted) Scores(y []float64) []float64 {
	scores := make([]float64, len(a.sets))
	for i, s := range a.sets {
		if length := a.Length(i); length > 0 {
			scores[i] = s.dot(y) / length
		}
	}
	return scores
}

// ColumnScores returns, for each set, the Scores of every column of a matrix with a row for each
// gene, once the load is removed. A few columns at a time share one pass over the sets.
func ColumnScores(ctx context.Context, load Load, sets []Set, genes [][]float64) [][]float64 {
	const together = 32
	a, columns := Adjust(load, sets), len(genes[0])
	scores := simd.Rows[float64](len(a.sets), columns)
	left := make([]float64, together*len(genes))
	for first := 0; first < columns && ctx.Err() == nil; first += together {
		width := min(together, columns-first)
		for g, gene := range genes {
			copy(left[g*width:][:width], gene[first:])
		}
		a.load.removeFromRows(left, width)
		for i, s := range a.sets {
			if length, sums := a.Length(i), scores[i][first:][:width]; length > 0 {
				for k, gene := range s.Genes {
					simd.AddScaled(sums, s.Weights[k], left[int(gene)*width:][:width])
				}
				for k := range sums {
					sums[k] /= length
				}
			}
		}
	}
	return scores
}
