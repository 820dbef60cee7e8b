package network

import (
	"fmt"
	"slices"
	"strings"

	"mirgrid/jobs/report"
)

// Dissertation is the source of the analyses of disease networks.
const Dissertation = "Nalluri JJ (2017). Network analytics for the miRNA regulome and miRNA-disease interactions. Dissertation, Virginia Commonwealth University."

// Shared returns the edges that every disease has at minScore, each with its
// least score, in order of source and target.
func Shared(class []Disease, minScore float64) []Edge {
	edges := class[0].Edges(minScore)
	for _, d := range class[1:] {
		for k, e := range edges {
			edges[k].Score = min(e.Score, d.Score(e.Source, e.Target))
		}
		edges = slices.DeleteFunc(edges, func(e Edge) bool { return !Passes(e.Score, minScore) })
	}
	return edges
}

// WhyEmpty says which disease leaves a class without a shared edge: those that
// have no edge at all, else the one whose absence would leave the most, else
// the one that removes the last when the largest networks are taken first.
func WhyEmpty(class []Disease, minScore float64) string {
	sizes := map[string]int{}
	var bare []string
	for _, d := range class {
		if sizes[d.Name] = len(d.Edges(minScore)); sizes[d.Name] == 0 {
			bare = append(bare, fmt.Sprintf("%s (%s, best score %.3g)", d.Name, report.Count(len(d.MiRNAs), "miRNA"), slices.Max(d.Scores)))
		}
	}
	if bare != nil {
		return fmt.Sprintf("It was emptied by %s, where no edge reaches --min-score %v.", strings.Join(bare, " and "), minScore)
	}
	culprit, most := "", 0
	for i, d := range class {
		if left := len(Shared(slices.Concat(class[:i], class[i+1:]), minScore)); left > most {
			culprit, most = d.Name, left
		}
	}
	if most > 0 {
		return fmt.Sprintf("It was emptied by %s: without it, %s would remain at --min-score %v.", culprit, report.Count(most, "edge"), minScore)
	}
	class = slices.Clone(class)
	slices.SortStableFunc(class, func(a, b Disease) int { return sizes[b.Name] - sizes[a.Name] })
	var steps []string
	for i, d := range class {
		left := len(Shared(class[:i+1], minScore))
		if steps = append(steps, fmt.Sprintf("%d after %s", left, d.Name)); left == 0 {
			culprit = d.Name
			break
		}
	}
	return fmt.Sprintf("It was emptied by %s, though leaving out any one disease would not help. Edges left at --min-score %v: %s.", culprit, minScore, strings.Join(steps, "; "))
}
