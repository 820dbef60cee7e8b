// Package influence ranks the nodes of a network by how far activation spreads
// from them (miRfluence; Nalluri 2017, chapters 6 and 7).
//
// Its stages are: the optimised weights of each disease, if asked for; the
// Monte Carlo runs; for each seed, a pick and more runs; and the report.
package influence

import (
	"context"
	"fmt"

	"mirgrid/jobs"
	"mirgrid/jobs/internal/stat"
	"mirgrid/jobs/internal/stat/diffusion"
)

// Analysis is the influence job.
var Analysis = jobs.Analysis{Name: "influence", Version: 2, New: func() jobs.Job { return new(job) }}

type job struct {
	Study jobs.Input[study] `json:"study"`
	// Flows is present for optimised weights, with one problem a disease.
	Flows jobs.Input[[]flowProblem] `json:"flows,omitempty"`

	Weights  string          `json:"weights"`
	Model    diffusion.Model `json:"model"`
	Runs     int             `json:"runs"`
	Seed     uint64          `json:"seed"`
	Best     int             `json:"best,omitempty"`
	Diseases []string        `json:"diseases,omitempty"`
	Combine  string          `json:"combine,omitempty"`
	SNPs     bool            `json:"snps,omitempty"`
	// Emptied says why there is no edge, if there is none.
	Emptied string `json:"emptied,omitempty"`
	Size    size   `json:"size"`
}

// size is what the plan needs to know of the inputs.
type size struct {
	Nodes        int `json:"nodes"`
	Edges        int `json:"edges"`
	FlowEdges    int `json:"flow_edges,omitempty"`
	Batches      int `json:"batches"`
	Microseconds int `json:"microseconds_a_run"`
}

// planner holds the stages that others read.
type planner struct {
	*job
	weights jobs.Output[flowSolution]
}

// tallies is a stage of runs. Each shard has a tally for each network.
type tallies = jobs.Output[[]diffusion.Tally]

func (j *job) Plan() jobs.Output[jobs.Result] {
	p := planner{job: j}
	if j.Flows != "" {
		p.weights = p.optimise()
	}
	var seeds jobs.Output[[]seed]
	var before tallies
	if j.SNPs {
		before = p.simulate("before", withoutSNPs, seeds)
	}
	runs := p.simulate("runs", withSNPs, seeds)
	for k, gains := 1, runs; k <= j.Best; k++ {
		if k > 1 {
			gains = p.simulate(fmt.Sprint("gains", k), withSNPs, seeds)
		}
		seeds = p.pick(fmt.Sprint("seed", k), gains, seeds)
	}
	return p.report(runs, before, seeds)
}

// simulate defines a stage of runs, in which any earlier seeds are active too.
func (p planner) simulate(name string, version version, earlier jobs.Output[[]seed]) tallies {
	seconds := float64(p.Runs) * float64(p.Size.Microseconds) / 1e6
	// A usual job takes a second or two, so it gets up to eight short shards to keep a few cores busy.
	shards := max(jobs.ShardsFor(p.Size.Batches, seconds), jobs.ShardsFor(min(p.Size.Batches, 8), 8*seconds))
	stage := jobs.Stage{
		Name: name, Shards: shards, Needs: jobs.Needs(p.Study, p.weights, earlier),
		Params: []any{p.Model, p.Runs, p.Seed},
		Cost: jobs.Cost{
			Seconds: seconds,
			Memory:  16<<20 + 64*int64(p.Size.Edges) + 200*int64(p.Size.Nodes),
			Stored:  16 * int64(shards*p.Size.Nodes*max(1, len(p.Diseases))),
		},
	}
	return jobs.Define(stage, func(ctx context.Context, r *jobs.Reader, shard int) ([]diffusion.Tally, error) {
		runners, err := p.runners(ctx, r, version)
		if err != nil {
			return nil, err
		}
		seeds, err := readSeeds(ctx, r, earlier)
		if err != nil {
			return nil, err
		}
		result := make([]diffusion.Tally, len(runners))
		for i, runner := range runners {
			trial := diffusion.Trial{Runs: p.Runs, Seed: runner.seed, Seeds: nodesOf(seeds)}
			batches := jobs.Split(runner.Batches(p.Runs), shards, shard)
			if result[i], err = runner.Simulate(ctx, trial, batches.Start, batches.End); err != nil {
				return nil, err
			}
		}
		return result, nil
	})
}

// runner simulates one network. Its seed is the same in every stage, so that they all see the same runs.
type runner struct {
	*diffusion.Sampler
	seed uint64
}

func (p planner) runners(ctx context.Context, r *jobs.Reader, v version) ([]runner, error) {
	return jobs.Shared(ctx, r, func() (runners []runner, size int64, err error) {
		s, err := p.weighted(ctx, r)
		for _, n := range s.Networks {
			runners = append(runners, runner{diffusion.NewSampler(n.graph(v), p.Model), stat.Seed(p.Seed, "runs", n.Label)})
		}
		return runners, 32 * int64(p.Size.Edges), err
	})
}

// merged adds up the shards of a stage of runs, for each network.
func merged(ctx context.Context, r *jobs.Reader, runs tallies) ([]diffusion.Tally, error) {
	var totals []diffusion.Tally
	for shard := range runs.Shards() {
		parts, err := runs.Read(ctx, r, shard)
		if err != nil {
			return nil, err
		}
		for i, part := range parts {
			if shard == 0 {
				totals = append(totals, diffusion.NewTally(len(part.Sum)))
			}
			totals[i].Merge(part)
		}
	}
	return totals, nil
}
