package infer

import (
	"fmt"
	"slices"
	"strings"

	"github.com/dustin/go-humanize/english"

	"mirgrid/jobs/internal/stat/measure"
	"mirgrid/jobs/report"
)

// findings says in plain words what was found, and which step removed how many pairs.
func (j *Job) findings(total tally, graph report.Network) []string {
	pairs, passing := j.Shape.pairs(), total.passing()
	column := "sample"
	if j.isStudyTable() {
		column = "study"
	}
	findings := []string{
		fmt.Sprintf("Scored %s among %s features × %s with %s.", report.Count(pairs, "pair"),
			report.Comma(j.Shape.Features), report.Count(j.Shape.Samples, column), english.WordSeries(voterNames(j.Methods), "and")),
		fmt.Sprintf("Found %s with a consensus score of %g or more; --min-score removed %s.",
			report.Count(total.HighScoring, "edge"), j.MinScore, report.Count(pairs-total.HighScoring, "pair")),
	}
	add := func(format string, args ...any) { findings = append(findings, fmt.Sprintf(format, args...)) }
	if j.MaxQ < 1 {
		add("--max-q %g removed %s of them, leaving %s.", j.MaxQ, report.Comma(total.HighScoring-passing), report.Comma(passing))
	}
	switch {
	case passing == 0 || !j.hasQ():
	case total.Significant == 0:
		add("No edge has q ≤ %g: these data do not tell the network from noise.", significantQ)
	default:
		add("Of these, %s (%.0f%%) have q ≤ %g.", report.Comma(total.Significant), 100*float64(total.Significant)/float64(passing), significantQ)
	}
	if passing > j.limit() {
		add("--top cut the table to the best %s; consensus.npy has every score.", report.Comma(j.limit()))
	}
	if j.Consensus == rankProduct && j.MinScore > 0.5 {
		add("Rank-product scores fall quickly: 0.5 is about rank √N. Lower --min-score to list more edges.")
	}
	if len(graph.Edges) > 0 {
		e := graph.Edges[0]
		link, direction := "–", map[int]string{1: "positive", -1: "negative"}[e.Sign]
		if e.Directed {
			link = "→"
		}
		add("The strongest edge is %s %s %s, with a %s correlation.", e.Source, link, e.Target, direction)
	}
	return findings
}

func (j *Job) methodsParagraph() (text string, citations []string) {
	citations = []string{"Nalluri JJ (2017). Network analytics for the miRNA regulome and miRNA-disease interactions. PhD dissertation, Virginia Commonwealth University."}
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
		fmt.Sprintf("The rankings, with ties at their mean rank, were merged by %s (Nalluri 2017), and pairs scoring %g or more were kept.", rule, j.MinScore),
	}
	if slices.Contains(voterNames(j.Methods), "genie3") {
		sentences = append(sentences, fmt.Sprintf("GENIE3 grew %s for each target.", report.Count(j.Trees, "tree")))
	}
	sentences = append(sentences, "An edge's sign is that of Spearman's ρ.")
	if j.hasQ() {
		test := "t-test"
		if j.Shape.Samples <= measure.ExactSamples {
			test += " (in the tail, its exact permutation test)"
		}
		sentences = append(sentences, "Its q is the Benjamini–Hochberg value of ρ's "+test+" over all pairs.")
	}
	if j.Bootstrap > 0 {
		sentences = append(sentences, fmt.Sprintf("Its support is the share of %s in which it stayed above the cut.", report.Count(j.Bootstrap, "bootstrap resample")))
	}
	return strings.Join(sentences, " "), citations
}
