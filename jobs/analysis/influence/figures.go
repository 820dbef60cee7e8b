package influence

import (
	"cmp"
	"fmt"
	"slices"

	"mirgrid/jobs/input/names"
	"mirgrid/jobs/report"
)

const (
	// barNodes is how many nodes the bar chart shows.
	barNodes = 25
	// graphMLEdges keeps the GraphML file to a size that Cytoscape can lay out.
	graphMLEdges = 50_000
)

func (o outcome) figures() []report.Figure {
	if len(o.linked) == 0 {
		return nil
	}
	var labels []string
	var bars report.Series
	var all []float64
	axis := "Other nodes activated"
	if o.isUnion() {
		axis = "Other nodes activated (%), mean over diseases"
	}
	for i, s := range o.linked {
		value, se := s.coverage, s.se
		if o.isUnion() {
			value, se = s.percent, s.percentSE
		}
		all = append(all, value)
		if i < barNodes {
			labels, bars.Y, bars.Err = append(labels, o.label(s.node)), append(bars.Y, value), append(bars.Err, 1.96*se)
		}
	}
	top := report.Bars("The most influential nodes", axis, labels, bars)
	top.Caption = "Error bars are 95% intervals of the simulation. They say nothing of errors in the network."
	top.Lead = true
	figures := []report.Figure{top, o.degreeFigure(), report.HistogramOf("Coverage of all nodes", axis, "Nodes", all)}
	if len(o.seeds) > 1 {
		figures = append(figures, o.seedFigure())
	}
	if o.SNPs {
		figures = append(figures, o.rankFigure())
	}
	return figures
}

// degrees returns each node's degree as X, and its coverage as Y.
func (o outcome) degrees() (cloud report.Series) {
	for _, s := range o.linked {
		cloud.X, cloud.Y = append(cloud.X, s.degree), append(cloud.Y, s.coverage)
	}
	return cloud
}

func (o outcome) degreeFigure() report.Figure {
	figure := report.Scatter("Coverage beside degree", "Edges that leave the node", "Other nodes activated", o.degrees())
	figure.Caption = "A node above the others of its degree owes its influence to its place in the network, and not just to its own edges."
	return figure
}

// label is a node's name, marked if it is SNP-related.
func (o outcome) label(node int32) string {
	if o.study.SNPs[node] != nil {
		return o.study.Names[node] + " (SNP)"
	}
	return o.study.Names[node]
}

func (o outcome) seedFigure() report.Figure {
	var curve report.Series
	for i, s := range o.seeds {
		curve.X, curve.Y, curve.Err = append(curve.X, float64(i+1)), append(curve.Y, s.Active), append(curve.Err, 1.96*s.SE)
	}
	return report.Lines("Spread of the best seeds", "Seeds", "Active nodes, seeds included", curve)
}

func (o outcome) rankFigure() report.Figure {
	clouds := []report.Series{{Name: "Other", Muted: true}, {Name: "SNP-related"}}
	for _, s := range o.linked {
		if before := o.before[s.node]; before.rank > 0 {
			cloud := &clouds[0]
			if o.study.SNPs[s.node] != nil {
				cloud = &clouds[1]
			}
			cloud.X, cloud.Y = append(cloud.X, float64(before.rank)), append(cloud.Y, float64(s.rank))
		}
	}
	figure := report.Scatter("Ranks before and after adding SNP-related miRNAs", "Rank before", "Rank after", clouds...)
	figure.Caption = "Only the miRNAs of the original network have a rank before."
	return figure
}

// network holds the heaviest edges. Among equal ones, as under a constant
// weight, those between the most influential nodes come first.
func (o outcome) network() report.Network {
	graph := report.Network{Name: "influence.graphml", Title: "Simulated edges", ScoreLabel: "Weight", ValueLabel: "Coverage"}
	place := make([]int32, len(o.study.Names))
	for i, s := range o.linked {
		node := report.Node{Name: o.study.Names[s.node], Value: s.coverage}
		if o.study.SNPs[s.node] != nil {
			node.Kind = "SNP-related miRNA"
		} else if names.IsMiRNA(node.Name) {
			node.Kind = "miRNA"
		}
		if i < named {
			graph.Leaders = append(graph.Leaders, node.Name)
		}
		graph.Nodes, place[s.node] = append(graph.Nodes, node), int32(i)
	}
	type candidate struct {
		edge
		place, network int32
	}
	all := make([]candidate, 0, o.Size.Edges)
	for i, n := range o.study.Networks {
		for k, weight := range n.Graph.Weight {
			e := edge{n.Graph.Source[k], n.Graph.Target[k], weight}
			all = append(all, candidate{e, max(place[e.source], place[e.target]), int32(i)})
		}
	}
	slices.SortFunc(all, func(a, b candidate) int {
		switch {
		case a.weight != b.weight:
			return cmp.Compare(b.weight, a.weight)
		case a.place != b.place:
			return int(a.place - b.place)
		}
		return cmp.Or(compareEnds(a.edge, b.edge), int(a.network-b.network))
	})
	graph.Total, graph.Edges = len(all), make([]report.Edge, min(len(all), report.HeldEdges))
	for k := range graph.Edges {
		c := all[k]
		graph.Edges[k] = report.Edge{Source: o.study.Names[c.source], Target: o.study.Names[c.target], Score: c.weight, Directed: true}
		if o.isUnion() {
			graph.Edges[k].Groups = []string{o.study.Networks[c.network].Label}
		}
	}
	graph.Caption = "Larger nodes activate more. Among edges of equal weight, those between the most influential nodes are drawn first."
	if len(all) > graphMLEdges {
		graph.Caption += fmt.Sprintf(" %s holds the first %s, and weights.tsv all.", graph.Name, report.Count(graphMLEdges, "edge"))
	}
	return graph
}
