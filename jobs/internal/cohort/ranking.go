package cohort

import (
	"math"
	"slices"

	"mirgrid/jobs/input/names"
	"mirgrid/jobs/internal/seq"
	"mirgrid/jobs/internal/stat/measure"
)

// RankDesign returns what a test of Spearman's ρ must allow for in these samples.
func (c *Cohort) RankDesign() measure.Design {
	return measure.Design{Strata: c.strata(), Terms: c.Terms(), Patients: c.Patients}
}

// Measured returns the values with NaN for those that were imputed. If none was, it is Values itself.
func (c *Cohort) Measured() []float64 {
	if c.Imputed == nil {
		return c.Values
	}
	measured := slices.Clone(c.Values)
	for feature, samples := range c.Imputed {
		for _, sample := range samples {
			measured[feature*len(c.Samples)+int(sample)] = math.NaN()
		}
	}
	return measured
}

// strata crosses the categorical covariates, those of fewest categories first,
// for as long as a stratum keeps enough samples to rank on average.
func (c *Cohort) strata() []int {
	const leastMean = 3
	var categories [][]string
	for _, v := range c.Covariates {
		if v.Numbers == nil {
			categories = append(categories, v.Values)
		}
	}
	slices.SortStableFunc(categories, func(a, b []string) int { return len(seq.Distinct(a)) - len(seq.Distinct(b)) })
	labels := make([]string, len(c.Samples))
	for _, values := range categories {
		crossed := slices.Clone(labels)
		for sample, value := range values {
			crossed[sample] += "\t" + names.Fold(value)
		}
		if leastMean*len(seq.Distinct(crossed)) <= len(crossed) {
			labels = crossed
		}
	}
	return seq.Locate(seq.Distinct(labels), labels)
}
