// Package predict models each mRNA from the miRNAs, by ridge regression or by
// the stepwise regression of Zhou, Qureshi and Sacan, and applies saved models.
package predict

import (
	"context"

	"mirgrid/jobs"
	"mirgrid/jobs/internal/contrast"
	"mirgrid/jobs/internal/knowledge"
	"mirgrid/jobs/internal/stat/linear"
)

// Analysis is predict.
var Analysis = jobs.Analysis{Name: "predict", Version: 3, New: func() jobs.Job { return new(Job) }}

const (
	stepwiseModel = "stepwise"
	ridgeModel    = "ridge"
)

// Job trains and cross-validates a model or, with Saved, applies one.
type Job struct {
	Study      jobs.Input[study]      `json:"study"`
	Saved      jobs.Input[savedModel] `json:"saved,omitempty"`
	Comparison *comparison            `json:"comparison,omitempty"`
	// Known holds each miRNA's known targets.
	Known jobs.Input[[]knowledge.Edges] `json:"known,omitempty"`
	// Pairs counts all pairs of a miRNA and a gene, by what Known says of them.
	Pairs pairCounts `json:"pairs"`

	Model string `json:"model"`
	// PEnter is that of stepwise, as the model or as a baseline.
	PEnter float64 `json:"p_enter,omitempty"`
	// Folds is Samples for leave-one-out, and 0 with a saved model.
	Folds int    `json:"folds,omitempty"`
	Seed  uint64 `json:"seed"`
	// Top is how many of a gene's ridge coefficients the table lists.
	Top        int      `json:"top,omitempty"`
	Covariates []string `json:"covariates,omitempty"`

	Genes   int `json:"genes"`
	MiRNAs  int `json:"mirnas"`
	Samples int `json:"samples"`
}

// stages are all but the last stage. Those of the model cut the genes into the same bands.
type stages struct {
	*Job
	bands int
	// tiles has a shard for each band in each group of folds.
	tiles  jobs.Output[tile]
	groups int

	scores       jobs.Output[bandScores]
	predicted    jobs.Output[[]byte] // lines of predicted.tsv
	model        jobs.Output[[]byte] // genes of the model file
	coefficients jobs.Output[coefficientSummary]
	lines        jobs.Output[[]byte] // of coefficients.tsv

	realTest      jobs.Output[contrast.Result]
	predictedTest jobs.Output[linear.Changes]
	shuffles      jobs.Output[[]headlines]
	baselines     jobs.Output[[]rival]
	rivalTests    jobs.Output[linear.Changes]
}

// Plan implements jobs.Job.
func (j *Job) Plan() jobs.Output[jobs.Result] { return j.plan(j.layout()) }

func (j *Job) plan(bands, groups int) jobs.Output[jobs.Result] {
	s := &stages{Job: j, bands: bands, groups: groups}
	if j.Saved != "" {
		s.planApplication()
	} else {
		s.planTraining()
	}
	s.scores = defineBands(s, jobs.Stage{
		Name: "score", Needs: jobs.Needs(j.Study, s.tiles), Params: []any{j.Folds, j.Seed}, Cost: j.cellCost(2e-8, 0),
	}, s.score)
	s.predicted = defineBands(s, jobs.Stage{
		Name: "predicted", Needs: jobs.Needs(j.Study, s.tiles), Params: 0, Cost: j.cellCost(2e-8, 9),
	}, s.predictedLines)
	needs := jobs.Needs(j.Study, j.Saved, s.tiles, s.scores, s.predicted, s.model, s.coefficients, s.lines, s.baselines, s.rivalTests)
	if j.Comparison != nil {
		s.planComparison()
		needs = append(needs, jobs.Needs(j.Comparison.Design, s.realTest, s.predictedTest, s.shuffles)...)
	}
	return jobs.Define(jobs.Stage{Name: "report", Shards: 1, Cost: j.reportCost(), Needs: needs}, s.result)
}

// defineBands defines a stage with a shard for each band of genes.
func defineBands[T any](s *stages, stage jobs.Stage, run func(context.Context, *jobs.Reader, study, int) (T, error)) jobs.Output[T] {
	stage.Shards = max(stage.Shards, s.bands)
	return jobs.Define(stage, func(ctx context.Context, r *jobs.Reader, shard int) (value T, err error) {
		cohort, err := s.Study.Read(ctx, r)
		if err != nil {
			return value, err
		}
		return run(ctx, r, cohort, shard)
	})
}

func (s *stages) span(band int) jobs.Span { return jobs.Split(s.Genes, s.bands, band) }

func (s *stages) planTraining() {
	s.model = defineBands(s, jobs.Stage{
		Name: "fit", Needs: jobs.Needs(s.Study), Params: []any{s.Model, s.PEnter}, Cost: s.fitCost(s.bands),
	}, s.fit)
	s.tiles = defineBands(s, jobs.Stage{
		Name: "validate", Shards: s.bands * s.groups, Needs: jobs.Needs(s.Study),
		Params: []any{s.Model, s.PEnter, s.Folds, s.Seed}, Cost: s.validateCost(s.bands),
	}, func(ctx context.Context, _ *jobs.Reader, cohort study, shard int) (tile, error) {
		return s.validate(ctx, cohort, s.span(shard/s.groups), jobs.Split(s.Folds, s.groups, shard%s.groups))
	})
	needs := jobs.Needs(s.Study, s.Known, s.model)
	s.lines = defineBands(s, jobs.Stage{Name: "coefficients", Needs: needs, Params: s.Top, Cost: s.listCost(45)}, s.coefficientLines)
	s.coefficients = defineBands(s, jobs.Stage{Name: "summary", Needs: needs, Params: s.Top, Cost: s.listCost(0)}, s.summarise)
	s.planRivals()
}

func (s *stages) planApplication() {
	s.tiles = defineBands(s, jobs.Stage{Name: "apply", Needs: jobs.Needs(s.Study, s.Saved), Params: 0, Cost: s.applyCost()},
		func(ctx context.Context, r *jobs.Reader, cohort study, band int) (tile, error) {
			saved, err := s.Saved.Read(ctx, r)
			if err != nil {
				return tile{}, err
			}
			return apply(ctx, cohort, saved.Genes[s.span(band).Start:s.span(band).End]), nil
		})
}

// fit trains a band's genes on all samples.
func (s *stages) fit(ctx context.Context, _ *jobs.Reader, cohort study, band int) (encoded []byte, err error) {
	model, err := s.newLearner(cohort.miRNAs(), cohort.holdOut(nil).Known)
	if err != nil {
		return nil, err
	}
	for first, block := range cohort.blocks(ctx, s.span(band)) {
		for i, f := range model.fit(ctx, first, block) {
			gene, err := encodeGene(cohort.Genes[first+i], f)
			if err != nil {
				return nil, err
			}
			encoded = append(encoded, gene...)
		}
	}
	return encoded, nil
}
