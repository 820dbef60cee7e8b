package infer

import (
	"context"
	"fmt"
	"slices"
	"strings"

	"gonum.org/v1/gonum/stat"

	"mirgrid/jobs"
	"mirgrid/jobs/input"
	"mirgrid/jobs/input/names"
	"mirgrid/jobs/internal/network"
	"mirgrid/jobs/report"
)

// describe fills the report's page, and adds the GraphML file.
func (l *edgeList) describe(ctx context.Context, r *jobs.Reader, result *jobs.Result) error {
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
	result.AddFile(graph.Name, graph.GraphML())
	result.Page = report.Page{
		Title:    "Consensus network",
		Findings: l.findings(total, graph),
		Figures:  []report.Figure{l.distribution(total)},
		Networks: []report.Network{graph.Strongest()},
		Tables:   []report.Table{w.preview(f.Names, best, listed)},
	}
	if len(l.Methods) > 1 {
		result.Page.Figures = append(result.Page.Figures, l.agreement(ranked))
	}
	result.Page.Methods, result.Page.Citations = l.methodsParagraph()
	return nil
}

func (w *rowWriter) preview(features []string, best []edge, listed int) report.Table {
	table := report.Table{Name: network.EdgesFile, Caption: "Edges, best first.", Columns: w.columns(), Total: listed}
	for _, e := range best[:min(len(best), report.PreviewRows)] {
		p := e.key.pair()
		row := []report.Value{{Text: features[p.source()]}, {Text: features[p.target()]}}
		for cell := range strings.SplitSeq(string(w.appendCells(nil, e)), "\t") {
			row = append(row, report.Value{Text: cell, Number: cell != "+" && cell != "-"})
		}
		table.Rows = append(table.Rows, row)
	}
	return table
}

// directed says whether any voter can tell a pair from its reverse.
func (e *ensemble) directed() bool {
	return !e.Shape.square() || len(e.Includes) > 0 || slices.ContainsFunc(e.scores, func(p patches) bool { return !p.method.symmetric })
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
		if w.negative(p) {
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
	for i, name := range features {
		if !linked[i] {
			continue
		}
		kind := "gene"
		if w.isStudyTable() || names.IsMiRNA(name) {
			kind = "miRNA"
		}
		graph.Nodes = append(graph.Nodes, report.Node{Name: name, Kind: kind})
	}
	return graph
}

func (j *Job) distribution(total tally) report.Figure {
	const bins = 50
	edges, counts := make([]float64, bins+1), make([]float64, bins)
	for i := range edges {
		edges[i] = float64(i) / bins
	}
	for level, count := range total.All {
		counts[level*bins/levels] += float64(count)
	}
	figure := report.Histogram("Consensus scores", "Consensus score", "Pairs", edges, counts)
	figure.Markers = []report.Marker{{Label: "cut", At: j.MinScore}}
	figure.Caption = "All ranked pairs. The more the methods agree, the more pairs lie near 0 and 1."
	return figure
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
