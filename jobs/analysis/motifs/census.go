package motifs

import (
	"context"

	"mirgrid/jobs/internal/simd"
)

// The connected graphs on three and four nodes.
const (
	path3 = iota
	triangle
	star
	path4
	tailedTriangle
	square
	diamond
	clique
	shapeCount
)

// counts is the number of induced subgraphs of each shape.
type counts [shapeCount]int64

// census counts every motif without listing any. It counts each shape as a
// subgraph, from degrees and common neighbours, and then takes away the copies
// that lie inside denser shapes.
func census(ctx context.Context, g *graph) counts {
	c := subgraphs(ctx, g)
	c[path3] -= 3 * c[triangle]
	c[diamond] -= 6 * c[clique]
	c[square] -= c[diamond] + 3*c[clique]
	c[tailedTriangle] -= 4*c[diamond] + 12*c[clique]
	c[star] -= c[tailedTriangle] + 2*c[diamond] + 4*c[clique]
	c[path4] -= 4*c[square] + 2*c[tailedTriangle] + 6*c[diamond] + 12*c[clique]
	return c
}

// subgraphs counts each shape, induced or not.
func subgraphs(ctx context.Context, g *graph) (c counts) {
	degrees := g.degrees()
	near, common := make(set, g.words()), make(set, g.words())
	for u := 0; u < g.Nodes && ctx.Err() == nil; u++ {
		row, du := g.neighbours(u), int64(degrees[u])
		c[path3] += choose2(du)
		c[star] += choose3(du)
		copy(near, row)
		for v := range row.members {
			near[:u>>6+1].unite(g.neighbours(v))
		}
		for v := range near.below(u).members {
			both := int64(row.shared(g.neighbours(v)))
			c[square] += choose2(both)
			if !row.has(v) {
				continue
			}
			dv := int64(degrees[v])
			c[triangle] += both
			c[path4] += (du-1)*(dv-1) - both
			c[tailedTriangle] += both * (du + dv - 4)
			c[diamond] += choose2(both)
			if both > 1 {
				c[clique] += g.cliquesBelow(u, v, common)
			}
		}
	}
	c[square] /= 2         // seen from both diagonals
	c[triangle] /= 3       // from each edge
	c[tailedTriangle] /= 2 // from both triangle edges at the tail
	return c
}

// cliquesBelow counts the 4-cliques whose two last nodes are v and u > v.
func (g *graph) cliquesBelow(u, v int, scratch set) int64 {
	a, b := g.neighbours(u), g.neighbours(v)
	for w := range v>>6 + 1 {
		scratch[w] = a[w] & b[w]
	}
	return int64(simd.InnerEdges(scratch.below(v), g.Bits, g.words()))
}

// trianglesAt returns the number of triangles through a node.
func (g *graph) trianglesAt(node int) (triangles int) {
	for other := range g.neighbours(node).members {
		triangles += g.neighbours(node).shared(g.neighbours(other))
	}
	return triangles / 2
}

// censusSteps estimates the work of a census, which intersects rows for pairs and for triangles. Some of the nodes stand for all.
func censusSteps(g *graph) int64 {
	const sampled = 200
	var corners, wedges int64
	stride := g.Nodes/sampled + 1
	for node := stride / 2; node < g.Nodes; node += stride {
		corners += int64(stride * g.trianglesAt(node))
		wedges += int64(stride) * choose2(int64(g.neighbours(node).size()))
	}
	words := int64(g.words())
	return 1000 + min(wedges, choose2(int64(g.Nodes)))*(2+words/2) + corners/3*(4+words/16)
}

func choose2(n int64) int64 { return n * (n - 1) / 2 }
func choose3(n int64) int64 { return n * (n - 1) * (n - 2) / 6 }
