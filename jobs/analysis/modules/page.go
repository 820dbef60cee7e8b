package modules

import (
	"fmt"
	"strings"

	"github.com/dustin/go-humanize/english"

	"mirgrid/jobs/report"
)

// shown is how many of the best modules the findings and the curves name.
const shown = 5

func (o *outcome) page() report.Page {
	figures := []report.Figure{o.gains(), o.accuracyBySize()}
	if o.Compare {
		figures = append(figures, o.gainsByMethod())
	}
	return report.Page{
		Title:    "miRNA–mRNA modules",
		Findings: o.findings(),
		Methods:  o.methods(),
		Citations: []string{
			"Paul S (2019). Integration of miRNA and mRNA expression data for understanding etiology of gynecologic cancers. doi:10.1007/978-1-4939-8982-9_13",
			"MIMRMS modules in ovarian cancer (2017). doi:10.1007/978-3-319-69900-4_56",
		},
		Figures: figures,
	}
}

func (o *outcome) findings() []string {
	s := o.summarise()
	among := fmt.Sprintf("among %s in %s", report.Count(len(o.genes), "gene"), report.Count(o.Search.Samples, "sample"))
	findings := []string{fmt.Sprintf("Of the modules for %s %s, none follows its miRNA in held-out samples (q ≤ 0.05), so chance could have given them all.",
		report.Count(len(o.modules), "miRNA"), among)}
	if s.supported > 0 {
		findings[0] = fmt.Sprintf("Of the modules for %s %s, %d follow their miRNA in held-out samples (q ≤ 0.05), and %d of those beat always naming the commonest level there.",
			report.Count(len(o.modules), "miRNA"), among, s.supported, s.gaining)
	}
	findings = append(findings, fmt.Sprintf("On average a module tells its miRNA's level in %.1f%% of held-out samples, against %.1f%% for the commonest level. "+
		"In the samples that chose its genes it reaches %.1f%%, which chance inflates. The median module has %s.",
		100*s.heldAccuracy, 100*s.heldMajority, 100*s.accuracy, report.Count(int(s.medianSize), "gene")))
	var named []string
	for _, i := range o.best[:min(shown, s.gaining)] {
		named = append(named, fmt.Sprintf("%s (%s, %.0f%% against %.0f%%)",
			o.mirnas[i], report.Count(o.modules[i].size(), "gene"), 100*o.heldOut[i].Accuracy, 100*o.heldOut[i].Majority))
	}
	if named != nil {
		findings = append(findings, "The greatest gains in held-out samples: "+strings.Join(named, ", ")+".")
	}
	if o.PPI != "" {
		findings = append(findings, "Supported modules with more protein interactions than their degrees predict (q ≤ 0.05): "+
			o.sideBySide(func(s summary) int { return s.cohesive }))
	}
	if o.Sets != "" {
		findings = append(findings, "Supported modules with an over-represented gene set (q ≤ 0.05): "+o.sideBySide(func(s summary) int { return s.enriched }))
	}
	return findings
}

// sideBySide gives the chosen method's count, and then the others'.
func (o *outcome) sideBySide(count func(summary) int) string {
	var others []string
	for _, t := range o.compared[1:] {
		others = append(others, fmt.Sprintf("%d by %s", count(t.summarise()), t.method))
	}
	if others == nil {
		return fmt.Sprintf("%d.", count(o.summarise()))
	}
	return fmt.Sprintf("%d, beside %s.", count(o.summarise()), strings.Join(others, " and "))
}

func (o *outcome) methods() string {
	selection := map[string]string{
		mimrms: "by maximum relevance and maximum significance (MIMRMS; Paul 2019): each next gene g maximised I(g;M) plus the mean, " +
			"over the genes s already chosen, of I(g,s;M) − I(s;M)",
		mrmr: "by minimum redundancy and maximum relevance (mRMR): each next gene g maximised I(g;M) less the mean, " +
			"over the genes s already chosen, of I(g;s)",
		linear: "by their absolute Pearson correlation with M",
	}
	text := "Expression was"
	if o.Covariates != nil {
		text += " adjusted for " + english.WordSeries(o.Covariates, "and") + " by linear regression, and"
	}
	text += fmt.Sprintf(" cut into three levels at the mean ± one standard deviation. For each miRNA M, %s were selected %s. "+
		"The module was the shortest prefix of that list with the best leave-one-out accuracy for M's level, "+
		"by the vote of the %d nearest samples of other patients on standardised values. "+
		"The whole procedure was repeated on each of two random halves of the patients and scored on the other. A module was called supported when "+
		"the weighted sum of its genes correlated with M in the held-out halves (Spearman's ρ, Benjamini–Hochberg q ≤ 0.05 over the miRNAs).",
		report.Count(o.Search.Size, "gene"), selection[o.method], neighbourCount(o.Search.Samples))
	if o.PPI != "" {
		text += " Protein interactions within a module were tested against a Poisson distribution whose mean follows from the genes' degrees " +
			"among the measured genes, with Benjamini–Hochberg correction over modules, and counted only in supported modules."
	}
	if o.Sets != "" {
		text += " Gene sets were tested by the hypergeometric distribution against the measured genes, " +
			"with a false discovery rate over all sets and supported modules that allowed for the p-values being discrete."
	}
	return text
}

func (o *outcome) accuracyBySize() report.Figure {
	sizes, mean := make([]float64, o.Search.Size), make([]float64, o.Search.Size)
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
	figure.Caption = "The leading modules, in the samples that chose their genes. A module's size is where its curve first reaches its peak."
	return figure
}

func (o *outcome) gains() report.Figure {
	supported, rest := report.Series{Name: "Supported (q ≤ 0.05)"}, report.Series{Name: "Not supported", Muted: true}
	for _, i := range o.best {
		cloud := &rest
		if o.supported(i) {
			if cloud = &supported; len(supported.Labels) < shown {
				supported.Labels = append(supported.Labels, o.mirnas[i])
			}
		}
		cloud.X, cloud.Y = append(cloud.X, o.modules[i].gain()), append(cloud.Y, o.heldOut[i].gain())
	}
	figure := report.Scatter("What each module gains over the commonest level", "Gain in the samples that chose its genes", "Gain in held-out samples", rest, supported)
	figure.Markers, figure.Lead = []report.Marker{{Label: "No gain", Horizontal: true}}, true
	figure.Caption = "One point a miRNA. Noise gains too in the samples that chose the genes, but not in held-out ones."
	return figure
}

func (o *outcome) gainsByMethod() report.Figure {
	var boxes []report.Series
	for _, t := range o.compared {
		boxes = append(boxes, report.Series{Name: t.method, Y: t.each(func(i int) float64 { return t.heldOut[i].gain() })})
	}
	figure := report.Boxes("The three methods side by side", "Gain in held-out samples", boxes...)
	figure.Caption = "One point a miRNA. methods.tsv has their numbers of modules with interactions and gene sets."
	return figure
}
