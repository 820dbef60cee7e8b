package evaluate

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"mirgrid/jobs"
	"mirgrid/jobs/internal/accuracy"
	"mirgrid/jobs/internal/network"
	"mirgrid/jobs/report"
)

func (j *job) result(all []measured) jobs.Result {
	metrics := report.NewTable("metrics.tsv", "How well each method ranks the true pairs.",
		"method", "aupr", "auroc", "ranked", "true_in_100", "chance_in_100", "true_in_1000", "chance_in_1000").Explain(
		"aupr", "The area under the precision–recall curve. A random order has the share of true pairs.",
		"auroc", "The chance that a true pair comes before a false one. A random order has 0.5.",
		"ranked", "How many of the pairs that count the method ranks. The others come last.",
		"true_in_100", "The true pairs among the best 100 that count.", "chance_in_100", "The same for a random order.",
		"true_in_1000", "The true pairs among the best 1,000 that count.", "chance_in_1000", "The same for a random order.")
	var names []string
	var curves []accuracy.Curve
	for i, m := range j.Methods {
		curve, found := all[i].Curve, all[i].Found
		metrics.Add(m.Name, curve.AUPR, curve.AUROC, m.Ranked, found[0], j.chance(bestPairs[0]), found[1], j.chance(bestPairs[1]))
		names, curves = append(names, m.Name), append(curves, curve)
	}
	counted := "Only the gold standard's pairs counted."
	if j.TrueAlone {
		counted = "The gold standard listed true pairs alone, so the pairs that counted were those that could be ranked, from one of its sources to one of its nodes."
	}
	result := jobs.Result{Page: report.Page{
		Title:    "Accuracy against a gold standard",
		Findings: j.findings(curves, all[0].Found),
		Methods: "Rankings were scored as in the DREAM5 challenge (Marbach et al. 2012), by the areas under the precision–recall " +
			"and ROC curves (AUPR and AUROC). " + counted + " Those that a ranking left out came last. " +
			"Among these, and within any tie, true pairs were taken to arrive at their average rate.",
		Citations: []string{"Marbach D, Costello JC, Küffner R, et al. (2012). Wisdom of crowds for robust gene network inference. Nature Methods 9, 796–804. doi:10.1038/nmeth.2016"},
		Figures:   accuracy.Figures(names, curves, counted),
	}}
	result.Page.Figures[0].Lead = true
	result.AddTable(metrics)
	points := accuracy.Points("method", names, curves)
	result.AddFile(points.Name, points.TSV())
	return result
}

// chance is how many of the first pairs of a random order are true.
func (j *job) chance(best int) float64 {
	pairs := j.Trues + j.Falses
	return float64(min(best, pairs)) * float64(j.Trues) / float64(pairs)
}

// subject is the first method, to start a sentence with.
func (j *job) subject() string {
	name := j.Methods[0].Name
	if name == network.Consensus || name == unnamed {
		return "The " + name
	}
	return "The ranking by " + name
}

func (j *job) findings(curves []accuracy.Curve, found []float64) []string {
	pairs := j.Trues + j.Falses
	findings := []string{
		fmt.Sprintf("%s has AUPR %.3f and AUROC %.3f. A random order would have %.3f and 0.5, as %s of the %s are true.",
			j.subject(), curves[0].AUPR, curves[0].AUROC, float64(j.Trues)/float64(pairs), report.Comma(j.Trues), report.Count(pairs, "pair")+" that count"),
	}
	for i, best := range bestPairs {
		if best < pairs {
			findings = append(findings, fmt.Sprintf("Of its best %s pairs, %.0f are true, where chance gives %.1f.", report.Comma(best), found[i], j.chance(best)))
		}
	}
	var others []int
	for i := 1; i < len(curves); i++ {
		others = append(others, i)
	}
	slices.SortStableFunc(others, func(a, b int) int { return cmp.Compare(curves[b].AUPR, curves[a].AUPR) })
	var areas []string
	for _, i := range others {
		areas = append(areas, fmt.Sprintf("%s %.3f (%.3f)", j.Methods[i].Name, curves[i].AUPR, curves[i].AUROC))
	}
	if areas != nil {
		findings = append(findings, "AUPR (and AUROC) of the other rankings: "+strings.Join(areas, ", ")+".")
	}
	if missing := pairs - j.Methods[0].Ranked; missing > 0 {
		findings = append(findings, fmt.Sprintf("%s leaves %s unranked, to come last in random order.", j.subject(), report.Count(missing, "pair")))
	}
	return findings
}
