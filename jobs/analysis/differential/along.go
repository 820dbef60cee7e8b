package differential

import (
	"math"

	"mirgrid/jobs/internal/cohort"
	"mirgrid/jobs/internal/contrast"
	"mirgrid/jobs/internal/seq"
	"mirgrid/jobs/internal/stat/linear"
	"mirgrid/jobs/mistake"
)

// sides name the groups in the columns of slopes, in the order of slopeModels.
var sides = [...]string{"case", "control"}

// slopeModels returns three forms of one model, in which each group has a line of
// its own along the first covariate. They test the difference between the slopes,
// the cases' slope and the controls' slope.
func slopeModels(c *cohort.Cohort) (difference linear.Design, slopes []linear.Design, err error) {
	along, rest := c.Covariates[0], c.Design
	// A subject that is followed over time is a block too, though it lies within one group.
	rest.Covariates, rest.Blocked = rest.Covariates[1:], rest.Patients != nil
	base := contrast.Model(rest).With(c.Group)
	mean, samples := seq.Mean(along.Numbers), len(c.Group)
	all, cases, controls := make([]float64, samples), make([]float64, samples), make([]float64, samples)
	for s, x := range along.Numbers {
		if all[s] = x - mean; c.Group[s] == cohort.Case {
			cases[s] = all[s]
		} else {
			controls[s] = all[s]
		}
	}
	testing := func(tested, other []float64) linear.Design {
		model := base.With(other)
		model.Tested = tested
		return model
	}
	difference = testing(cases, all)
	switch {
	case !difference.Estimable() || !testing(controls, all).Estimable():
		err = mistake.Errorf("--along: column %q must vary within both groups of %s, apart from the covariates and, where patients have several samples, within a patient (see --patient)",
			along.Column, c.Name)
	case difference.DF() < 1:
		err = mistake.Errorf("--along: a line for each group leaves nothing to judge the noise by in the %d samples of %s", samples, c.Name)
	}
	return difference, []linear.Design{testing(cases, controls), testing(controls, cases)}, err
}

// slopeColumns returns the columns of each group's own slope. They hold NA where the
// patients' blocks absorb it, as when both of a patient's tissues have one age.
func slopeColumns(slopes []linear.Changes) (columns []contrast.Column) {
	for side, c := range slopes {
		add := func(name, meaning string, values []float64) {
			columns = append(columns, contrast.Column{Name: sides[side] + "_" + name, Meaning: meaning, Cell: func(i int) any {
				if len(values) == 0 {
					return math.NaN()
				}
				return values[i]
			}})
		}
		add("slope", "The log₂ change for each unit of --along in the "+sides[side]+" samples.", c.LogFC)
		add("p", "The p-value of that slope.", c.P)
		add("fdr", "The false discovery rate of that slope.", c.FDR)
	}
	return columns
}
