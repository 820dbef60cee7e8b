package report

import (
	"cmp"
	"math"
	"slices"

	"mirgrid/jobs/internal/seq"
)

// HeldEdges is the size past which a stored network keeps only its strongest
// edges. A larger one should be read from its table: see EdgeRows.
const HeldEdges = 250_000

// heldForEach is how many edges each node keeps, and how many rows each name,
// when a page cannot hold them all.
const heldForEach = 10

// Network is a graph for the page's interactive view and for GraphML.
type Network struct {
	Name    string `cbor:"Name"` // of its GraphML file, such as "edges.graphml"
	Title   string `cbor:"Title"`
	Caption string `cbor:"Caption"`
	// ScoreLabel names Edge.Score, such as "Consensus score".
	ScoreLabel string `cbor:"ScoreLabel"`
	// ValueLabel names Node.Value, such as "Coverage". Without it, nodes have no value.
	ValueLabel string `cbor:"ValueLabel"`
	// GroupLabel names Edge.Groups. The default is "Disease".
	GroupLabel string `cbor:"GroupLabel"`
	// Nodes may leave out any end of an edge that has no kind and no value.
	Nodes []Node `cbor:"Nodes"`
	Edges []Edge `cbor:"Edges"`
	// Total counts all edges, where Edges holds only the strongest. Leave it 0 otherwise.
	Total int `cbor:"Total"`
	// Rows, if set, gives the page its edges. Edges then serves GraphML alone.
	Rows *EdgeRows `cbor:"Rows,omitempty"`
	// Leaders are the nodes on which a large network opens, ten at most. The
	// default is the most connected.
	Leaders []string `cbor:"Leaders,omitempty"`
}

// Node is a molecule, a disease or the like.
type Node struct {
	Name string `cbor:"Name"`
	// Kind, such as "miRNA", "TF", "gene" or "disease", picks the colour and shape.
	Kind string `cbor:"Kind"`
	// Value sets the size, by its magnitude. NaN means none.
	Value float64 `cbor:"Value"`
	// Group, if set, counts among the Groups of each of its edges.
	Group string `cbor:"Group,omitempty"`
}

// Edge joins two nodes by name.
type Edge struct {
	Source   string   `cbor:"Source"`
	Target   string   `cbor:"Target"`
	Score    float64  `cbor:"Score"` // higher is stronger
	Sign     int      `cbor:"Sign"`  // +1 activates or correlates, -1 represses or anticorrelates, 0 unknown
	Directed bool     `cbor:"Directed"`
	Groups   []string `cbor:"Groups"` // the diseases or classes that the page can filter by
	PMIDs    []string `cbor:"PMIDs"`
}

// EdgeRows names the table of the page whose rows, best first, are a network's
// edges, and the columns that describe them.
type EdgeRows struct {
	Table  string `cbor:"Table"`
	Source string `cbor:"Source"`
	Target string `cbor:"Target"`
	// Score is higher for stronger edges. If it is also the Sign, its size counts.
	Score string `cbor:"Score"`
	// Sign, if named, holds "+" and "-", or signed numbers.
	Sign  string `cbor:"Sign"`
	PMIDs string `cbor:"PMIDs"` // optional
	// Directed is false if a row and its reverse are one edge.
	Directed bool `cbor:"Directed"`
}

// Strongest returns the network as a Page holds it, best first, with ties in
// their given order. Past HeldEdges, each node keeps only its strongest edges.
func (n *Network) Strongest() Network {
	held := *n
	held.Total, held.Edges = max(n.Total, len(n.Edges)), nil
	if n.Rows != nil || len(n.Edges) == 0 {
		return held
	}
	order := seq.Places(len(n.Edges))
	slices.SortFunc(order, func(i, j int) int {
		return cmp.Or(cmp.Compare(n.Edges[j].Score, n.Edges[i].Score), i-j)
	})
	sorted := seq.Pick(n.Edges, order)
	if len(sorted) <= HeldEdges {
		held.Edges = sorted
		return held
	}
	degrees := map[string]int{}
	held.Edges = sorted[:0] // no edge is written before it is read
	for _, edge := range sorted {
		if len(held.Edges) < HeldEdges || min(degrees[edge.Source], degrees[edge.Target]) < heldForEach {
			held.Edges = append(held.Edges, edge)
			degrees[edge.Source]++
			degrees[edge.Target]++
		}
	}
	return held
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
