package signature

import (
	"cmp"
	"slices"
	"strings"

	"mirgrid/jobs"
	"mirgrid/jobs/internal/accuracy"
	"mirgrid/jobs/internal/network"
	"mirgrid/jobs/internal/seq"
	"mirgrid/jobs/report"
)

// pooled names the check of all diseases together.
const pooled = "all diseases"

func (j *classJob) result(diseases []network.Disease, signatures []signature, checks []check) jobs.Result {
	result := jobs.Result{Page: report.Page{
		Title: "Disease signatures", Findings: j.findings(signatures, checks[0]), Methods: j.methods(), Citations: citations,
	}}
	members, edges, shared := signatureTables(signatures)
	all, networks := j.diseaseTables(diseases)
	for _, graph := range []report.Network{shared, networks} {
		result.AddNetwork(&graph)
	}
	for _, table := range []*report.Table{chanceTable(signatures), members, edges, j.checkTable(checks), all} {
		result.AddTable(table)
	}
	j.addCurves(&result, checks)
	result.Page.Figures = slices.Insert(result.Page.Figures, 0, chanceFigure(signatures))
	return result
}

func chanceTable(signatures []signature) *report.Table {
	table := report.NewTable("classes.tsv", "Each signature's size, beside its mean size when the miRNAs' names are shuffled.",
		"class", "mirnas", "edges", "shuffled_mirnas", "shuffled_edges", "p").Explain("p", "The share of the shuffles that give as many miRNAs or more.")
	for _, s := range signatures {
		mirnas, edges, p := s.chance()
		table.Add(s.class, s.size(), len(s.edges), mirnas, edges, p)
	}
	return table
}

func chanceFigure(signatures []signature) report.Figure {
	var classes []string
	found, shuffled := report.Series{Name: "Found"}, report.Series{Name: "Shuffled names", Muted: true}
	for _, s := range signatures {
		mirnas, _, _ := s.chance()
		classes, found.Y, shuffled.Y = append(classes, s.class), append(found.Y, float64(s.size())), append(shuffled.Y, mirnas)
	}
	figure := report.Bars("Each signature, beside chance", "miRNAs", classes, found, shuffled)
	figure.Lead = true
	return figure
}

func signatureTables(signatures []signature) (members, edges *report.Table, graph report.Network) {
	members = report.NewTable("signature.tsv", "The miRNAs of each signature, by connected component.", "class", "component", "mirna")
	edges = report.NewTable("edges.tsv", "The edges found in every disease of a class: their least score, and in how many diseases a paper reports both miRNAs.",
		"class", "component", "source", "target", "score", "cocited", "pmids")
	graph = report.Network{Name: "signature.graphml", Title: "Signatures", ScoreLabel: "Least score", GroupLabel: "Class"}
	for _, s := range signatures {
		component := map[string]int{}
		for i, mirnas := range s.components {
			for _, mirna := range mirnas {
				component[mirna] = i + 1
				members.Add(s.class, i+1, mirna)
				graph.Nodes = append(graph.Nodes, report.Node{Name: mirna, Kind: "miRNA"})
			}
		}
		ordered := slices.Clone(s.edges)
		slices.SortStableFunc(ordered, func(a, b network.Edge) int {
			return cmp.Or(component[a.Source]-component[b.Source], cmp.Compare(b.Score, a.Score))
		})
		for _, e := range ordered {
			var papers []string
			cocited := 0
			for _, d := range s.diseases {
				if own := papersOf(d, e); len(own) > 0 {
					papers, cocited = append(papers, own...), cocited+1
				}
			}
			papers = pmids(seq.Distinct(papers))
			edges.Add(s.class, component[e.Source], e.Source, e.Target, e.Score, cocited, papers)
			graph.Edges = append(graph.Edges, drawn(e, s.class, papers))
		}
	}
	return members, edges, graph
}

func (j *classJob) diseaseTables(diseases []network.Disease) (*report.Table, report.Network) {
	table := report.NewTable("networks.tsv", "Each disease's own network. cocited is 1 where a paper reports both miRNAs for the disease.",
		"disease", "source", "target", "score", "cocited", "pmids")
	graph := report.Network{Name: "networks.graphml", Title: "Disease networks", ScoreLabel: "Consensus score"}
	for _, d := range diseases {
		edges := d.Edges(j.MinScore)
		slices.SortStableFunc(edges, func(a, b network.Edge) int { return cmp.Compare(b.Score, a.Score) })
		for _, e := range edges {
			papers := papersOf(d, e)
			table.Add(d.Name, e.Source, e.Target, e.Score, min(len(papers), 1), pmids(papers))
			graph.Edges = append(graph.Edges, drawn(e, d.Name, pmids(papers)))
		}
		for _, mirna := range d.MiRNAs {
			graph.Nodes = append(graph.Nodes, report.Node{Name: mirna, Kind: "miRNA"})
		}
	}
	return table, graph
}

func drawn(e network.Edge, group string, pmids []string) report.Edge {
	return report.Edge{Source: e.Source, Target: e.Target, Score: float64(e.Score), Directed: true, Groups: []string{group}, PMIDs: pmids}
}

// pmids leaves out the studies that stand in for a PMID.
func pmids(papers []string) []string {
	return slices.DeleteFunc(slices.Clone(papers), func(paper string) bool { return strings.HasPrefix(paper, network.StudyPrefix) })
}

func (j *classJob) checkTable(checks []check) *report.Table {
	table := report.NewTable("metrics.tsv", "The consistency check: how well the consensus ranks the pairs that one paper reports together.",
		"disease", "aupr", "auroc", "pairs", "cocited_pairs", "edges", "cocited_edges")
	for i, name := range slices.Concat([]string{pooled}, j.Names) {
		c := checks[i]
		table.Add(name, c.Curve.AUPR, c.Curve.AUROC, c.Pairs, c.TruePairs, c.Edges, c.TrueEdges)
	}
	return table
}

// addCurves writes every curve, and draws them all while colours can tell them apart.
func (j *classJob) addCurves(result *jobs.Result, checks []check) {
	const colours = 8
	var names []string
	var curves []accuracy.Curve
	for i, name := range slices.Concat([]string{pooled}, j.Names) {
		if checks[i].Curve.Recall != nil && (i > 0 || len(j.Names) > 1) {
			names, curves = append(names, name), append(curves, checks[i].Curve)
		}
	}
	points := accuracy.Points("disease", names, curves)
	result.AddFile(points.Name, points.TSV())
	if len(curves) > colours {
		names, curves = names[:1], curves[:1]
	}
	if len(curves) > 0 {
		result.Page.Figures = accuracy.Figures(names, curves, "A consistency check: a pair is true when one paper reports both miRNAs for the disease.")
	}
}
