package loops

import (
	"fmt"
	"strings"

	"github.com/dustin/go-humanize/english"

	"mirgrid/jobs/internal/seq"
	"mirgrid/jobs/internal/stat/linear"
	"mirgrid/jobs/report"
)

var citations = []string{
	"Afshar AS, Xu J, Goutsias J (2014). Integrative identification of deregulated miRNA/TF-mediated gene regulatory loops and networks in prostate cancer. PLoS ONE 9: e100806. doi:10.1371/journal.pone.0100806",
	"Leek JT, Storey JD (2007). Capturing heterogeneity in gene expression studies by surrogate variable analysis. PLoS Genetics 3: e161. doi:10.1371/journal.pgen.0030161",
	"Smyth GK (2004). Linear models and empirical Bayes methods for assessing differential expression in microarray experiments. Statistical Applications in Genetics and Molecular Biology 3: Article 3.",
	"Benjamini Y, Hochberg Y (1995). Controlling the false discovery rate: a practical and powerful approach to multiple testing. Journal of the Royal Statistical Society B 57: 289–300.",
}

func (j *Job) page(o *outcome, shares []share) report.Page {
	page := report.Page{
		Title:     fmt.Sprintf("Deregulated loops: %s against %s", j.Case, j.Control),
		Findings:  append(j.changeFindings(o), j.loopFindings(o, shares)...),
		Methods:   j.methods(o),
		Citations: citations,
		Figures:   []report.Figure{j.volcano("Change in the miRNAs", o.MiRNAs, o.mirnas.Changes), j.volcano("Change in the genes", o.Genes, o.genes.Changes)},
	}
	if o.total() > 0 {
		page.Figures = append(page.Figures, subtypeFigure(&o.catalogue))
	}
	if len(shares) > 0 && shares[0].consistent > 0 {
		page.Figures = append(page.Figures, o.shareFigure(shares))
	}
	if len(o.Loops) > 0 {
		diagrams := report.Loops("The best loop of each subtype", o.diagrams()...)
		diagrams.Caption = "A consistent loop is shown where the subtype has one."
		page.Figures = append(page.Figures, diagrams)
	}
	return page
}

func (j *Job) changeFindings(o *outcome) []string {
	findings := []string{
		fmt.Sprintf("In %s against %s, %s of %s and %s of %s changed at FDR %g, after allowing for %s in the genes and %d in the miRNAs.",
			j.Case, j.Control, report.Comma(seq.Count(o.calls.Genes, byExpression)), report.Count(len(o.Genes), "gene"),
			report.Comma(seq.Count(o.calls.MiRNAs, byExpression)), report.Count(len(o.MiRNAs), "miRNA"), j.FDR,
			report.Count(len(o.genes.Surrogates), "surrogate variable"), len(o.mirnas.Surrogates)),
		fmt.Sprintf("The change in their targets adds %s and %s at FDR %g.",
			report.Count(seq.Count(o.calls.Genes, byTargets), "TF"), report.Count(seq.Count(o.calls.MiRNAs, byTargets), "miRNA"), j.SetFDR),
	}
	if len(o.Pathways) > 0 {
		passed := 0
		for _, test := range o.calls.PathwayTests {
			if test.Passed {
				passed++
			}
		}
		findings = append(findings, fmt.Sprintf("Deregulated pathways: %s of the %s with %d or more measured genes.",
			report.Comma(passed), report.Comma(len(o.calls.PathwayTests)), j.MinSetSize))
	}
	return findings
}

func (j *Job) loopFindings(o *outcome, shares []share) []string {
	if o.total() == 0 {
		return []string{o.whyNone()}
	}
	forward, consistent := sum(o.Consistent[:typeIII])+sum(o.Inconsistent[:typeIII]), sum(o.Consistent[:typeIII])
	found := fmt.Sprintf("Found %s (%s consistent with the directions of change)", report.Count(forward, "feed-forward loop"), report.Comma(consistent))
	if j.PathwayEdges > 0 {
		found += fmt.Sprintf(", %s (%s consistent)", report.Count(o.total()-forward, "type III loop"), report.Comma(o.Consistent[typeIII]))
	}
	findings := []string{fmt.Sprintf("%s and %s.", found, report.Count(len(o.Feedback), "miRNA–TF feedback pair"))}
	if len(j.Involving) > 0 {
		verb := "with " + english.WordSeries(j.Involving, "or")
		if j.Exclusive {
			verb = "made of " + english.WordSeries(j.Involving, "and") + " alone"
		}
		findings = append(findings, fmt.Sprintf("--involving keeps %s %s, and leaves out %s.", report.Count(o.Selected, "loop"), verb, report.Comma(o.total()-o.Selected)))
	}
	if len(o.Loops) < o.Selected {
		findings = append(findings, fmt.Sprintf("--top cuts the list to the best %s of %s.", report.Comma(len(o.Loops)), report.Count(o.Selected, "loop")))
	}
	for _, l := range o.Loops {
		if l.Consistent && l.Subtype != typeIII {
			findings = append(findings, fmt.Sprintf("The best consistent loop is %s, %s and their target %s (type %s).",
				o.MiRNAs[l.MiRNA], o.Genes[l.TF], o.Genes[l.Gene], subtypes[l.Subtype]))
			break
		}
	}
	if first := shares[0]; first.consistent > 0 {
		findings = append(findings, fmt.Sprintf("%.1f%% of the changed genes move against a miRNA that targets them in a feed-forward loop; %s has the largest share, %.1f%%.",
			shares[len(shares)-1].cumulative, o.MiRNAs[first.MiRNA], first.consistent))
	}
	return findings
}

// whyNone follows the regulators through the steps that a loop must pass.
func (o *outcome) whyNone() string {
	var mirnas, tfs, linkedMiRNAs, linkedTFs int
	for m, targets := range o.Targets {
		if len(targets.To) > 0 {
			linkedMiRNAs++
			if o.calls.MiRNAs[m] != unchanged {
				mirnas++
			}
		}
	}
	for gene := range int32(len(o.Genes)) {
		if o.isTF(gene) {
			linkedTFs++
			if o.calls.Genes[gene] != unchanged {
				tfs++
			}
		}
	}
	text := fmt.Sprintf("No loop was found. The tests for change removed %s of the %s and %s of the %s that have measured targets",
		report.Comma(linkedMiRNAs-mirnas), report.Count(linkedMiRNAs, "miRNA"), report.Comma(linkedTFs-tfs), report.Count(linkedTFs, "TF"))
	if mirnas > 0 && tfs > 0 {
		text += ", and no signed edges join the rest into a loop"
	}
	return text + "."
}

func (j *Job) methods(o *outcome) string {
	adjusted := append([]string{}, j.Covariates...)
	if genes, mirnas := len(o.genes.Surrogates), len(o.mirnas.Surrogates); genes+mirnas > 0 {
		counted := ""
		if permutations := max(j.MRNA.Permutations, j.MiRNA.Permutations); permutations > 0 {
			counted = fmt.Sprintf(", counted by %d permutations", permutations)
		}
		adjusted = append(adjusted, fmt.Sprintf("surrogate variables (iteratively reweighted; %d for mRNA and %d for miRNA%s; Leek and Storey 2007)", genes, mirnas, counted))
	}
	var text strings.Builder
	fmt.Fprintf(&text, "Loops were found as in IntegraMiR (Afshar et al. 2014). Groups %s and %s (%d and %d samples of mRNA, %d and %d of miRNA) were compared by the moderated t-test (Smyth 2004)",
		j.Case, j.Control, j.MRNA.Cases, j.MRNA.Controls, j.MiRNA.Cases, j.MiRNA.Controls)
	if len(adjusted) > 0 {
		text.WriteString(", adjusted for " + english.WordSeries(adjusted, "and"))
	}
	fmt.Fprintf(&text, ", at a false discovery rate of %g (Benjamini and Hochberg 1995). ", j.FDR)
	fmt.Fprintf(&text, "A Wilcoxon rank-sum test of the t values, on sets of %d or more genes at a rate of %g, added TFs and pathways whose genes changed in either direction, and miRNAs whose validated targets moved against them. ", j.MinSetSize, j.SetFDR)
	text.WriteString("Feed-forward loops were built from deregulated miRNAs and TFs and any measured target, using only edges of one known sign, and ranked by Fisher's method on the three unadjusted p-values. " +
		"A coherent loop was called consistent when all three edges agreed with the directions of change, and an incoherent one when the edge between its regulators did.")
	if j.PathwayEdges > 0 {
		text.WriteString(" In a type III loop a deregulated miRNA targets both ends of an edge in a deregulated pathway; it was called consistent when both genes moved against the miRNA.")
	}
	return text.String()
}

func (j *Job) volcano(title string, names []string, c linear.Changes) report.Figure {
	significant := make([]bool, len(names))
	for i, r := range j.changed(c) {
		significant[i] = r == byExpression
	}
	figure := report.Volcano(title, names, c.LogFC, c.P, significant)
	figure.Caption = fmt.Sprintf("Up is higher in %s than in %s. Coloured points pass FDR %g.", j.Case, j.Control, j.FDR)
	return figure
}

// subtypeFigure leaves type III to the caption, since it can outnumber the rest many times.
func subtypeFigure(c *catalogue) report.Figure {
	var names []string
	consistent, inconsistent := report.Series{Name: "Consistent"}, report.Series{Name: "Inconsistent", Muted: true}
	for i, s := range subtypes[:typeIII] {
		names = append(names, s.String())
		consistent.Y = append(consistent.Y, float64(c.Consistent[i]))
		inconsistent.Y = append(inconsistent.Y, float64(c.Inconsistent[i]))
	}
	figure := report.Bars("Loops by subtype", "Loops", names, consistent, inconsistent)
	figure.Caption = fmt.Sprintf("All feed-forward loops that were found. Of type III, %s are consistent and %s are not.",
		report.Comma(c.Consistent[typeIII]), report.Comma(c.Inconsistent[typeIII]))
	return figure
}

func (o *outcome) shareFigure(shares []share) report.Figure {
	const shown = 10
	var names []string
	consistent, inconsistent := report.Series{Name: "Against the miRNA"}, report.Series{Name: "With it", Muted: true}
	for _, s := range shares[:min(shown, len(shares))] {
		names = append(names, o.MiRNAs[s.MiRNA])
		consistent.Y, inconsistent.Y = append(consistent.Y, s.consistent), append(inconsistent.Y, s.inconsistent)
	}
	figure := report.Bars("Each miRNA's share of the change", "Changed genes (%)", names, consistent, inconsistent)
	figure.Caption = "The changed genes that the miRNA targets in feed-forward loops, by the way that they move."
	return figure
}

func (c *catalogue) total() int { return sum(c.Consistent[:]) + sum(c.Inconsistent[:]) }

func sum(counts []int) (total int) {
	for _, n := range counts {
		total += n
	}
	return total
}
