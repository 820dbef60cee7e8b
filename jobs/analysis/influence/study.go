package influence

import (
	"cmp"
	"slices"

	"mirgrid/jobs/internal/stat/diffusion"
	"mirgrid/storage"
)

// study is the networks to simulate: one, or one for each disease of a union.
// They share one numbering of the nodes.
type study struct {
	Names    []string // sorted, and then the miRNAs that only SNPs bring
	Networks []net
	// SNPs lists the SNPs of each SNP-related miRNA.
	SNPs map[int32][]string
}

// net is one network. Its own edges come first, in order of source and target,
// and then those that SNPs add.
type net struct {
	Label string // its disease, if it has one
	Graph diffusion.Graph
	Own   int
	// Added lists its SNP-related miRNAs, which belong to it even with no edge.
	Added storage.Array[int32]
}

// version is a network before or after SNP-related miRNAs are added.
type version bool

const (
	withoutSNPs version = false
	withSNPs    version = true
)

func (n net) graph(v version) diffusion.Graph {
	g := n.Graph
	if v == withoutSNPs {
		g.Source, g.Target, g.Weight = g.Source[:n.Own], g.Target[:n.Own], g.Weight[:n.Own]
	}
	return g
}

// members marks the nodes that belong to the network, and those of them with an
// edge. Most SNP-related miRNAs get none, and must not dilute a percentage.
func (n net) members(v version) (is, linked []bool) {
	g := n.graph(v)
	linked = make([]bool, g.Nodes)
	for k, source := range g.Source {
		linked[source], linked[g.Target[k]] = true, true
	}
	is = slices.Clone(linked)
	if v == withSNPs {
		for _, node := range n.Added {
			is[node] = true
		}
	}
	return is, linked
}

// weighAdded gives the edges that SNPs add the mean weight of the others.
func (n net) weighAdded() {
	own, added := n.Graph.Weight[:n.Own], n.Graph.Weight[n.Own:]
	mean := 0.0
	for k, w := range own {
		mean += (w - mean) / float64(k+1)
	}
	for k := range added {
		added[k] = mean
	}
}

// edge is a weighted edge, while a network is put together.
type edge struct {
	source, target int32
	weight         float64
}

func compareEnds(a, b edge) int {
	return cmp.Compare(int64(a.source)<<32|int64(a.target), int64(b.source)<<32|int64(b.target))
}

// graphOf lays out lists of edges between the given number of nodes.
func graphOf(nodes int, lists ...[]edge) diffusion.Graph {
	g := diffusion.Graph{Nodes: nodes}
	for _, edges := range lists {
		g.Source, g.Target, g.Weight = slices.Grow(g.Source, len(edges)), slices.Grow(g.Target, len(edges)), slices.Grow(g.Weight, len(edges))
		for _, e := range edges {
			g.Source, g.Target, g.Weight = append(g.Source, e.source), append(g.Target, e.target), append(g.Weight, e.weight)
		}
	}
	return g
}

// number returns the node with a name that sorted names hold.
func number(names []string, name string) int32 {
	node, _ := slices.BinarySearch(names, name)
	return int32(node)
}
