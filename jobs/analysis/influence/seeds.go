package influence

import (
	"context"
	"math"
	"slices"

	"mirgrid/jobs"
	"mirgrid/jobs/internal/seq"
	"mirgrid/jobs/internal/stat/diffusion"
)

// seed is one greedy pick, with what it and the earlier picks achieve together.
// In a union, each figure is the mean over the diseases.
type seed struct {
	Node     int32
	Coverage float64 // nodes activated, other than the seeds
	SE       float64
	Active   float64 // with the seeds
	Percent  float64 // Active, of all nodes
}

// pick defines the stage that adds to the earlier seeds the node that leaves
// the largest share of the network active. Ties go to the first by name.
func (p planner) pick(name string, gains tallies, earlier jobs.Output[[]seed]) jobs.Output[[]seed] {
	stage := jobs.Stage{
		Name: name, Shards: 1, Needs: jobs.Needs(p.Study, gains, earlier), Params: struct{}{},
		Cost: jobs.Cost{Seconds: 5e-9 * float64(p.Size.Edges), Memory: 16<<20 + 32*int64(p.Size.Edges)},
	}
	return jobs.Define(stage, func(ctx context.Context, r *jobs.Reader, _ int) ([]seed, error) {
		s, err := p.Study.Read(ctx, r)
		if err != nil {
			return nil, err
		}
		seeds, err := readSeeds(ctx, r, earlier)
		if err != nil {
			return nil, err
		}
		totals, err := merged(ctx, r, gains)
		if err != nil {
			return nil, err
		}
		best := seed{Percent: -1}
		for _, c := range candidates(s, totals, nodesOf(seeds)) {
			if c.Percent > best.Percent {
				best = c
			}
		}
		return append(slices.Clip(seeds), best), nil
	})
}

// candidates returns what each node that is not yet a seed would achieve as the next.
func candidates(s study, totals []diffusion.Tally, seeds []int32) []seed {
	all := make([]seed, len(s.Names))
	eligible := make([]bool, len(s.Names))
	networks := float64(len(s.Networks))
	for i, n := range s.Networks {
		member, _ := n.members(withSNPs)
		count, present := seq.Count(member, true), 0.0
		for _, node := range seeds {
			if member[node] {
				present++
			}
		}
		for node := range all {
			coverage, se := totals[i].Coverage(node)
			active := coverage + present
			if member[node] {
				active, eligible[node] = active+1, true
			}
			c := &all[node]
			c.Node = int32(node)
			c.Coverage += coverage / networks
			c.SE = math.Hypot(c.SE, se/networks)
			c.Active += active / networks
			c.Percent += 100 * active / float64(max(count, 1)) / networks
		}
	}
	for _, node := range seeds {
		eligible[node] = false
	}
	return slices.DeleteFunc(all, func(c seed) bool { return !eligible[c.Node] })
}

// readSeeds returns the seeds of a pick, or none if the stage is absent.
func readSeeds(ctx context.Context, r *jobs.Reader, picked jobs.Output[[]seed]) ([]seed, error) {
	if picked.Shards() == 0 {
		return nil, nil
	}
	return picked.Read(ctx, r, 0)
}

func nodesOf(seeds []seed) []int32 {
	nodes := make([]int32, len(seeds))
	for i, s := range seeds {
		nodes[i] = s.Node
	}
	return nodes
}
