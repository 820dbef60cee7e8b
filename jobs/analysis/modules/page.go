package modules

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"mirgrid/jobs/report"
)

// shown is how many of the best modules the findings and the curves name.
const shown = 5

func (o *outcome) page() report.Page {
	return report.Page{
		Title:    "miRNA–mRNA modules",
		Findings: o.findings(),
		Methods:  o.methods(),
		Citations: []string{
			"Paul S (2019). Integration of miRNA and mRNA expression data for understanding etiology of gynecologic cancers. doi:10.1007/978-1-4939-8982-9_13",
			"MIMRMS modules in ovarian cancer (2017). doi:10.1007/978-3-319-69900-4_56",
		},
		Figures: []report.Figure{o.accuracyBySize(), o.accuracyByMajority()},
	}
}

func (o *outcome) findings() []string {
	var sizes []int
	var accuracy, majority float64
	var named []string
	better, n := 0, float64(len(o.modules))
	for _, i := range o.best {
		m := o.modules[i]
		sizes, accuracy, majority = append(sizes, m.size()), accuracy+m.accuracy()/n, majority+m.Majority/n
		if !m.standsOut(o.Samples) {
			continue
		}
		if better++; better <= shown {
			named = append(named, fmt.Sprintf("%s (%s, %.0f%% against %.0f%%)",
				o.mirnas[i], report.Count(m.size(), "gene"), 100*m.accuracy(), 100*m.Majority))
		}
	}
	slices.Sort(sizes)
	findings := []string{
		fmt.Sprintf("Found modules for %s among %s in %s; the median module has %s.", report.Count(len(o.modules), "miRNA"),
			report.Count(o.GeneCount, "gene"), report.Count(o.Samples, "sample"), report.Count(sizes[len(sizes)/2], "gene")),
		fmt.Sprintf("A module tells its miRNA's level in %.1f%% of samples on average, against %.1f%% for always naming the commonest level. "+
			"The genes were chosen on the same samples, so chance gives a gain too, above all in a small study; the gain exceeds three standard errors for %d of %d.",
			100*accuracy, 100*majority, better, len(o.modules)),
	}
	if better > 0 {
		findings = append(findings, "The greatest gains: "+strings.Join(named, ", ")+".")
	}
	return append(findings, o.testFindings()...)
}

func (o *outcome) testFindings() (findings []string) {
	cohesive, enriched := 0, 0
	for i := range o.modules {
		if o.cohesion != nil && o.cohesionQ[i] <= significant {
			cohesive++
		}
		if o.overlaps != nil && len(o.overlaps[i]) > 0 && o.overlaps[i][0].Q <= significant {
			enriched++
		}
	}
	if o.cohesion != nil {
		findings = append(findings, fmt.Sprintf("Modules with more protein interactions than their degrees predict (q ≤ 0.05): %d.", cohesive))
	}
	if o.overlaps != nil {
		findings = append(findings, fmt.Sprintf("Modules with an over-represented gene set (q ≤ 0.05): %d.", enriched))
	}
	return findings
}

func (o *outcome) methods() string {
	selection := map[string]string{
		mimrms: "by maximum relevance and maximum significance (MIMRMS; Paul 2019): each next gene g maximised I(g;M) plus the mean, " +
			"over the genes s already chosen, of I(g,s;M) − I(s;M)",
		mrmr: "by minimum redundancy and maximum relevance (mRMR): each next gene g maximised I(g;M) less the mean, " +
			"over the genes s already chosen, of I(g;s)",
		linear: "by their absolute Pearson correlation with M",
	}
	text := fmt.Sprintf("Expression was cut into three levels at the mean ± one standard deviation. For each miRNA M, %s were selected %s. "+
		"The module is the shortest prefix of that list with the best leave-one-out accuracy for M's level, "+
		"by the vote of the %d nearest neighbours on standardised values.",
		report.Count(o.Size, "gene"), selection[o.Method], neighbourCount(o.Samples))
	if o.cohesion != nil {
		text += " Protein interactions within a module were tested against a Poisson distribution whose mean follows from the genes' degrees " +
			"among the measured genes, with Benjamini–Hochberg correction over modules."
	}
	if o.overlaps != nil {
		text += " Gene sets were tested by the hypergeometric distribution against the measured genes, " +
			"with Benjamini–Hochberg correction within each module."
	}
	return text
}

func (o *outcome) accuracyBySize() report.Figure {
	sizes, mean := make([]float64, o.Size), make([]float64, o.Size)
	var majority float64
	for rank := range sizes {
		sizes[rank] = float64(rank + 1)
	}
	for _, m := range o.modules {
		majority += m.Majority / float64(len(o.modules))
		for rank, accuracy := range m.Accuracy {
			mean[rank] += accuracy / float64(len(o.modules))
		}
	}
	var curves []report.Series
	for _, i := range o.best[:min(shown, len(o.best))] {
		curves = append(curves, report.Series{Name: o.mirnas[i], X: sizes, Y: o.modules[i].Accuracy})
	}
	figure := report.Lines("Accuracy by size", "Genes", "Leave-one-out accuracy",
		append(curves, report.Series{Name: "Mean of all miRNAs", X: sizes, Y: mean, Muted: true})...)
	figure.Markers = []report.Marker{{Label: "Mean majority class", At: majority, Horizontal: true}}
	figure.Caption = "The modules that gain most. A module's size is where its curve first reaches its peak."
	return figure
}

func (o *outcome) accuracyByMajority() report.Figure {
	better, rest := report.Series{Name: "Gain above three standard errors"}, report.Series{Name: "Smaller gain", Muted: true}
	for _, i := range o.best {
		m, cloud := o.modules[i], &rest
		if m.standsOut(o.Samples) {
			if cloud = &better; len(better.Labels) < shown {
				better.Labels = append(better.Labels, o.mirnas[i])
			}
		}
		cloud.X, cloud.Y = append(cloud.X, m.Majority), append(cloud.Y, m.gain())
	}
	figure := report.Scatter("Each module beside its baseline", "Share of the commonest level", "Gain in accuracy over that share", rest, better)
	figure.Caption = "One point a miRNA. A high accuracy means little where nearly all samples are at one level."
	return figure
}

// network links each miRNA to its module, signed by their correlation.
func (o *outcome) network() report.Network {
	network := report.Network{
		Name: "modules.graphml", Title: "Modules", ScoreLabel: "Mutual information (bits)", GroupLabel: "Module",
		Caption: "Each miRNA and the genes of its module. The sign is that of their correlation.",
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
