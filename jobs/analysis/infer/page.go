package infer

import (
	"context"
	"fmt"
	"slices"

	"gonum.org/v1/gonum/stat"

	"mirgrid/jobs"
	"mirgrid/jobs/input"
	"mirgrid/jobs/input/names"
	"mirgrid/jobs/internal/network"
	"mirgrid/jobs/internal/seq"
	"mirgrid/jobs/report"
)

// describe adds the edge table and the network, and fills the report's page.
func (l *edgeList) describe(ctx context.Context, r *jobs.Reader, result *jobs.Result, table jobs.Output[[]byte]) error {
	f, err := l.Features.Read(ctx, r)
	if err != nil {
		return err
	}
	ranked, err := l.rankings.Read(ctx, r, 0)
	if err != nil {
		return err
	}
	total, err := l.tally.Read(ctx, r, 0)
	if err != nil {
		return err
	}
	best, err := l.sorted(ctx, r, jobs.Span{End: report.GraphMLEdges})
	if err != nil {
		return err
	}
	w, err := l.newRowWriter(ctx, r)
	if err != nil {
		return err
	}
	listed := min(total.passing(), l.limit())
	graph := w.graph(f.Names, best, listed)
	result.Page = report.Page{Title: "Consensus network", Findings: w.findings(total, best, graph)}
	result.AddJoinedTable(l.header(), listed, table)
	result.AddFile(graph.Name, graph.GraphML())
	if listed > 0 {
		// The page has every edge, and so needs every node.
		graph.Nodes = w.nodes(f.Names, f.involved())
		graph.Rows = &report.EdgeRows{Table: network.EdgesFile, Source: "source", Target: "target", Score: "score", Sign: "sign", Directed: w.directed()}
		degrees := report.Degrees("Edges of each node")
		degrees.Lead, degrees.Caption = true, "A long tail means a few hubs with many edges. Nodes with no edge are left out."
		result.Page.Networks, result.Page.Figures = []report.Network{graph.Strongest()}, []report.Figure{degrees}
	}
	if len(l.Methods) > 1 {
		result.Page.Figures = append(result.Page.Figures, l.agreement(ranked))
	}
	result.Page.Methods, result.Page.Citations = l.methodsParagraph()
	return nil
}

// graph holds the best edges; in an undirected network, one for each two rows.
func (w *rowWriter) graph(features []string, best []edge, listed int) report.Network {
	graph := report.Network{Name: "edges.graphml", Title: "Consensus network", ScoreLabel: "Consensus score", Total: listed}
	directed, linked := w.directed(), make([]bool, len(features))
	if !directed {
		graph.Total = ceilDiv(listed, 2)
	}
	if listed > len(best) {
		graph.Caption = fmt.Sprintf("%s holds the first %s of %s.", graph.Name, report.Count(len(best), "row"), network.EdgesFile)
	}
	for _, e := range best {
		p := e.key.pair()
		if !directed && p.source() > p.target() {
			continue
		}
		drawn := report.Edge{Source: features[p.source()], Target: features[p.target()], Score: float64(e.key.score()), Sign: 1, Directed: directed}
		if w.rho(p) < 0 {
			drawn.Sign = -1
		}
		if w.isStudyTable() {
			from, _ := input.SplitNode(drawn.Source)
			to, _ := input.SplitNode(drawn.Target)
			drawn.Groups = slices.Compact([]string{from, to})
		}
		graph.Edges = append(graph.Edges, drawn)
		linked[p.source()], linked[p.target()] = true, true
	}
	graph.Nodes = w.nodes(features, seq.Where(len(features), func(i int) bool { return linked[i] }))
	return graph
}

func (j *Job) nodes(features []string, some []int) (nodes []report.Node) {
	for _, name := range seq.Pick(features, some) {
		node := report.Node{Name: name, Kind: "gene"}
		if j.isStudyTable() {
			node.Group, _ = input.SplitNode(name)
		}
		if j.isStudyTable() || names.IsMiRNA(name) {
			node.Kind = "miRNA"
		}
		nodes = append(nodes, node)
	}
	return nodes
}

func (j *Job) agreement(ranked rankings) report.Figure {
	ranks := make([][]float64, len(j.Methods))
	for m := range ranks {
		byCode := meanRanks(ranked.Counts[m])
		for _, code := range ranked.Sample[m] {
			ranks[m] = append(ranks[m], byCode[code])
		}
	}
	correlations := make([][]float64, len(ranks))
	for m, a := range ranks {
		for _, b := range ranks {
			correlations[m] = append(correlations[m], stat.Correlation(a, b, nil))
		}
	}
	names := voterNames(j.Methods)
	figure := report.HeatMap("Agreement between methods", "Rank correlation", names, names, report.Panel{Values: correlations})
	figure.Caption = "Correlation of the methods' ranks, over " + report.Count(len(ranks[0]), "pair") + "."
	return figure
}
