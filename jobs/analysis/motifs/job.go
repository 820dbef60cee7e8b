// Package motifs counts the small patterns in the miRNA–disease graph and in its
// projection on diseases, and compares them with random graphs (DISMIRA).
package motifs

import (
	"context"
	"slices"
	"strings"

	"mirgrid/jobs"
	"mirgrid/jobs/internal/knowledge/literature"
	"mirgrid/jobs/internal/stat"
)

// Analysis is the motifs job.
var Analysis = jobs.Analysis{Name: "motifs", Version: 1, New: func() jobs.Job { return new(job) }}

type job struct {
	Table        jobs.Input[*literature.Table] `json:"diseases"`
	Associations int                           `json:"associations"`
	// Networks are the miRNA–disease graph and its projection.
	Networks [2]null `json:"networks"`
	// From and To are the ends of the paths to list, by node. No To means every disease.
	From []int `json:"from,omitempty"`
	To   []int `json:"to,omitempty"`
}

// null describes the random graphs of one network.
type null struct {
	Network string             `json:"network"`
	Graph   jobs.Input[*graph] `json:"graph"`
	Nodes   int                `json:"nodes"`
	Random  int                `json:"random"`
	Seed    uint64             `json:"seed"`
	// Steps is the work for one random graph, in about a nanosecond each.
	Steps int64 `json:"steps"`
}

func newNull(d *jobs.Draft, network string, g *graph, random int) null {
	g = g.hubsFirst()
	return null{network, jobs.Attach(d, g), g.Nodes, random, d.Seed, steps(g)}
}

// steps estimates the work of randomising and counting g: trades move about
// every edge, and the census intersects rows for pairs and for triangles.
func steps(g *graph) int64 {
	var wedges, corners int64
	for u, degree := range g.degrees() {
		wedges += choose2(int64(degree))
		for v := range g.neighbours(u).members {
			if v < u {
				corners += int64(g.neighbours(u).shared(g.neighbours(v)))
			}
		}
	}
	nodes, words := int64(g.Nodes), int64(g.words())
	return 1000 + rounds*(3*int64(g.edges())+nodes*(20+2*words)) + min(wedges, choose2(nodes))*(2+words/2) + corners/3*(1+words/8)
}

// diseaseGraph numbers the diseases first, then the miRNAs.
func diseaseGraph(t *literature.Table) *graph {
	g := newGraph(len(t.Partners), len(t.MiRNAs))
	for _, a := range t.Associations {
		g.link(a.Partner, len(t.Partners)+a.MiRNA)
	}
	return g
}

// Plan counts the random graphs of each network in shards, and then the real ones.
func (j *job) Plan() jobs.Output[jobs.Result] {
	nulls := [2]jobs.Output[[]counts]{j.Networks[0].define(), j.Networks[1].define()}
	n := int64(j.Associations)
	cost := jobs.Cost{
		Seconds: 1e-9 * float64(j.Networks[0].Steps+j.Networks[1].Steps+n*(3000+4*int64(j.Networks[1].Nodes))),
		Memory:  j.Networks[0].memory() + 2000*n, Stored: 400 * n, Output: 400 * n,
	}
	return jobs.Define(jobs.Stage{Name: "report", Shards: 1, Needs: jobs.Needs(j.Table, nulls[0], nulls[1]), Cost: cost},
		func(ctx context.Context, r *jobs.Reader, _ int) (jobs.Result, error) {
			table, err := j.Table.Read(ctx, r)
			if err != nil {
				return jobs.Result{}, err
			}
			var random [2][]counts
			for i, stage := range nulls {
				shards, err := stage.ReadAll(ctx, r)
				if err != nil {
					return jobs.Result{}, err
				}
				random[i] = slices.Concat(shards...)
			}
			return j.result(ctx, table, random), nil
		})
}

// memory allows for a few copies of the matrix.
func (n null) memory() int64 { return 32<<20 + int64(n.Nodes)*int64(n.Nodes)/2 }

// define returns the stage of the random graphs, or no stage if there are none.
func (n null) define() (stage jobs.Output[[]counts]) {
	if n.Random == 0 {
		return stage
	}
	cost := jobs.Cost{Seconds: 1e-9 * float64(n.Steps) * float64(n.Random), Memory: n.memory(), Stored: 40 * int64(n.Random)}
	shards := jobs.ShardsFor(n.Random, cost.Seconds)
	return jobs.Define(jobs.Stage{
		Name: strings.ReplaceAll(n.Network, "-", "_"), Shards: shards, Needs: jobs.Needs(n.Graph), Params: n, Cost: cost,
	}, func(ctx context.Context, r *jobs.Reader, shard int) (all []counts, err error) {
		g, err := n.Graph.Read(ctx, r)
		if err != nil {
			return nil, err
		}
		span := jobs.Split(n.Random, shards, shard)
		for i := span.Start; i < span.End && ctx.Err() == nil; i++ {
			all = append(all, census(ctx, randomised(ctx, g, stat.Stream(n.Seed, "motifs", n.Network, i))))
		}
		return all, nil
	})
}
