// Package targets finds the miRNAs whose targets are repressed in a cohort, and
// ranks the pairs of a miRNA and a target by their sites and their correlation.
package targets

import (
	"context"
	"math"
	"slices"

	"gonum.org/v1/gonum/floats"

	"mirgrid/jobs"
	"mirgrid/jobs/internal/contrast"
	"mirgrid/jobs/internal/knowledge"
	"mirgrid/jobs/internal/stat"
	"mirgrid/jobs/internal/stat/measure"
	"mirgrid/jobs/internal/stat/sites"
	"mirgrid/storage"
)

// Analysis is targets.
var Analysis = jobs.Analysis{Name: "targets", Version: 1, New: func() jobs.Job { return new(Job) }}

// Job tests each miRNA of a cohort against its targets.
type Job struct {
	Study      jobs.Input[study]          `json:"study"`
	Candidates jobs.Input[candidates]     `json:"candidates"`
	GeneSets   jobs.Input[knowledge.Sets] `json:"gene_sets,omitempty"`
	// Changes is nil without a contrast.
	Changes *comparisons `json:"changes,omitempty"`
	// AdjustedFor names the covariates.
	AdjustedFor []string `json:"adjusted_for,omitempty"`
	Size        size     `json:"size"`
}

type comparisons struct {
	MiRNA  contrast.Comparison `json:"mirna"`
	MRNA   contrast.Comparison `json:"mrna"`
	Groups contrast.Groups     `json:"groups"`
}

type size struct {
	MiRNAs  int `json:"mirnas"`
	Genes   int `json:"genes"`
	Samples int `json:"samples"`
	// Pairs counts the measured miRNAs' targets, and FamilyPairs those of the Families.
	Pairs       int `json:"pairs"`
	Families    int `json:"families"`
	FamilyPairs int `json:"family_pairs"`
	// Members counts the genes of all gene sets.
	Members int `json:"members,omitempty"`
}

// study is the cohort's two matrices, whose samples are in the same order.
type study struct {
	MiRNAs, Genes matrix
	Design        measure.Design
	// Groups holds the samples of the cases and of the controls, or nothing without a contrast.
	Groups [][]int
	// Labels names each sample's group, for the figures.
	Labels []string
}

type matrix struct {
	Features []string
	Values   storage.Array[float64] // feature by feature, with NaN where none was measured
}

func (m matrix) row(feature int) []float64 {
	samples := len(m.Values) / len(m.Features)
	return m.Values[feature*samples:][:samples]
}

// filled returns a feature's values, with their median in the gaps.
func (m matrix) filled(feature int) []float64 {
	row := m.row(feature)
	if !floats.HasNaN(row) {
		return row
	}
	filled, median := slices.Clone(row), stat.Median(slices.DeleteFunc(slices.Clone(row), math.IsNaN))
	for sample, value := range row {
		if math.IsNaN(value) {
			filled[sample] = median
		}
	}
	return filled
}

// candidates is what the target tables say of the measured genes.
type candidates struct {
	// Own holds each measured miRNA's targets.
	Own []knowledge.Edges
	// Families holds every distinct set of targets in the tables, measured miRNA or not. They are the null.
	Families []knowledge.Edges
}

// sets returns the Families and then the Own, weighted on one scale, with the genes' load.
func (c candidates) sets(genes int) ([]sites.Set, sites.Load) {
	sets := knowledge.Weighted(slices.Concat(c.Families, c.Own))
	return sets, sites.NewLoad(genes, sets[:len(c.Families)])
}

// stages are what the report reads. Those that are sharded hold an item for each miRNA.
type stages struct {
	regulators  jobs.Output[[]regulator]
	pairs       jobs.Output[[]correlations]
	pathways    jobs.Output[[][]pathway]
	mirna, mrna jobs.Output[contrast.Result]
}

// Plan implements jobs.Job.
func (j *Job) Plan() jobs.Output[jobs.Result] {
	s := stages{regulators: j.regulatorStage(j.profileStage()), pairs: j.pairStage()}
	if j.GeneSets != "" {
		s.pathways = j.pathwayStage(s.regulators)
	}
	if j.Changes != nil {
		s.mirna, s.mrna = j.Changes.MiRNA.Stage(), j.Changes.MRNA.Stage()
	}
	return jobs.Define(jobs.Stage{
		Name: "report", Shards: 1, Cost: j.reportCost(),
		Needs: jobs.Needs(j.Study, j.Candidates, j.GeneSets, s.regulators, s.pairs, s.pathways, s.mirna, s.mrna),
	}, func(ctx context.Context, r *jobs.Reader, _ int) (jobs.Result, error) {
		o, err := j.gather(ctx, r, s)
		if err != nil {
			return jobs.Result{}, err
		}
		return o.result(), nil
	})
}

func (j *Job) inputs(ctx context.Context, r *jobs.Reader) (study, candidates, error) {
	s, err := j.Study.Read(ctx, r)
	if err != nil {
		return s, candidates{}, err
	}
	c, err := j.Candidates.Read(ctx, r)
	return s, c, err
}

// byMiRNA defines a stage that computes one item for each miRNA. setUp runs once
// for all the shards on a worker, and returns the function that computes an item.
func byMiRNA[T any](j *Job, name string, cost jobs.Cost, more []jobs.Source,
	setUp func(context.Context, *jobs.Reader, study, candidates) (func(mirna int) T, error),
) jobs.Output[[]T] {
	shards := jobs.ShardsFor(j.Size.MiRNAs, cost.Seconds)
	// The inputs say everything, so a run with other gene sets reuses the stages that do not read them.
	stage := jobs.Stage{Name: name, Shards: shards, Needs: append(jobs.Needs(j.Study, j.Candidates), more...), Params: j.Size.MiRNAs, Cost: cost}
	return jobs.Define(stage, func(ctx context.Context, r *jobs.Reader, shard int) (items []T, err error) {
		s, c, err := j.inputs(ctx, r)
		if err != nil {
			return nil, err
		}
		compute, err := jobs.Shared(ctx, r, func() (func(int) T, int64, error) {
			compute, err := setUp(ctx, r, s, c)
			return compute, cost.Memory - j.inputBytes(), err
		})
		span := jobs.Split(j.Size.MiRNAs, shards, shard)
		for mirna := span.Start; mirna < span.End && err == nil; mirna, err = mirna+1, ctx.Err() {
			items = append(items, compute(mirna))
		}
		return items, err
	})
}
