package modules

import (
	"cmp"
	"slices"

	"mirgrid/jobs/internal/seq"
	"mirgrid/jobs/report"
)

// network links each miRNA to its module, signed by their correlation.
func (o *outcome) network() *report.Network {
	network := &report.Network{
		Name: "modules.graphml", Title: "Modules", ScoreLabel: "Mutual information (bits)", GroupLabel: "Module",
		Caption: "Each miRNA and the genes of its module, supported or not. The sign is that of their correlation.",
		Leaders: seq.Pick(o.mirnas, o.best[:min(shown, len(o.best))]),
	}
	seen := make([]bool, len(o.genes))
	for i, m := range o.modules {
		network.Nodes = append(network.Nodes, report.Node{Name: o.mirnas[i], Kind: "miRNA"})
		for rank, gene := range m.genes() {
			if !seen[gene] {
				seen[gene], network.Nodes = true, append(network.Nodes, report.Node{Name: o.genes[gene], Kind: "gene"})
			}
			network.Edges = append(network.Edges, report.Edge{
				Source: o.mirnas[i], Target: o.genes[gene], Score: m.Picks[rank].Relevance,
				Sign: cmp.Compare(m.Correlations[rank], 0), Groups: []string{o.mirnas[i]},
			})
		}
	}
	return network
}

// proteinNetwork holds the interactions within each module. It opens on the module whose are least likely by chance.
func (o *outcome) proteinNetwork(ppi interactome) *report.Network {
	network := &report.Network{
		Name: "interactions.graphml", Title: "Protein interactions within the modules", ScoreLabel: "Modules that hold both", GroupLabel: "Module",
		Caption: "Choose a module to see its own protein network. mirnas.tsv says whether it has more interactions than expected.",
	}
	order, places, seen := seq.Places(len(o.modules)), map[[2]int]int{}, make([]bool, len(o.genes))
	slices.SortStableFunc(order, func(a, b int) int {
		return cmp.Or(cmp.Compare(o.cohesionQ[a], o.cohesionQ[b]), cmp.Compare(o.cohesion[a].P, o.cohesion[b].P))
	})
	for rank, i := range order {
		for _, pair := range ppi.within(o.modules[i].genes()) {
			if _, known := places[pair]; !known {
				places[pair], network.Edges = len(network.Edges), append(network.Edges, report.Edge{Source: o.genes[pair[0]], Target: o.genes[pair[1]]})
			}
			edge := &network.Edges[places[pair]]
			edge.Score, edge.Groups = edge.Score+1, append(edge.Groups, o.mirnas[i])
			for _, gene := range pair {
				if seen[gene] {
					continue
				}
				seen[gene], network.Nodes = true, append(network.Nodes, report.Node{Name: o.genes[gene], Kind: "gene"})
				if rank == 0 && len(network.Leaders) < 10 {
					network.Leaders = append(network.Leaders, o.genes[gene])
				}
			}
		}
	}
	return network
}
