package motifs

import (
	"cmp"
	"math/bits"
	"slices"

	"mirgrid/storage"
)

// set holds node numbers, a bit each.
type set []uint64

func (s set) has(node int) bool { return s[node>>6]>>(node&63)&1 != 0 }
func (s set) add(node int)      { s[node>>6] |= 1 << (node & 63) }
func (s set) flip(node int)     { s[node>>6] ^= 1 << (node & 63) }
func (s set) size() int         { return s.shared(s) }

// shared is the size of the intersection. other is at least as long as s.
func (s set) shared(other set) (count int) {
	other = other[:len(s)]
	for w, word := range s {
		count += bits.OnesCount64(word & other[w])
	}
	return count
}

// unite adds the members of other, as far as s reaches.
func (s set) unite(other set) {
	for w, word := range other[:len(s)] {
		s[w] |= word
	}
}

// members yields the nodes in rising order.
func (s set) members(yield func(node int) bool) {
	for w, word := range s {
		for ; word != 0; word &= word - 1 {
			if !yield(w<<6 | bits.TrailingZeros64(word)) {
				return
			}
		}
	}
}

// below cuts s down to the nodes before limit.
func (s set) below(limit int) set {
	s[limit>>6] &= 1<<(limit&63) - 1
	return s[:limit>>6+1]
}

// graph is a simple undirected graph, as a matrix of bits.
type graph struct {
	Nodes int
	Bits  storage.Array[uint64]
	// Sides groups the nodes that may trade neighbours: the two sides of a
	// bipartite graph, or else all nodes as one.
	Sides [][]int
}

// newGraph returns a graph with no edges, whose sides have the given sizes and
// are numbered one after the other.
func newGraph(sides ...int) *graph {
	g := &graph{Sides: make([][]int, len(sides))}
	for side, size := range sides {
		for range size {
			g.Sides[side] = append(g.Sides[side], g.Nodes)
			g.Nodes++
		}
	}
	g.Bits = make([]uint64, g.Nodes*g.words())
	return g
}

func (g *graph) words() int { return (g.Nodes + 63) >> 6 }

func (g *graph) neighbours(node int) set { return set(g.Bits[node*g.words():][:g.words()]) }

func (g *graph) link(a, b int) {
	g.neighbours(a).add(b)
	g.neighbours(b).add(a)
}

func (g *graph) edges() int { return set(g.Bits).size() / 2 }

func (g *graph) degrees() []int {
	degrees := make([]int, g.Nodes)
	for node := range degrees {
		degrees[node] = g.neighbours(node).size()
	}
	return degrees
}

// hubsFirst renumbers the nodes by falling degree. Most bits then lie in the
// first words of each row, which makes a census several times quicker.
func (g *graph) hubsFirst() *graph {
	degrees, order := g.degrees(), slices.Concat(g.Sides...)
	slices.SortStableFunc(order, func(a, b int) int { return cmp.Compare(degrees[b], degrees[a]) })
	number := make([]int, g.Nodes)
	for place, node := range order {
		number[node] = place
	}
	sorted := &graph{Nodes: g.Nodes, Bits: make([]uint64, len(g.Bits)), Sides: make([][]int, len(g.Sides))}
	for side, nodes := range g.Sides {
		for _, node := range nodes {
			sorted.Sides[side] = append(sorted.Sides[side], number[node])
			for other := range g.neighbours(node).members {
				sorted.neighbours(number[node]).add(number[other])
			}
		}
	}
	return sorted
}

// projection joins two nodes of a bipartite graph's first side when they share
// a neighbour. They keep their numbers.
func (g *graph) projection() *graph {
	projected := newGraph(len(g.Sides[0]))
	for _, node := range g.Sides[0] {
		row := projected.neighbours(node)
		row.add(node) // so that the flip below removes it, with or without neighbours
		for between := range g.neighbours(node).members {
			row.unite(g.neighbours(between))
		}
		row.flip(node)
	}
	return projected
}
