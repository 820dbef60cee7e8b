package signature

import (
	"fmt"

	"mirgrid/jobs/internal/network"
	"mirgrid/jobs/internal/stat"
	"mirgrid/jobs/record"
	"mirgrid/jobs/report"
)

var citations = []string{network.Dissertation + " Chapter 5."}

func (j *classJob) findings(signatures []signature, all check) []string {
	var findings []string
	for _, s := range signatures {
		findings = append(findings, j.describe(s))
	}
	if all.Curve.Recall == nil {
		return append(findings, "The consistency check needs pairs that one paper reports together and pairs that none does, and these diseases lack one kind.")
	}
	finding := fmt.Sprintf("Consistency check: the consensus ranks the pairs that one paper reports together with AUPR %.3f (chance %.3f) and AUROC %.3f. ",
		all.Curve.AUPR, float64(all.TruePairs)/float64(all.Pairs), all.Curve.AUROC)
	return append(findings, finding+"These labels come from the table that the network was inferred from, so this is no independent validation.")
}

func (j *classJob) describe(s signature) string {
	const named = 12
	if len(s.edges) == 0 {
		return fmt.Sprintf("The signature of %s is empty. %s", s.class, network.WhyEmpty(s.diseases, j.MinScore))
	}
	mirnas, edges, p := s.chance()
	size := fmt.Sprintf("%s and %s", report.Count(s.size(), "miRNA"), report.Count(len(s.edges), "edge"))
	baseline := fmt.Sprintf("shuffled names give %.1f and %.1f (p = %.3g)", mirnas, edges, p)
	switch {
	case len(s.diseases) == 1:
		return fmt.Sprintf("The class %s has one disease, so its signature is just that disease's network, of %s.", s.class, size)
	case p > stat.Significant/float64(len(j.Classes)):
		return fmt.Sprintf("The diseases of %s share no more than chance would give: %s, where %s.", s.class, size, baseline)
	}
	finding := fmt.Sprintf("The signature of %s has %s, where %s.", s.class, size, baseline)
	if len(s.components) > 1 {
		return finding + fmt.Sprintf(" The largest of its %d components is %s.", len(s.components), record.AndMore(s.components[0], named, ", "))
	}
	return finding + " It is " + record.AndMore(s.components[0], named, ", ") + "."
}

func (j *classJob) methods() string {
	return fmt.Sprintf("Signatures were found following Nalluri (2017). A disease's network was the directed edges between its own miRNAs "+
		"with a consensus score of %v or more. A class's signature was the connected components of the edges found in every one of its diseases. "+
		"Its number of miRNAs was compared with that in %d shuffles, in which each network took new names in proportion to their reports in the table, "+
		"at a level of 0.05 divided by the number of classes. "+
		"As a consistency check, a pair of miRNAs was labelled true when one paper reported both for the disease, and the consensus ranking of all pairs "+
		"was scored by the areas under its precision–recall and ROC curves.", j.MinScore, j.shuffles())
}
