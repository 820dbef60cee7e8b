package infer

import (
	"fmt"
	"slices"
	"strings"

	"github.com/dustin/go-humanize/english"

	"mirgrid/jobs/internal/network"
	"mirgrid/jobs/internal/seq"
	"mirgrid/jobs/internal/stat"
	"mirgrid/jobs/report"
)

// findings says in plain words what was found, and which step removed how many pairs.
func (w *rowWriter) findings(total tally, best []edge, graph report.Network) (findings []string) {
	add := func(format string, args ...any) { findings = append(findings, fmt.Sprintf(format, args...)) }
	passing := total.passing()
	add("Found %s%s.", report.Count(passing, "edge"), w.conditions())
	switch {
	case !w.hasQ() || total.Signed == 0:
	case total.Significant == 0 && (passing > 0 || w.MaxQ >= stat.Significant):
		add("No edge has q ≤ %g: these data do not tell a network from noise.", stat.Significant)
	case w.MaxQ > stat.Significant:
		add("Of these, %s (%.0f%%) have q ≤ %g.", report.Comma(total.Significant), 100*float64(total.Significant)/float64(passing), stat.Significant)
	}
	if len(graph.Edges) > 0 {
		e, link := graph.Edges[0], "–"
		if e.Directed {
			link = "→"
		}
		add("The strongest edge is %s %s %s, with ρ = %.2f.", e.Source, link, e.Target, w.rho(best[0].key.pair()))
	}
	if best = best[:min(len(best), 1000)]; w.Evidence != "" && len(best) > 0 {
		known := seq.CountFunc(best, func(e edge) bool { return w.known.of(e.key.pair()) != "" })
		add("The tables of targets list %d of the best %s, and %.0f of as many random pairs. To find a miRNA's direct targets, use mirgrid targets.",
			known, report.Count(len(best), "edge"), float64(len(best))*float64(len(w.known.Pairs))/float64(w.Shape.pairs()))
	}
	if w.AdjustedFor != nil {
		add("The values were adjusted for %s; --covariates none leaves them as they are.", english.WordSeries(w.AdjustedFor, "and"))
	}
	findings = append(findings, w.funnel(total))
	if passing > w.limit() {
		add("--top cut the table to the best %s; consensus.npy has every score.", report.Comma(w.limit()))
	}
	if w.Consensus == rankProduct && w.MinScore > 0.75 {
		add("Rank-product scores fall quickly: 0.5 is about rank √N. Lower --min-score to list more edges.")
	}
	return findings
}

// conditions says what makes a pair an edge.
func (j *Job) conditions() string {
	conditions := []string{fmt.Sprintf("a consensus score of %g or more", j.MinScore)}
	if j.Sign != 0 {
		conditions = append(conditions, map[int]string{-1: "a negative ρ", 1: "a positive ρ"}[j.Sign])
	}
	if j.MaxQ < 1 {
		conditions = append(conditions, fmt.Sprintf("q ≤ %g", j.MaxQ))
	}
	return " with " + english.WordSeries(conditions, "and")
}

// funnel says how many pairs were scored, and how many each flag removed.
func (j *Job) funnel(total tally) string {
	s, column := j.Shape, "sample"
	if j.isStudyTable() {
		column = "study"
	}
	among := "among " + report.Count(s.Sources, "feature")
	if !s.square() {
		among = fmt.Sprintf("from %s to %s", report.Count(s.Sources, "source"), report.Count(s.Targets, "target"))
	}
	removed := []string{"--min-score removed " + report.Comma(s.pairs()-total.HighScoring)}
	if j.Sign != 0 {
		removed = append(removed, "--sign "+report.Comma(total.HighScoring-total.Signed))
	}
	if j.MaxQ < 1 {
		removed = append(removed, "--max-q "+report.Comma(total.Signed-total.passing()))
	}
	return fmt.Sprintf("Scored %s %s in %s with %s; %s.", report.Count(s.pairs(), "pair"), among, report.Count(s.Samples, column),
		english.WordSeries(voterNames(j.Methods), "and"), english.OxfordWordSeries(removed, "and"))
}

func (j *Job) methodsParagraph() (text string, citations []string) {
	citations = []string{network.Dissertation}
	var used []string
	weighed := func(about string, weight float64) {
		if weight != 1 {
			about += fmt.Sprintf(" at weight %g", weight)
		}
		used = append(used, about)
	}
	for _, v := range j.Methods {
		m := methods[methodIndex(v.Name)]
		weighed(m.about, v.Weight)
		if m.citation != "" {
			citations = append(citations, m.citation)
		}
	}
	for _, in := range j.Includes {
		weighed("the outside ranking "+in.Name, in.Weight)
	}
	rule := map[string]string{borda: "Borda count", rankProduct: "rank product"}[j.Consensus]
	sentences := []string{
		"Each ordered pair of features was scored by " + english.OxfordWordSeries(used, "and") + ".",
		fmt.Sprintf("The rankings, with ties at their mean rank, were merged by %s (Nalluri 2017), and the pairs%s were kept.", rule, j.conditions()),
	}
	if slices.Contains(voterNames(j.Methods), "genie3") {
		sentences = append(sentences, fmt.Sprintf("GENIE3 grew %s for each target.", report.Count(j.Trees, "tree")))
	}
	sentences = append(sentences, "An edge's sign is that of Spearman's ρ.")
	if j.hasQ() {
		sentences = append(sentences, j.testSentences()...)
	}
	if j.Bootstrap > 0 {
		sentences = append(sentences, fmt.Sprintf("Its support is the share of %s in which it stayed above the cut.", report.Count(j.Bootstrap, "bootstrap resample")))
	}
	return strings.Join(sentences, " "), citations
}

// testSentences describes the design and the test of ρ.
func (j *Job) testSentences() []string {
	sides := "two-sided"
	if j.Sign != 0 {
		sides = "one-sided"
	}
	sentences := []string{fmt.Sprintf("Its q is the Benjamini–Hochberg value, over all %s, of ρ's %s test in %s, by an approximation to the permutation distribution that allows for ties.",
		report.Count(j.Shape.pairs(), "pair"), sides, report.Count(j.Shape.Samples, "sample"))}
	if j.AdjustedFor != nil {
		sentences = append(sentences, fmt.Sprintf("The effects of %s were removed by linear regression, from the values and, for ρ, from their ranks, which took %s of freedom.",
			english.WordSeries(j.AdjustedFor, "and"), report.Count(j.Test.Lost, "degree")))
	}
	if j.Test.Strata > 1 {
		sentences = append(sentences, fmt.Sprintf("The ranks were taken within %d groups of samples.", j.Test.Strata))
	}
	if j.Imputed {
		sentences = append(sentences, "Imputed values took no part in ρ or its test.")
	}
	if j.RepeatedPatients {
		sentences = append(sentences, "The test allowed for each feature's correlation between the samples of one patient.")
	}
	return sentences
}
