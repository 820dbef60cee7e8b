// Package flow derives edge weights from expression (Nalluri 2017, equation
// 6.1). With e the size of each node's change, it chooses 0 ≤ X ≤ 1 to
//
//	minimise Σ|s_i|, where Σ_j e_j·X_ji = e_i and e_i·Σ_j X_ij + s_i = e_i.
//
// A node whose in-edges cannot reach e_i gets all that they can give. Many X
// reach the minimum, and Weights returns the one with the least ΣX².
//
// With e_i·X_ij as a flow, each node demands e_i and would like to supply e_i.
// The total flow is fixed, so the least slack is the least supply beyond the
// e_i. A minimum cut describes all flows that reach it (cut.go), and the
// shortest X among them is a projection (project.go).
package flow

import (
	"context"
	"math"
	"slices"
)

// negligible is the share of the largest change below which a change counts
// as none. Means of opposite changes leave such remainders.
const negligible = 1e-6

// edge is one that can carry flow: both of its ends changed.
type edge struct{ source, target int32 }

// problem is the programme, scaled so that the largest change is 1.
type problem struct {
	edges          []edge
	supply, demand []float64
}

// Weights returns X for each edge, given each node's change, and the slack Σ|s_i|.
func Weights(ctx context.Context, source, target []int32, change []float64) (weights []float64, slack float64, err error) {
	p := problem{supply: scaled(change), demand: make([]float64, len(change))}
	var places []int
	for k, i := range source {
		if j := target[k]; p.supply[i] > 0 && p.supply[j] > 0 {
			p.edges, places = append(p.edges, edge{i, j}), append(places, k)
			p.demand[j] = min(p.demand[j]+p.supply[i], p.supply[j])
		}
	}
	strained, short := minimumCut(ctx, p)

	// A strained source has nothing to spare for a target that is not short.
	open := 0
	for k, e := range p.edges {
		if short[e.target] || !strained[e.source] {
			p.edges[open], places[open] = e, places[k]
			open++
		}
	}
	p.edges = p.edges[:open]
	x, err := project(ctx, p, strained)
	if err != nil {
		return nil, 0, err
	}

	weights = make([]float64, len(source))
	given := make([]float64, len(change))
	for k, e := range p.edges {
		weights[places[k]] = math.Round(x[k]*1e9) / 1e9 // what lies below is the solver's noise
		given[e.source] += x[k]
	}
	for i, c := range change {
		slack += math.Abs(c * (1 - given[i]))
	}
	return weights, slack, nil
}

func scaled(change []float64) []float64 {
	e := make([]float64, len(change))
	for i, c := range change {
		e[i] = math.Abs(c)
	}
	largest := slices.Max(append(e, 0))
	for i := range e {
		if e[i] > negligible*largest {
			e[i] /= largest
		} else {
			e[i] = 0
		}
	}
	return e
}
