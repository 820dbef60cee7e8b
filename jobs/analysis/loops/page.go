package loops

import (
	"fmt"
	"slices"
	"strings"

	"github.com/dustin/go-humanize/english"

	"mirgrid/jobs/internal/contrast"
	"mirgrid/jobs/internal/seq"
	"mirgrid/jobs/report"
)

const citation = "Afshar AS, Xu J, Goutsias J (2014). Integrative identification of deregulated miRNA/TF-mediated gene regulatory loops and networks in prostate cancer. PLoS ONE 9: e100806. doi:10.1371/journal.pone.0100806"

func (j *Job) page(o *outcome, shares []share, baselines []baseline) report.Page {
	page := report.Page{
		Title:     fmt.Sprintf("Deregulated loops: %s against %s", j.Case, j.Control),
		Findings:  slices.Concat(j.changeFindings(o), j.loopFindings(o), baselineFindings(baselines)),
		Methods:   j.methods(o),
		Citations: slices.Concat([]string{citation}, contrast.Citations, contrast.SetCitations),
	}
	if best := o.leading(); len(best) > 0 {
		page.Figures = append(page.Figures, o.diagrams("The best consistent loops", best))
	}
	page.Figures = append(page.Figures, j.Volcano(o.mirnas, j.Thresholds), j.Volcano(o.genes, j.Thresholds))
	page.Figures[0].Lead = true
	if o.total() > 0 {
		page.Figures = append(page.Figures, subtypeFigure(&o.catalogue))
	}
	if len(shares) > 0 && shares[0].consistent > 0 {
		page.Figures = append(page.Figures, o.shareFigure(shares))
	}
	if len(o.Loops) > 0 {
		diagrams := o.diagrams("The best loop of each subtype", o.examples())
		diagrams.Caption = "A consistent loop is shown where the subtype has one."
		page.Figures = append(page.Figures, diagrams)
	}
	return page
}

func (j *Job) changeFindings(o *outcome) []string {
	findings := []string{
		fmt.Sprintf("In %s against %s, %s of %s and %s of %s changed at FDR %g.",
			j.Case, j.Control, report.Comma(seq.Count(o.calls.Genes, byExpression)), report.Count(len(o.Genes), "gene"),
			report.Comma(seq.Count(o.calls.MiRNAs, byExpression)), report.Count(len(o.MiRNAs), "miRNA"), j.FDR),
		fmt.Sprintf("The change in their targets adds %s and %s.",
			report.Count(seq.Count(o.calls.Genes, byTargets), "TF"), report.Count(seq.Count(o.calls.MiRNAs, byTargets), "miRNA")),
	}
	if len(o.Pathways) > 0 {
		findings = append(findings, j.PathwayFinding(o.Pathways, o.calls.PathwayTests))
	}
	return findings
}

func (j *Job) loopFindings(o *outcome) []string {
	if o.total() == 0 {
		return []string{o.whyNone()}
	}
	found := "Found " + report.Count(o.forward(), "feed-forward loop")
	if j.PathwayEdges > 0 {
		found += ", " + report.Count(o.total()-o.forward(), "type III loop")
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
	for i, l := range o.leading() {
		findings = append(findings, fmt.Sprintf("The %s consistent loop is %s (type %s).", [...]string{"best", "second", "third"}[i], o.arrows(l), subtypes[l.Subtype]))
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
	var text strings.Builder
	fmt.Fprintf(&text, "Loops were found as in IntegraMiR (Afshar et al. 2014). %s %s A molecule was called deregulated at a rate of %g. %s ",
		j.Methods(j.MRNA, o.genes), j.Methods(j.MiRNA, o.mirnas), j.FDR, j.SetMethods())
	text.WriteString("That test added the TFs whose targets rose or fell, and the miRNAs whose validated targets moved against them. ")
	if j.Agree > 1 {
		fmt.Fprintf(&text, "A miRNA's target had to be in %d or more tables. ", j.Agree)
	}
	text.WriteString("Feed-forward loops were built from deregulated miRNAs and TFs and any measured target, using only edges of one known sign, and ranked by Fisher's method on the three unadjusted p-values. " +
		"A coherent loop was called consistent when all three edges agreed with the directions of change, and an incoherent one when the edge between its regulators did.")
	fmt.Fprintf(&text, " The shares of consistent loops and of genes that moved against a miRNA were set against %d shuffles of the miRNAs' directions and as many of the genes', and the larger p-value was kept.", j.Permutations)
	if j.PathwayEdges > 0 {
		text.WriteString(" In a type III loop a deregulated miRNA targets both ends of an edge in a deregulated pathway, or in one that was named; it was called consistent when both genes moved against the miRNA.")
	}
	return text.String()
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
	var names []string
	consistent, inconsistent := report.Series{Name: "Against the miRNA"}, report.Series{Name: "With it", Muted: true}
	for _, s := range shares[:min(leadingMiRNAs, len(shares))] {
		names = append(names, o.MiRNAs[s.MiRNA])
		consistent.Y, inconsistent.Y = append(consistent.Y, s.consistent), append(inconsistent.Y, s.inconsistent)
	}
	figure := report.Bars("Each miRNA's share of the change", "Changed genes (%)", names, consistent, inconsistent)
	figure.Caption = "The changed genes that the miRNA targets in feed-forward loops, by the way that they move."
	return figure
}
