package regulome

import (
	"cmp"
	"slices"

	"mirgrid/jobs/input"
	"mirgrid/jobs/internal/knowledge/literature"
	"mirgrid/jobs/report"
)

// circuits is the TF → gene links that close a triangle with the miRNAs: the
// gene is a target, and the TF regulates a miRNA or is a target itself.
type circuits struct {
	Links []circuit
	Scale literature.Scale
}

type circuit struct {
	TF, Gene, Role string
	literature.Evidence
}

func findCircuits(l *input.Loader, links *input.Links, regulators, genes []string) (*circuits, error) {
	var regulator, targetTF, target [][]int
	var errs [3]error
	regulator, errs[0] = l.Find(links.Sources, regulators)
	targetTF, errs[1] = l.Find(links.Sources, genes)
	target, errs[2] = l.Find(links.Targets, genes)
	if err := cmp.Or(errs[:]...); err != nil {
		return nil, err
	}
	found := &circuits{Scale: literature.NewTable(links).Scale()}
	for _, link := range links.Links {
		role := "both"
		switch regulates, targeted := len(regulator[link.Source]) > 0, len(targetTF[link.Source]) > 0; {
		case len(target[link.Target]) == 0, !regulates && !targeted:
			continue
		case !targeted:
			role = "regulator"
		case !regulates:
			role = "target"
		}
		found.Links = append(found.Links, circuit{
			links.Sources[link.Source], links.Targets[link.Target], role, literature.Evidence{PMIDs: link.PMIDs, Sign: link.Sign()},
		})
	}
	slices.SortStableFunc(found.Links, func(a, b circuit) int { return len(b.PMIDs) - len(a.PMIDs) })
	return found, nil
}

func (c *circuits) report() (table *report.Table, finding string) {
	table = report.NewTable("circuits.tsv",
		"Transcription factors that act on a target of the miRNAs. The role says whether the factor is a regulator of the miRNAs, their target, or both.",
		"tf", "gene", "role", "count", "z", "direction", "pmids")
	for _, link := range c.Links {
		table.Add(link.TF, link.Gene, link.Role, len(link.PMIDs), c.Scale.Z(len(link.PMIDs)), link.Direction(), link.Papers())
	}
	return table, "Triangles of a miRNA, a transcription factor and a shared target: " + report.Count(len(c.Links), "TF–gene link") + "."
}
