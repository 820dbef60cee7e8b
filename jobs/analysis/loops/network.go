package loops

import (
	"cmp"
	"context"
	"fmt"
	"slices"

	"mirgrid/jobs/internal/knowledge"
	"mirgrid/jobs/internal/seq"
	"mirgrid/jobs/report"
)

// molecule is a row of one of the two matrices.
type molecule struct {
	mirna bool
	row   int32
}

// arc is one of a loop's edges. The sign is 0 for a pathway's edge, which has no direction either.
type arc struct {
	from, to molecule
	sign     int
}

func (l loop) molecules() (mirna, tf, gene molecule) {
	return molecule{true, l.MiRNA}, molecule{false, l.TF}, molecule{false, l.Gene}
}

func (l loop) arcs() [3]arc {
	s := subtypes[l.Subtype]
	mirna, tf, gene := l.molecules()
	between := arc{tf, mirna, s.tfMiRNA}
	if s.tfMiRNA == 0 {
		between = arc{mirna, tf, -1}
	}
	return [3]arc{between, {tf, gene, s.tfGene}, {mirna, gene, -1}}
}

func (e *evidence) node(m molecule) report.Node {
	if m.mirna {
		return report.Node{Name: e.MiRNAs[m.row], Kind: "miRNA", Value: e.mirnas.LogFC[m.row]}
	}
	node := report.Node{Name: e.Genes[m.row], Kind: "gene", Value: e.genes.LogFC[m.row]}
	if e.isTF(m.row) {
		node.Kind = "TF"
	}
	return node
}

func (e *evidence) edge(a arc) report.Edge {
	edge := report.Edge{Source: e.node(a.from).Name, Target: e.node(a.to).Name, Sign: a.sign, Directed: a.sign != 0}
	switch {
	case a.from.mirna:
		edge.PMIDs = knowledge.Cite(e.Targets[a.from.row].Papers(a.to.row))
	case a.to.mirna:
		edge.PMIDs = knowledge.Cite(e.TFMiRNAs[a.from.row].Papers(a.to.row))
	case a.sign != 0:
		edge.PMIDs = knowledge.Cite(e.TFGenes[a.from.row].Papers(a.to.row))
	}
	return edge
}

// network joins the listed loops, and returns too as many of the first as GraphML
// has room for. They come best first, so an edge takes the score of its first.
func (o *outcome) network(ctx context.Context) (whole, first *report.Network) {
	network := &report.Network{
		Name: "loops.graphml", Title: "The loops as one network",
		Caption:    "An edge has the Fisher statistic of its first feed-forward loop, or 0 if it is in type III loops alone.",
		ScoreLabel: "Fisher statistic", ValueLabel: "log₂ fold change", GroupLabel: "Loop type",
	}
	places, drawn := map[arc]int{}, map[molecule]bool{}
	var names [len(subtypes)]string
	for i, s := range subtypes {
		names[i] = s.String()
	}
	for i, l := range o.Loops {
		if ctx.Err() != nil {
			break
		}
		if first == nil && len(network.Edges) >= report.GraphMLEdges {
			network.Caption += fmt.Sprintf(" %s holds the first %s of loops.tsv.", network.Name, report.Count(i, "loop"))
			cut := *network
			first, cut.Edges = &cut, slices.Clone(network.Edges)
		}
		for _, a := range l.arcs() {
			at, known := places[a]
			if !known {
				at, places[a] = len(network.Edges), len(network.Edges)
				network.Edges = append(network.Edges, o.edge(a))
				for _, end := range []molecule{a.from, a.to} {
					if !drawn[end] {
						drawn[end], network.Nodes = true, append(network.Nodes, o.node(end))
					}
				}
			}
			edge := &network.Edges[at]
			if !known && l.Subtype != typeIII {
				edge.Score = l.Fisher
			}
			if !slices.Contains(edge.Groups, names[l.Subtype]) {
				edge.Groups = append(edge.Groups, names[l.Subtype])
			}
		}
	}
	for _, l := range o.leading() {
		network.Leaders = append(network.Leaders, o.MiRNAs[l.MiRNA], o.Genes[l.TF], o.Genes[l.Gene])
	}
	network.Leaders = seq.Distinct(network.Leaders)
	return network, cmp.Or(first, network)
}

// leading returns the three best consistent loops, or as many as there are.
func (o *outcome) leading() (best []loop) {
	for _, l := range o.Loops {
		if len(best) == 3 {
			break
		}
		if l.Consistent {
			best = append(best, l)
		}
	}
	return best
}

// arrows writes a loop's edges: "miR-17 ⊣ E2F1 → MYC and miR-17 ⊣ MYC".
func (e *evidence) arrows(l loop) string {
	arcs := l.arcs()
	if arcs[0].to.mirna {
		arcs[1], arcs[2] = arcs[2], arcs[1] // so that the path runs on from the miRNA
	}
	end := func(a arc) string {
		return map[int]string{1: " → ", -1: " ⊣ ", 0: " – "}[a.sign] + e.node(a.to).Name
	}
	start := e.node(arcs[0].from).Name
	return start + end(arcs[0]) + end(arcs[1]) + " and " + start + end(arcs[2])
}

// examples returns each subtype's best loop.
func (o *outcome) examples() (best []loop) {
	for i := range subtypes {
		if at := slices.IndexFunc(o.Loops, func(l loop) bool { return int(l.Subtype) == i }); at >= 0 {
			best = append(best, o.Loops[at])
		}
	}
	return best
}

func (e *evidence) diagrams(title string, loops []loop) report.Figure {
	var diagrams []report.Loop
	for _, l := range loops {
		mirna, tf, gene := l.molecules()
		diagram := report.Loop{Title: "Type " + subtypes[l.Subtype].String(), Nodes: []report.Node{e.node(mirna), e.node(tf), e.node(gene)}}
		if !l.Consistent {
			diagram.Title += " (inconsistent)"
		}
		for _, a := range l.arcs() {
			diagram.Edges = append(diagram.Edges, e.edge(a))
		}
		diagrams = append(diagrams, diagram)
	}
	return report.Loops(title, diagrams...)
}
