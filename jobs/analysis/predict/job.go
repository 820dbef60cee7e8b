// Package predict models each mRNA from the miRNAs, by stepwise regression
// (Zhou, Qureshi and Sacan) or ridge regression, and applies saved models.
package predict

import (
	"context"

	"mirgrid/jobs"
	"mirgrid/jobs/internal/knowledge"
	"mirgrid/jobs/internal/seq"
)

// Analysis is predict.
var Analysis = jobs.Analysis{Name: "predict", Version: 2, New: func() jobs.Job { return new(Job) }}

const (
	stepwiseModel = "stepwise"
	ridgeModel    = "ridge"
)

// Job trains and cross-validates a model or, with Saved, applies one.
type Job struct {
	Study      jobs.Input[study]      `json:"study"`
	Saved      jobs.Input[savedModel] `json:"saved,omitempty"`
	Comparison jobs.Input[comparison] `json:"comparison,omitempty"`
	// Known holds each miRNA's known targets.
	Known jobs.Input[[]knowledge.Edges] `json:"known,omitempty"`

	Model  string  `json:"model"`
	PEnter float64 `json:"p_enter,omitempty"`
	// Folds is Samples for leave-one-out, and 0 with a saved model.
	Folds    int    `json:"folds,omitempty"`
	Seed     uint64 `json:"seed"`
	TopGenes int    `json:"top_genes"`

	Genes   int `json:"genes"`
	MiRNAs  int `json:"mirnas"`
	Samples int `json:"samples"`
}

// stages are all but the last stage. Each cuts the genes into the same bands.
type stages struct {
	*Job
	bands int
	// tiles has a shard for each band in each group of folds.
	tiles  jobs.Output[tile]
	groups int

	scores       jobs.Output[[]score]
	predicted    jobs.Output[[]byte] // lines of predicted.tsv
	model        jobs.Output[[]byte] // genes of the model file
	coefficients jobs.Output[coefficientSummary]
	lines        jobs.Output[[]byte] // of coefficients.tsv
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
		Name: "score", Needs: jobs.Needs(j.Study, j.Comparison, s.tiles), Params: []any{j.Folds, j.Seed}, Cost: j.cellCost(2e-8, 0),
	}, s.score)
	s.predicted = defineBands(s, jobs.Stage{
		Name: "predicted", Needs: jobs.Needs(j.Study, s.tiles), Params: 0, Cost: j.cellCost(2e-8, 9),
	}, s.predictedLines)
	return jobs.Define(jobs.Stage{
		Name: "report", Shards: 1, Cost: j.reportCost(),
		Needs: jobs.Needs(j.Study, j.Saved, j.Comparison, j.Known, s.tiles, s.scores, s.predicted, s.model, s.coefficients, s.lines),
	}, s.result)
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
	s.lines = defineBands(s, jobs.Stage{Name: "coefficients", Needs: needs, Params: 0, Cost: s.termCost(2e-7, 45)}, s.coefficientLines)
	s.coefficients = defineBands(s, jobs.Stage{Name: "summary", Needs: needs, Params: 0, Cost: s.termCost(1e-7, 0)}, s.summarise)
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
	model, err := s.newLearner(cohort.miRNAs())
	if err != nil {
		return nil, err
	}
	for first, block := range cohort.blocks(ctx, s.span(band)) {
		for i, f := range model.fit(ctx, block) {
			gene, err := encodeGene(cohort.Genes[first+i], f)
			if err != nil {
				return nil, err
			}
			encoded = append(encoded, gene...)
		}
	}
	return encoded, nil
}

func (s *stages) score(ctx context.Context, r *jobs.Reader, cohort study, band int) ([]score, error) {
	groups, err := s.Comparison.Read(ctx, r)
	if err != nil {
		return nil, err
	}
	rows, err := s.predictions(ctx, r, band)
	if err != nil {
		return nil, err
	}
	scores, folds := make([]score, len(rows)), s.foldSamples()
	for i, predicted := range rows {
		scores[i] = newScore(cohort.gene(s.span(band).Start+i), seq.Convert[float64](predicted), folds, groups)
	}
	return scores, nil
}
