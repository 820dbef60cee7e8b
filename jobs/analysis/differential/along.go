package differential

import (
	"context"
	"math"

	"mirgrid/jobs"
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
	rest.Covariates = rest.Covariates[1:]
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

// slopeStage has a shard for each group's own slope. It stores nothing for a slope
// that the patients' blocks absorb, as they do when both tissues share an age.
func (m Matrix) slopeStage(tested jobs.Output[contrast.Result]) jobs.Output[linear.Changes] {
	cost := m.TestCost()
	cost.Seconds *= float64(len(sides))
	return jobs.Define(jobs.Stage{Name: m.stageName("slopes"), Shards: len(sides), Needs: jobs.Needs(m.Study, m.About, tested), Params: m, Cost: cost},
		func(ctx context.Context, r *jobs.Reader, side int) (linear.Changes, error) {
			v, err := m.read(ctx, r, tested)
			if err != nil {
				return linear.Changes{}, err
			}
			model := v.about.Slopes[side].With(v.tested.Surrogates...)
			if !model.Estimable() {
				return linear.Changes{}, nil
			}
			fit, err := v.study.Test(ctx, model)
			return fit.Changes, err
		})
}

// slopeColumns returns the columns of each group's own slope.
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
