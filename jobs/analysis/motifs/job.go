// Package motifs counts the small patterns in the miRNA–disease graph and in its
// projection on diseases, and compares them with random graphs (DISMIRA).
package motifs

import (
	"context"

	"mirgrid/jobs"
	"mirgrid/jobs/internal/knowledge/literature"
	"mirgrid/jobs/internal/stat"
)

// Analysis is the motifs job.
var Analysis = jobs.Analysis{Name: "motifs", Version: 2, New: func() jobs.Job { return new(job) }}

type job struct {
	Table        jobs.Input[*literature.Table] `json:"diseases"`
	Associations int                           `json:"associations"`
	Null         null                          `json:"null"`
	// From and To are the ends of the paths to list, by node. No To means every disease.
	From []int `json:"from,omitempty"`
	To   []int `json:"to,omitempty"`
}

// null describes the random graphs.
type null struct {
	Graph    jobs.Input[ties] `json:"graph"`
	Diseases int              `json:"diseases"`
	Edges    int              `json:"edges"`
	Random   int              `json:"random"`
	// Stride says that the projection of every so many is counted.
	Stride int    `json:"stride"`
	Seed   uint64 `json:"seed"`
	// Steps is the work to make and count one random graph, and
	// ProjectionSteps that to count its projection, in about a nanosecond each.
	Steps           int64 `json:"steps"`
	ProjectionSteps int64 `json:"projection_steps"`
}

// Counting a projection takes time by its triangles, which outgrow the rows. Where that
// would take most of the time, it is done for fewer graphs: 100 give a Z-score to 7%.
const (
	mostStride     = 10
	leastProjected = 100
)

func newNull(d *jobs.Draft, g ties, random int) null {
	n := null{Graph: jobs.Attach(d, g), Diseases: g.Columns, Random: random, Seed: d.Seed}
	for _, row := range g.Rows {
		n.Edges += len(row)
	}
	n.Steps = 10_000 + 230*int64(n.Edges) + 3*g.centredOnRows()[path3]
	// A random projection may be far denser than the real one. The seed is fixed, so that --seed changes no stride.
	sample := randomised(context.Background(), g, stat.Stream(0, "motifs", "cost"))
	n.ProjectionSteps = censusSteps(sample.projection(sample.hubsFirst()))
	n.Stride = max(1, min(int(n.ProjectionSteps/(2*n.Steps)), mostStride, random/leastProjected))
	return n
}

// randomCounts is what some random graphs gave.
type randomCounts struct {
	Graphs, Projections []counts
	// Squares sums those at each disease.
	Squares []int64
}

// Plan counts the random graphs in shards, and then the real one.
func (j *job) Plan() jobs.Output[jobs.Result] {
	random, n := j.Null.define(), int64(j.Associations)
	cost := jobs.Cost{
		Seconds: 1e-9 * float64(j.Null.Steps+j.Null.ProjectionSteps+n*(3000+4*int64(j.Null.Diseases))),
		Memory:  j.Null.memory() + 2000*n, Stored: 400 * n, Output: 400 * n,
	}
	return jobs.Define(jobs.Stage{Name: "report", Shards: 1, Needs: jobs.Needs(j.Table, random), Cost: cost},
		func(ctx context.Context, r *jobs.Reader, _ int) (jobs.Result, error) {
			table, err := j.Table.Read(ctx, r)
			if err != nil {
				return jobs.Result{}, err
			}
			shards, err := random.ReadAll(ctx, r)
			if err != nil {
				return jobs.Result{}, err
			}
			all := randomCounts{Squares: make([]int64, j.Null.Diseases)}
			for _, shard := range shards {
				all.Graphs, all.Projections = append(all.Graphs, shard.Graphs...), append(all.Projections, shard.Projections...)
				for d, squares := range shard.Squares {
					all.Squares[d] += squares
				}
			}
			return j.result(ctx, table, all), nil
		})
}

// memory allows for a few projections and copies of the edges.
func (n null) memory() int64 {
	return 32<<20 + int64(n.Diseases)*int64(n.Diseases)/2 + 100*int64(n.Edges)
}

// define returns the stage of the random graphs, or no stage if there are none.
func (n null) define() (stage jobs.Output[randomCounts]) {
	if n.Random == 0 {
		return stage
	}
	seconds := 1e-9 * float64(n.Steps+n.ProjectionSteps/int64(n.Stride)) * float64(n.Random)
	shards := jobs.ShardsFor(n.Random/n.Stride, seconds)
	cost := jobs.Cost{Seconds: seconds, Memory: n.memory(), Stored: 80*int64(n.Random) + 5*int64(shards*n.Diseases)}
	return jobs.Define(jobs.Stage{Name: "random", Shards: shards, Needs: jobs.Needs(n.Graph), Params: n, Cost: cost},
		func(ctx context.Context, r *jobs.Reader, shard int) (randomCounts, error) {
			actual, err := n.Graph.Read(ctx, r)
			all, span := randomCounts{Squares: make([]int64, n.Diseases)}, jobs.Split(n.Random, shards, shard)
			for i := span.Start; i < span.End && err == nil && ctx.Err() == nil; i++ {
				g := randomised(ctx, actual, stat.Stream(n.Seed, "motifs", i))
				at := g.shapesAt()
				all.Graphs = append(all.Graphs, g.census(at))
				for d := range at {
					all.Squares[d] += at[d][square]
				}
				if i%n.Stride == 0 {
					all.Projections = append(all.Projections, census(ctx, g.projection(g.hubsFirst())))
				}
			}
			return all, err
		})
}
