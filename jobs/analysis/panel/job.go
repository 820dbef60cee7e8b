// Package panel follows up a set of miRNAs in a cohort, as Alshalalfa and Alhajj
// (2013) do: how well it tells groups apart, and whether it splits survival.
package panel

import (
	"context"
	"slices"

	"mirgrid/jobs"
	"mirgrid/jobs/internal/simd"
	"mirgrid/jobs/internal/stat"
)

// Analysis is panel.
var Analysis = jobs.Analysis{Name: "panel", Version: 1, New: func() jobs.Job { return new(Job) }}

const folds = 10

// rounds is how often the cross-validation is repeated. In a cohort of 100, the
// draw of the folds alone moves the accuracy by a few points.
func rounds(samples int) int { return max(1, min(10, 1000/samples)) }

// Job has groups to classify, follow-up times, or both.
type Job struct {
	Groups   jobs.Input[grouped]  `json:"groups,omitempty"`
	FollowUp jobs.Input[followed] `json:"follow_up,omitempty"`
	Seed     uint64               `json:"seed"`
	MiRNAs   int                  `json:"mirnas"`
	Samples  int                  `json:"samples"`
}

// profiles is the panel's miRNAs in the samples that one test can use.
type profiles struct {
	MiRNAs, Samples []string
	Values          [][]float64 // by miRNA, then sample
}

type grouped struct {
	Cohort  profiles
	Column  string
	Classes []string
	ClassOf []int
}

type followed struct {
	Cohort profiles
	Column string // of the times
	Times  []float64
	Events []bool
}

// call is the class that a sample was given while it was held out.
type call struct{ Round, Sample, Fold, Class int }

// clustering is the samples in the dendrogram's order, cut in two at Split.
type clustering struct {
	Order []int
	Split int
}

// Plan implements jobs.Job.
func (j *Job) Plan() jobs.Output[jobs.Result] {
	pairs, memory := float64(j.Samples)*float64(j.Samples), 32<<20+100*int64(j.MiRNAs)*int64(j.Samples)
	var calls jobs.Output[[]call]
	if j.Groups != "" {
		seconds := float64(folds*rounds(j.Samples)) * pairs * (2e-8 + 2e-9*float64(j.MiRNAs))
		shards := jobs.ShardsFor(folds, seconds)
		calls = jobs.Define(jobs.Stage{Name: "classify", Shards: shards, Needs: jobs.Needs(j.Groups), Cost: jobs.Cost{Seconds: seconds, Memory: memory}},
			func(ctx context.Context, r *jobs.Reader, shard int) (calls []call, err error) {
				g, err := j.Groups.Read(ctx, r)
				for fold := shard; fold < folds && err == nil; fold += shards {
					for round := range rounds(len(g.ClassOf)) {
						calls = append(calls, g.holdOut(ctx, j.Seed, round, fold)...)
					}
				}
				return calls, err
			})
	}
	var clusters jobs.Output[clustering]
	if j.FollowUp != "" {
		cost := jobs.Cost{Seconds: pairs * (5e-9 + 5e-10*float64(j.MiRNAs)), Memory: memory}
		clusters = jobs.Define(jobs.Stage{Name: "cluster", Shards: 1, Needs: jobs.Needs(j.FollowUp), Cost: cost},
			func(ctx context.Context, r *jobs.Reader, _ int) (clustering, error) {
				f, err := j.FollowUp.Read(ctx, r)
				order, split := stat.Ward(ctx, simd.Transposed(f.Cohort.standardised()))
				return clustering{order, split}, err
			})
	}
	size := 100 * int64(j.Samples)
	return jobs.Define(jobs.Stage{
		Name: "report", Shards: 1, Needs: jobs.Needs(j.Groups, j.FollowUp, calls, clusters),
		Cost: jobs.Cost{Seconds: 0.01, Memory: memory, Stored: size, Output: size},
	}, func(ctx context.Context, r *jobs.Reader, _ int) (jobs.Result, error) {
		return j.result(ctx, r, calls, clusters)
	})
}

func (c profiles) standardised() [][]float64 {
	rows := make([][]float64, len(c.Values))
	for i, values := range c.Values {
		rows[i] = stat.Standardised(values)
	}
	return rows
}

// foldOf deals each class's samples out over the folds in random order.
func (g grouped) foldOf(seed uint64, round int) []int {
	order := stat.Stream(seed, "panel folds", round).Perm(len(g.ClassOf))
	slices.SortStableFunc(order, func(a, b int) int { return g.ClassOf[a] - g.ClassOf[b] })
	foldOf := make([]int, len(order))
	for place, sample := range order {
		foldOf[sample] = place % folds
	}
	return foldOf
}

// holdOut classifies one fold's samples, having scaled and trained on the others.
func (g grouped) holdOut(ctx context.Context, seed uint64, round, fold int) (calls []call) {
	var held, classOf []int
	for sample, in := range g.foldOf(seed, round) {
		if in == fold {
			held = append(held, sample)
		} else {
			classOf = append(classOf, g.ClassOf[sample])
		}
	}
	train, test := stat.NewHoldout(len(g.ClassOf), held).StandardiseRows(g.Cohort.standardised())
	for i, class := range classify(ctx, simd.Transposed(train), classOf, len(g.Classes), simd.Transposed(test)) {
		calls = append(calls, call{round, held[i], fold, class})
	}
	return calls
}
