package signature

import (
	"cmp"
	"slices"

	"gonum.org/v1/gonum/graph/simple"
	"gonum.org/v1/gonum/graph/topo"

	"mirgrid/jobs/internal/network"
)

// signature is what the diseases of a class share.
type signature struct {
	class    string
	diseases []network.Disease
	edges    []network.Edge
	// components lists the miRNAs that the edges connect, whichever way they point; the largest first.
	components [][]string
	shuffled   []extent
}

func findSignature(class string, diseases []network.Disease, minScore float64) signature {
	s := signature{class: class, diseases: diseases, edges: network.Shared(diseases, minScore)}
	mirnas := diseases[0].MiRNAs
	node := func(name string) simple.Node {
		i, _ := slices.BinarySearch(mirnas, name)
		return simple.Node(i)
	}
	graph := simple.NewUndirectedGraph()
	for _, e := range s.edges {
		graph.SetEdge(simple.Edge{F: node(e.Source), T: node(e.Target)})
	}
	for _, nodes := range topo.ConnectedComponents(graph) {
		var members []string
		for _, n := range nodes {
			members = append(members, mirnas[n.ID()])
		}
		slices.Sort(members)
		s.components = append(s.components, members)
	}
	slices.SortFunc(s.components, func(a, b []string) int { return cmp.Or(len(b)-len(a), cmp.Compare(a[0], b[0])) })
	return s
}

// size returns the number of miRNAs.
func (s signature) size() int { return len(slices.Concat(s.components...)) }
