package signature

import (
	"fmt"

	"mirgrid/jobs/internal/network"
	"mirgrid/jobs/record"
	"mirgrid/jobs/report"
)

var citations = []string{network.Dissertation + " Chapter 5."}

func (j *job) findings(signatures []signature, all check) []string {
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

func (j *job) describe(s signature) string {
	const named = 12
	if len(s.edges) == 0 {
		return fmt.Sprintf("The signature of %s is empty. %s", s.class, network.WhyEmpty(s.diseases, j.MinScore))
	}
	mirnas := 0
	for _, component := range s.components {
		mirnas += len(component)
	}
	finding := fmt.Sprintf("The signature of %s has %s and %s", s.class, report.Count(mirnas, "miRNA"), report.Count(len(s.edges), "edge"))
	if len(s.components) > 1 {
		finding += fmt.Sprintf(" in %d components. The largest is", len(s.components))
	}
	return finding + ": " + record.AndMore(s.components[0], named, ", ") + "."
}

func (j *job) methods() string {
	return fmt.Sprintf("Signatures were found with mirgrid, following Nalluri (2017). A disease's network was the directed edges between its own miRNAs "+
		"with a consensus score of %v or more. A class's signature was the connected components of the edges found in every one of its diseases. "+
		"As a consistency check, a pair of miRNAs was labelled true when one paper reported both for the disease, and the consensus ranking of all pairs "+
		"was scored by the areas under its precision–recall and ROC curves.", j.MinScore)
}
