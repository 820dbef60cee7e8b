// Package diffusion simulates the independent cascade and linear threshold
// models (Kempe, Kleinberg and Tardos 2003) from every node at once.
//
// Under either model a run is a random graph of "live" edges, and a node
// activates those that it can reach there. So one run samples that graph, and
// then counts what each node reaches.
package diffusion

import "mirgrid/storage"

// Model is a rule by which active nodes activate others.
type Model string

const (
	// Cascade gives each edge one chance, with its weight as the probability.
	Cascade Model = "cascade"
	// Threshold activates a node once the weights from its active neighbours
	// pass its random threshold.
	Threshold Model = "threshold"
)

// Graph is a directed graph of the nodes 0 to Nodes−1, with weights from 0 to 1.
type Graph struct {
	Nodes          int
	Source, Target storage.Array[int32]
	Weight         storage.Array[float64]
}

// link is a live edge.
type link struct{ source, target int32 }

// adjacency holds each node's list of neighbours, one after another.
type adjacency struct {
	start []int32 // of each list, and the end of the last
	items []int32
}

func (a *adjacency) of(node int32) []int32 { return a.items[a.start[node]:a.start[node+1]] }

// reset empties the lists, ready for append on items and close.
func (a *adjacency) reset() { a.start, a.items = append(a.start[:0], 0), a.items[:0] }

// close ends the list of the next node.
func (a *adjacency) close() { a.start = append(a.start, int32(len(a.items))) }

// group fills the lists from links between the given number of nodes.
func (a *adjacency) group(nodes int, links []link) {
	start, items := zeroed(a.start, nodes+2), sized(a.items, len(links))
	for _, l := range links {
		start[l.source+2]++
	}
	for i := 2; i < len(start); i++ {
		start[i] += start[i-1]
	}
	for _, l := range links {
		items[start[l.source+1]] = l.target
		start[l.source+1]++
	}
	a.start, a.items = start[:nodes+1], items
}

// sized returns n values of any content, in the memory of s if it has room.
func sized[T any](s []T, n int) []T {
	if n > cap(s) {
		return make([]T, n, n+n/4)
	}
	return s[:n]
}

// zeroed is sized, with every value cleared.
func zeroed[T any](s []T, n int) []T {
	s = sized(s, n)
	clear(s)
	return s
}
