package report

import (
	"cmp"
	"math"
	"slices"

	"mirgrid/jobs/internal/seq"
)

// DrawnEdges is the most edges of a network that a page draws. The time to open
// the page, and to answer each click, grows in step with it.
const DrawnEdges = 2000

// Network is a graph for the page's interactive view and for GraphML.
type Network struct {
	Name    string // of its GraphML file, such as "edges.graphml"
	Title   string
	Caption string
	// ScoreLabel names Edge.Score, such as "Consensus score".
	ScoreLabel string
	// ValueLabel names Node.Value, such as "Coverage". Without it, nodes have no value.
	ValueLabel string
	// GroupLabel names Edge.Groups. The default is "Disease".
	GroupLabel string
	// Nodes may leave out any end of an edge that has no kind and no value.
	Nodes []Node
	Edges []Edge
	// Total counts all edges, where Edges holds only the strongest. Leave it 0 otherwise.
	Total int
}

// Node is a molecule, a disease or the like.
type Node struct {
	Name string
	// Kind, such as "miRNA", "TF", "gene" or "disease", picks the colour and shape.
	Kind string
	// Value sets the size, by its magnitude. NaN means none.
	Value float64
}

// Edge joins two nodes by name.
type Edge struct {
	Source, Target string
	Score          float64 // higher is stronger
	Sign           int     // +1 activates or correlates, -1 represses or anticorrelates, 0 unknown
	Directed       bool
	Groups         []string // the diseases or classes that the page can filter by
	PMIDs          []string
}

// Strongest returns the network as a Page holds it: its DrawnEdges strongest
// edges, best first, with ties in their given order. If edges are cut, so are
// the nodes left without one.
func (n *Network) Strongest() Network {
	top := *n
	top.Total = max(n.Total, len(n.Edges))
	order := seq.Places(len(n.Edges))
	slices.SortFunc(order, func(i, j int) int {
		return cmp.Or(cmp.Compare(n.Edges[j].Score, n.Edges[i].Score), i-j)
	})
	top.Edges = make([]Edge, min(len(order), DrawnEdges))
	linked := map[string]bool{}
	for i := range top.Edges {
		edge := n.Edges[order[i]]
		top.Edges[i] = edge
		linked[edge.Source], linked[edge.Target] = true, true
	}
	if top.Total > len(top.Edges) || len(n.Nodes) > 2*DrawnEdges {
		top.Nodes = slices.DeleteFunc(slices.Clone(n.Nodes), func(node Node) bool { return !linked[node.Name] })
	}
	return top
}

// allNodes returns each node once, those that only edges mention last, and
// their places by name.
func (n *Network) allNodes() ([]Node, map[string]int) {
	var nodes []Node
	index := map[string]int{}
	add := func(node Node) {
		if _, seen := index[node.Name]; !seen {
			index[node.Name] = len(nodes)
			nodes = append(nodes, node)
		}
	}
	for _, node := range n.Nodes {
		if n.ValueLabel == "" {
			node.Value = math.NaN()
		}
		add(node)
	}
	for _, edge := range n.Edges {
		add(Node{Name: edge.Source, Value: math.NaN()})
		add(Node{Name: edge.Target, Value: math.NaN()})
	}
	return nodes, index
}
