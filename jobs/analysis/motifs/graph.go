package motifs

import "math/bits"

// set holds node numbers, a bit each.
type set []uint64

func (s set) has(node int) bool { return s[node>>6]>>(node&63)&1 != 0 }
func (s set) add(node int)      { s[node>>6] |= 1 << (node & 63) }
func (s set) remove(node int)   { s[node>>6] &^= 1 << (node & 63) }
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
	Bits  []uint64
}

// newGraph returns a graph with no edges.
func newGraph(nodes int) *graph {
	g := &graph{Nodes: nodes}
	g.Bits = make([]uint64, nodes*g.words())
	return g
}

func (g *graph) words() int { return (g.Nodes + 63) >> 6 }

func (g *graph) neighbours(node int) set { return set(g.Bits[node*g.words():][:g.words()]) }

func (g *graph) edges() int { return set(g.Bits).size() / 2 }

func (g *graph) degrees() []int {
	degrees := make([]int, g.Nodes)
	for node := range degrees {
		degrees[node] = g.neighbours(node).size()
	}
	return degrees
}
