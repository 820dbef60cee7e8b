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

func (j *job) result(curves []accuracy.Curve) jobs.Result {
	metrics := report.NewTable("metrics.tsv", "The areas under the curves, and how many gold pairs each method ranks.", "method", "aupr", "auroc", "ranked")
	var names []string
	for i, m := range j.Methods {
		metrics.Add(m.Name, curves[i].AUPR, curves[i].AUROC, m.Ranked)
		names = append(names, m.Name)
	}
	result := jobs.Result{Page: report.Page{
		Title:    "Accuracy against a gold standard",
		Findings: j.findings(curves),
		Methods: "Rankings were scored with mirgrid as in the DREAM5 challenge (Marbach et al. 2012), by the areas under the precision–recall " +
			"and ROC curves (AUPR and AUROC). Only the gold standard's pairs counted, and those that a ranking left out came last. " +
			"Among these, and within any tie, true pairs were taken to arrive at their average rate.",
		Citations: []string{"Marbach D, Costello JC, Küffner R, et al. (2012). Wisdom of crowds for robust gene network inference. Nature Methods 9, 796–804. doi:10.1038/nmeth.2016"},
		Figures:   accuracy.Figures(names, curves, "Only the gold standard's pairs count."),
	}}
	result.AddTable(metrics)
	points := accuracy.Points("method", names, curves)
	result.AddFile(points.Name, points.TSV())
	return result
}

// subject is the first method, to start a sentence with.
func (j *job) subject() string {
	name := j.Methods[0].Name
	if name == network.Consensus || name == unnamed {
		return "The " + name
	}
	return "The ranking by " + name
}

func (j *job) findings(curves []accuracy.Curve) []string {
	pairs := j.Trues + j.Falses
	findings := []string{
		fmt.Sprintf("%s has AUPR %.3f and AUROC %.3f. A random order would have %.3f and 0.5, as %s of the %s are true.",
			j.subject(), curves[0].AUPR, curves[0].AUROC, float64(j.Trues)/float64(pairs), report.Comma(j.Trues), report.Count(pairs, "gold pair")),
	}
	var others []int
	for i := 1; i < len(curves); i++ {
		others = append(others, i)
	}
	slices.SortStableFunc(others, func(a, b int) int { return cmp.Compare(curves[b].AUPR, curves[a].AUPR) })
	var areas []string
	for _, i := range others {
		areas = append(areas, fmt.Sprintf("%s %.3f", j.Methods[i].Name, curves[i].AUPR))
	}
	if areas != nil {
		findings = append(findings, "AUPR of each method: "+strings.Join(areas, ", ")+".")
	}
	if missing := pairs - j.Methods[0].Ranked; missing > 0 {
		findings = append(findings, fmt.Sprintf("%s leaves %s unranked, to come last in random order.", j.subject(), report.Count(missing, "gold pair")))
	}
	return findings
}
