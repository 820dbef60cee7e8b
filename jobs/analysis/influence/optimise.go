package influence

import (
	"context"
	"slices"

	"mirgrid/jobs"
	"mirgrid/jobs/internal/stat/diffusion"
	"mirgrid/jobs/internal/stat/flow"
	"mirgrid/storage"
)

// flowProblem is one disease's whole network, and each node's mean log2 fold change.
type flowProblem struct {
	Graph  diffusion.Graph
	Change storage.Array[float64]
}

// flowSolution is that network with its optimised weights.
type flowSolution struct {
	Graph diffusion.Graph
	Slack float64
}

func (p planner) optimise() jobs.Output[flowSolution] {
	edges := int64(p.Size.FlowEdges)
	stage := jobs.Stage{
		Name: "weights", Shards: max(1, len(p.Diseases)), Needs: jobs.Needs(p.Flows), Params: struct{}{},
		Cost: jobs.Cost{Seconds: 8e-6 * float64(edges), Memory: 16<<20 + 200*edges, Stored: 16 * edges},
	}
	return jobs.Define(stage, func(ctx context.Context, r *jobs.Reader, shard int) (flowSolution, error) {
		problems, err := p.Flows.Read(ctx, r)
		if err != nil {
			return flowSolution{}, err
		}
		g := problems[shard].Graph
		weights, slack, err := flow.Weights(ctx, g.Source, g.Target, problems[shard].Change)
		g.Weight = weights
		return flowSolution{g, slack}, err
	})
}

// weighted returns the study with its final weights.
func (p planner) weighted(ctx context.Context, r *jobs.Reader) (study, error) {
	s, err := p.Study.Read(ctx, r)
	if err != nil || p.Flows == "" {
		return s, err
	}
	solutions, err := p.weights.ReadAll(ctx, r)
	if err != nil {
		return study{}, err
	}
	s.Networks = slices.Clone(s.Networks)
	for i := range s.Networks {
		n, factors := &s.Networks[i], solutions[i:i+1]
		if len(s.Networks) < len(solutions) { // an intersection
			factors = solutions
		}
		n.Graph.Weight = slices.Repeat([]float64{1}, len(n.Graph.Source))
		for _, factor := range factors {
			multiply(n.graph(withoutSNPs), factor.Graph)
		}
		n.weighAdded()
	}
	return s, nil
}

// multiply multiplies the weights of part by those of whole, which has all its edges in the same order.
func multiply(part, whole diffusion.Graph) {
	at := 0
	for k := range part.Weight {
		for whole.Source[at] != part.Source[k] || whole.Target[at] != part.Target[k] {
			at++
		}
		part.Weight[k] *= whole.Weight[at]
	}
}
