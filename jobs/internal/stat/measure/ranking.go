package measure

import (
	"math"
	"slices"

	"gonum.org/v1/gonum/floats"

	"mirgrid/jobs/internal/seq"
	"mirgrid/jobs/internal/stat"
	"mirgrid/jobs/internal/stat/linear"
)

// Design is what makes some samples alike, whatever the features.
type Design struct {
	// Strata numbers each sample's group, from 0. Ranks are taken within a group,
	// as removing its mean would leave its spread and its ties to correlate.
	Strata []int
	// Terms are the covariates, as columns of a linear model.
	Terms [][]float64
	// Patients numbers each sample's patient; nil if none has two samples.
	Patients []int
}

// Ranker turns a feature's values into the row that NewRanks takes.
type Ranker struct {
	Test     SpearmanTest
	strata   [][]int
	patients [][]int
	// columns are the strata and the terms, and basis is their model.
	columns [][]float64
	basis   linear.Basis
}

// NewRanker prepares a design.
func NewRanker(d Design) *Ranker {
	r := &Ranker{strata: members(d.Strata), patients: members(d.Patients)}
	for _, stratum := range r.strata {
		indicator := make([]float64, len(d.Strata))
		for _, sample := range stratum {
			indicator[sample] = 1
		}
		r.columns = append(r.columns, indicator)
	}
	r.columns = append(r.columns, d.Terms...)
	r.basis = linear.Basis{}.With(r.columns...)
	r.Test = SpearmanTest{Samples: len(d.Strata), Lost: len(r.basis) - 1, Strata: len(r.strata)}
	return r
}

// members lists the samples that have each number.
func members(numbers []int) (groups [][]int) {
	for sample, number := range numbers {
		for number >= len(groups) {
			groups = append(groups, nil)
		}
		groups[number] = append(groups[number], sample)
	}
	return groups
}

// Row returns the ranks of x within the strata, centred and with the covariates
// removed. A NaN in x stays NaN.
//
// The row's length is the feature's weight: 1, or less where its samples carry
// less than independent, untied ones would. The test is of ρ times both weights.
// Ties that leave a share s of the ranks' variance give the weight s^¼. That is right
// for two features of k equal classes, whose ρ of 1 has a chance near k^−n, and for two
// that vary in one stratum alone. It is cautious for features that are mostly zero.
func (r *Ranker) Row(x []float64) []float64 {
	isMissing := func(sample int) bool { return math.IsNaN(x[sample]) }
	row, untied := make([]float64, len(x)), 0.0
	for _, stratum := range r.strata {
		measured := slices.DeleteFunc(slices.Clone(stratum), isMissing)
		m := float64(len(measured))
		scale := 1 / math.Sqrt(m*(m+1)) // gives every stratum one variance
		for i, rank := range stat.Ranks(seq.Pick(x, measured)) {
			row[measured[i]] = (rank - (m+1)/2) * scale
		}
		untied += max(m-1, 0) / 12
	}
	ranked := linear.Squares(row)
	if len(r.basis) > len(r.strata) {
		r.model(x).Remove(row)
	}
	if left := linear.Squares(row); left > 1e-12*ranked {
		floats.Scale(1/math.Sqrt(left), row)
		floats.Scale(math.Sqrt(math.Sqrt(ranked/untied))*r.patientWeight(row), row)
	} else {
		clear(row)
	}
	for _, sample := range seq.Where(len(x), isMissing) {
		row[sample] = math.NaN()
	}
	return row
}

// model returns the covariates' model on the samples that x has, with 0 for the others.
func (r *Ranker) model(x []float64) (basis linear.Basis) {
	gaps := gapsOf(x)
	if len(gaps) == 0 {
		return r.basis
	}
	for _, column := range r.columns {
		column = slices.Clone(column)
		for _, sample := range gaps {
			column[sample] = 0
		}
		basis = basis.With(column)
	}
	return basis
}

// patientWeight allows for samples of one patient being alike. If two features
// correlate by a and b within patients, and a sample has k fellows on average,
// the variance of their ρ is 1 + kab times that of independent samples. That is at
// most √(1 + ka²) √(1 + kb²), which gives each feature a factor of its own.
func (r *Ranker) patientWeight(unit []float64) float64 {
	var couples, products float64
	for _, samples := range r.patients {
		if len(samples) < 2 {
			continue
		}
		own := seq.Pick(unit, samples)
		sum := floats.Sum(own)
		couples += float64(len(own) * (len(own) - 1))
		products += float64(sum*sum) - linear.Squares(own)
	}
	if couples == 0 || products <= 0 {
		return 1
	}
	k := couples / float64(len(unit))
	return 1 / math.Sqrt(math.Sqrt(1+products*products/k))
}

func gapsOf(x []float64) []int {
	if !floats.HasNaN(x) {
		return nil
	}
	return seq.Where(len(x), func(sample int) bool { return math.IsNaN(x[sample]) })
}
