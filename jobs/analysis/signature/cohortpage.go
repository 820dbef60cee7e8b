package signature

import (
	"cmp"
	"fmt"
	"math"
	"slices"
	"strings"

	"mirgrid/jobs"
	"mirgrid/jobs/input/names"
	"mirgrid/jobs/internal/seq"
	"mirgrid/jobs/internal/stat"
	"mirgrid/jobs/report"
)

func (j *cohortJob) result(c cohorts, verdicts []verdict) (result jobs.Result) {
	var shared, rivals []verdict
	for _, v := range verdicts {
		if v.Owner == everyone {
			shared = append(shared, v)
		} else {
			rivals = append(rivals, v)
		}
	}
	slices.SortStableFunc(shared, func(a, b verdict) int { return cmp.Compare(b.weakest(), a.weakest()) })
	slices.SortStableFunc(rivals, func(a, b verdict) int { return cmp.Compare(a.P, b.P) })
	p := make([]float64, len(rivals))
	for i, v := range rivals {
		p[i] = v.P
	}
	// Being an edge in one network already favours a difference, so every ranked pair counts as tested in each.
	q := stat.BenjaminiHochbergAmong(p, j.Pairs*len(j.Names))
	specific := rivals[:seq.CountFunc(q, func(q float64) bool { return q <= stat.Significant })]

	result.Page = report.Page{
		Title: "Shared and particular edges", Findings: j.findings(c, shared, specific), Methods: j.methods(c), Figures: []report.Figure{j.figure(shared, specific)},
		Citations: []string{"Bonett DG, Wright TA (2000). Sample size requirements for estimating Pearson, Kendall and Spearman correlations. Psychometrika 65, 23–28."},
	}
	edges := j.table("edges.tsv", "The edges that every network has, with the same sign; strongest first.", "score", "sign").
		Explain("score", "The least size of ρ among the networks.")
	for _, v := range shared {
		edges.Add(c.row(v, v.weakest(), signText(v.Rho[0]))...)
	}
	own := j.table("specific.tsv", "The edges of one network whose ρ differs from that in every other; clearest first.", "network", "rho", "p", "q").
		Explain("network", "The one that has the edge.", "rho", "Spearman's ρ in that network.", "p", "The largest p-value of its differences from the other networks.")
	for i, v := range specific {
		own.Add(c.row(v, j.Names[v.Owner], v.Rho[v.Owner], v.P, q[i])...)
	}
	result.AddTable(edges)
	result.AddTable(own)
	result.AddNetwork(j.network(c, "signature.graphml", "Shared edges", shared))
	result.AddNetwork(j.network(c, "specific.graphml", "Edges of one network", specific))
	return result
}

func (v verdict) weakest() float64 {
	least := 1.0
	for _, rho := range v.Rho {
		least = min(least, math.Abs(float64(rho)))
	}
	return least
}

func signText(rho float32) string {
	if rho < 0 {
		return "-"
	}
	return "+"
}

// table has the given columns between a pair's names and its ρ in each network.
func (j *cohortJob) table(name, caption string, columns ...string) *report.Table {
	columns = slices.Insert(columns, 0, "source", "target")
	for _, network := range j.Names {
		columns = append(columns, "rho_"+network)
	}
	return report.NewTable(name, caption, columns...)
}

func (c cohorts) row(v verdict, cells ...any) []any {
	cells = slices.Insert(cells, 0, any(c.Features[c.Source[v.Pair]]), any(c.Features[c.Target[v.Pair]]))
	for _, rho := range v.Rho {
		cells = append(cells, rho)
	}
	return cells
}

func (j *cohortJob) network(c cohorts, name, title string, verdicts []verdict) *report.Network {
	graph := &report.Network{Name: name, Title: title, ScoreLabel: "Size of ρ", GroupLabel: "Network", Total: len(verdicts)}
	for _, v := range verdicts[:min(len(verdicts), report.HeldEdges)] {
		rho := float64(v.Rho[max(v.Owner, 0)])
		e := report.Edge{Source: c.Features[c.Source[v.Pair]], Target: c.Features[c.Target[v.Pair]], Score: v.weakest(), Sign: cmp.Compare(rho, 0), Directed: j.Directed}
		if v.Owner != everyone {
			e.Score, e.Groups = math.Abs(rho), j.Names[v.Owner:v.Owner+1]
		}
		graph.Edges = append(graph.Edges, e)
	}
	for _, feature := range c.Features {
		if names.IsMiRNA(feature) {
			graph.Nodes = append(graph.Nodes, report.Node{Name: feature, Kind: "miRNA"})
		}
	}
	return graph
}

func ownedBy(verdicts []verdict, network int) []verdict {
	return slices.DeleteFunc(slices.Clone(verdicts), func(v verdict) bool { return v.Owner != network })
}

func (j *cohortJob) findings(c cohorts, shared, specific []verdict) []string {
	name := func(v verdict) string { return c.Features[c.Source[v.Pair]] + " – " + c.Features[c.Target[v.Pair]] }
	findings := []string{fmt.Sprintf("The %d networks share no edge, of the %s that any has.", len(j.Names), report.Comma(j.Listed))}
	if len(shared) > 0 {
		findings[0] = fmt.Sprintf("The %d networks share %s of the %s that any has, led by %s (|ρ| ≥ %.2f in each).",
			len(j.Names), report.Comma(len(shared)), report.Count(j.Listed, "edge"), name(shared[0]), shared[0].weakest())
	}
	for k, network := range j.Names {
		if own := ownedBy(specific, k); len(own) > 0 {
			findings = append(findings, fmt.Sprintf("%s has %s whose ρ differs from that in every other network (q ≤ %v), led by %s (ρ = %.2f).",
				network, report.Count(len(own), "edge"), stat.Significant, name(own[0]), own[0].Rho[k]))
		}
	}
	if len(specific) == 0 {
		findings = append(findings, fmt.Sprintf("No edge differs between the networks by more than chance would give (q ≤ %v).", stat.Significant))
	}
	return findings
}

func (j *cohortJob) figure(shared, specific []verdict) report.Figure {
	labels, counts := []string{"Shared by all"}, report.Series{Y: []float64{float64(len(shared))}}
	for k, network := range j.Names {
		labels, counts.Y = append(labels, "Only "+network), append(counts.Y, float64(len(ownedBy(specific, k))))
	}
	figure := report.Bars("Shared and particular edges", "Edges", labels, counts)
	figure.Lead, figure.Caption = true, "An edge that one network lacks, without a significant difference in ρ, is in no bar."
	return figure
}

func (j *cohortJob) methods(c cohorts) string {
	var sizes []string
	for k, network := range j.Names {
		sizes = append(sizes, fmt.Sprintf("%s (%d samples)", network, c.Tests[k].Samples))
	}
	return fmt.Sprintf("The networks of %s were compared on the %s that all had. An edge was shared if every network had it, with the same sign of Spearman's ρ. "+
		"It was particular to a network that had it if its ρ there was stronger than, or opposite to, that in each other one, by a test on Fisher's z "+
		"(Bonett and Wright 2000). The largest of those p-values was adjusted by Benjamini and Hochberg's method among all %s, at a rate of %v.",
		strings.Join(sizes, ", "), report.Count(len(c.Features), "feature"), report.Count(j.Pairs, "ranked pair"), stat.Significant)
}
