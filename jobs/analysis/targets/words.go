package targets

import (
	"fmt"
	"strings"

	"github.com/dustin/go-humanize/english"

	"mirgrid/jobs/internal/contrast"
	"mirgrid/jobs/internal/seq"
	"mirgrid/jobs/internal/stat"
	"mirgrid/jobs/internal/stat/sites"
	"mirgrid/jobs/record"
	"mirgrid/jobs/report"
)

// shown is how many names a finding gives.
const shown = 5

func (o *outcome) findings() []string {
	findings := []string{o.regulatorFinding()}
	if o.changes != nil {
		findings = append(findings, o.changeFindings()...)
	}
	findings = append(findings, o.pairFinding())
	if o.job.GeneSets != "" && len(o.named()) > 0 {
		findings = append(findings, o.pathwayFinding())
	}
	return findings
}

func (o *outcome) regulatorFinding() string {
	named, tested, samples := o.named(), report.Count(len(o.tested), "miRNA"), report.Count(len(o.Labels), "sample")
	if len(o.job.AdjustedFor) > 0 {
		samples += ", adjusted for " + english.WordSeries(o.job.AdjustedFor, "and")
	}
	switch {
	case len(o.tested) == 0:
		return fmt.Sprintf("No miRNA has the %d measured targets that its test needs.", sites.LeastTargets)
	case len(named) == 0:
		return fmt.Sprintf("In %s, none of %s goes against its own targets more than chance allows (q ≤ 0.05).", samples, tested)
	}
	return fmt.Sprintf("In %s, %d of %s repress their targets (q ≤ 0.05): %s.", samples, len(named), tested,
		record.AndMore(seq.Pick(o.MiRNAs.Features, named), shown, ", "))
}

func (o *outcome) changeFindings() []string {
	groups := o.job.Changes.Groups
	beyondChance := seq.CountFunc(o.changed, func(c changed) bool { return c.q <= stat.Significant })
	if len(o.changed) == 0 {
		return []string{fmt.Sprintf("No miRNA with a target differs between %s and %s at a false discovery rate of 0.05.", groups.Case, groups.Control)}
	}
	findings := []string{fmt.Sprintf("Between %s and %s, %s with targets changed. For %d of them, more targets changed the other way than chance would give (q ≤ 0.05).",
		groups.Case, groups.Control, report.Count(len(o.changed), "miRNA"), beyondChance)}
	for _, c := range o.changed {
		if len(c.Genes) == 0 || len(findings) > shown {
			continue
		}
		moved, opposite, logFC := "rose", "fell", o.changes.mirna.LogFC[c.mirna]
		if logFC < 0 {
			moved, opposite = opposite, moved
		}
		findings = append(findings, fmt.Sprintf("%s %s (log₂ fold change %.1f), and %d of its %s %s, where chance would give %.0f: %s.",
			o.MiRNAs.Features[c.mirna], moved, logFC, len(c.Genes), report.Count(c.Size, "target"), opposite, c.Expected,
			record.AndMore(seq.Pick(o.Genes.Features, c.Genes), shown, ", ")))
	}
	return findings
}

func (o *outcome) pairFinding() string {
	var leading []string
	for _, p := range o.leadingPairs(3, o.isSupported) {
		leading = append(leading, fmt.Sprintf("%s ⊣ %s (ρ = %.2f)", o.MiRNAs.Features[p.mirna], o.Genes.Features[p.gene], p.rho))
	}
	pairs := report.Count(len(o.pairs), "candidate pair")
	if leading == nil {
		return "The cohort supports none of " + pairs + " on its own, so their ranking rests mostly on the target tables."
	}
	best := "The best"
	if o.changes != nil {
		best = "The best leads, counting also the pairs that changed in opposite ways"
	}
	significant := seq.CountFunc(o.pairs, func(p pair) bool { return p.q <= stat.Significant })
	return fmt.Sprintf("Of %s, the correlation supports %s (q ≤ 0.05). %s: %s.", pairs, report.Comma(significant), best, english.WordSeries(leading, "and"))
}

func (o *outcome) pathwayFinding() string {
	var found []string
	for _, p := range o.pathways {
		if p.q <= stat.Significant {
			found = append(found, o.MiRNAs.Features[p.mirna]+" in "+o.geneSets.Names[p.Set])
		}
	}
	if found == nil {
		return "No regulator's repressed targets gather in a gene set (q ≤ 0.05)."
	}
	return "Repressed targets gather in gene sets (q ≤ 0.05): " + record.AndMore(found, 3, ", ") + "."
}

func (o *outcome) methods() (text string, citations []string) {
	adjusted := ""
	if len(o.job.AdjustedFor) > 0 {
		adjusted = " All correlations were adjusted for " + english.WordSeries(o.job.AdjustedFor, "and") + "."
	}
	sentences := []string{fmt.Sprintf("We related %s to %s in %s.%s The normal scores of the ranks were multiplied by the inverse root of the samples' "+
		"regularised covariance, which damps tissue mix and batch. Each miRNA was correlated with the weighted mean of its targets, where the weights were the "+
		"ranks of any site scores, adjusted for the number of miRNA families that target a gene. That correlation was set against the same miRNA's with the "+
		"targets of those of %s that were unlike its own, in a one-sided t-test. Pairs were tested for a negative Spearman's ρ, and ranked by the sum of their site's "+
		"weight, standardised −ρ, half the miRNA's z and 1 for experimental support. False discovery rates were those of Benjamini and Hochberg (1995).",
		report.Count(len(o.tested), "miRNA"), report.Count(len(o.Genes.Features), "gene"), report.Count(len(o.Labels), "sample"), adjusted,
		report.Count(len(o.Families), "family"))}
	citations = []string{contrast.FDRCitation}
	if c := o.job.Changes; c != nil {
		sentences, citations = append(sentences, c.Groups.Methods(c.MiRNA, o.changes.mirna), c.Groups.Methods(c.MRNA, o.changes.mrna),
			"Pairs whose miRNA and gene changed in opposite directions at a false discovery rate of 0.05 were ranked first, with the sizes of both fold changes added to their score."), contrast.Citations
	}
	if o.job.GeneSets != "" {
		sentences = append(sentences, fmt.Sprintf("Within the quarter of the genes that correlated most negatively with a regulator, its targets were tested for "+
			"over-representation in each of %s, stratified by the number of families that target a gene.", report.Count(len(o.geneSets.Names), "gene set")))
	}
	return strings.Join(sentences, " "), citations
}
