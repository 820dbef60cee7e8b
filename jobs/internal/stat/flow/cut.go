package flow

import (
	"context"
	"math"
	"slices"
)

// dry is the amount of flow that counts as rounding error.
const dry = 1e-14

// minimumCut finds the set of targets whose demand most exceeds the supply of
// all their sources: the short targets, and those strained sources. By
// complementary slackness, a flow has the least slack exactly when strained
// sources give their supply or more, all to short targets, and the others give
// their supply or less.
//
// It pushes a maximum flow from the targets back to the sources by Dinic's
// method. What unmet demand can still reach is the set.
func minimumCut(ctx context.Context, p problem) (strained, short []bool) {
	n := len(p.supply)
	t := transport{
		edges: p.edges, flow: make([]float64, len(p.edges)),
		left: slices.Concat(p.demand, p.supply), incident: make([][]int32, 2*n),
		level: make([]int32, 2*n), tried: make([]int, 2*n), sources: int32(n),
	}
	for k, e := range p.edges {
		t.incident[e.target] = append(t.incident[e.target], int32(k))
		t.incident[t.sources+e.source] = append(t.incident[t.sources+e.source], int32(k))
	}
	for t.layer() && ctx.Err() == nil {
		clear(t.tried)
		for target := range t.sources {
			if t.level[target] == 1 {
				t.left[target] -= t.push(target, t.left[target])
			}
		}
	}
	reached := make([]bool, 2*n)
	for v, level := range t.level {
		reached[v] = level > 0
	}
	return reached[n:], reached[:n]
}

// transport is a bipartite flow. Its vertices are the targets, and then the sources.
type transport struct {
	edges    []edge
	sources  int32     // the first source's vertex
	incident [][]int32 // each vertex's edges
	flow     []float64
	left     []float64 // each vertex's unmet demand or unused supply
	level    []int32   // 1 + the steps from unmet demand, or 0 if it cannot get there
	tried    []int     // how many of its edges each vertex has used up in this layering
}

// across returns the other end of edge k from v, and how much can pass that way.
func (t *transport) across(v, k int32) (int32, float64) {
	if v < t.sources {
		return t.sources + t.edges[k].source, math.Inf(1)
	}
	return t.edges[k].target, t.flow[k]
}

// layer sets the levels, and reports whether unmet demand can reach unused supply.
func (t *transport) layer() (found bool) {
	clear(t.level)
	var queue []int32
	for target := range t.sources {
		if t.left[target] > dry {
			t.level[target], queue = 1, append(queue, target)
		}
	}
	for head := 0; head < len(queue); head++ {
		v := queue[head]
		found = found || v >= t.sources && t.left[v] > dry
		for _, k := range t.incident[v] {
			if w, room := t.across(v, k); room > dry && t.level[w] == 0 {
				t.level[w], queue = t.level[v]+1, append(queue, w)
			}
		}
	}
	return found
}

// push passes on up to amount from v, along rising levels, and returns how much went.
func (t *transport) push(v int32, amount float64) (sent float64) {
	direction := 1.0
	if v >= t.sources {
		sent, direction = min(amount, t.left[v]), -1
		t.left[v] -= sent
	}
	for amount-sent > dry && t.tried[v] < len(t.incident[v]) {
		k := t.incident[v][t.tried[v]]
		if w, room := t.across(v, k); room > dry && t.level[w] == t.level[v]+1 {
			passed := t.push(w, min(amount-sent, room))
			t.flow[k] += direction * passed
			if sent += passed; amount-sent <= dry {
				break // the edge may take more
			}
		}
		t.tried[v]++
	}
	return sent
}
