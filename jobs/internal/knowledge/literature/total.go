package literature

import (
	"cmp"
	"slices"
)

// Total is the evidence for one partner over all of a table's miRNAs.
type Total struct {
	Partner int
	// Count is the sum of the weights: a paper counts once for each miRNA.
	Count  int
	MiRNAs []string
	Evidence
}

// Totals returns each partner's total: the greatest count first, then the most
// miRNAs, then by name.
//
// same, if not nil, gives one number to the miRNAs that stand for one molecule,
// such as two arms or three loci. A paper then counts once for them all.
func (t *Table) Totals(same []int) []Total {
	totals, byPartner := make([]Total, len(t.Partners)), make([][]Association, len(t.Partners))
	for _, a := range t.Associations {
		byPartner[a.Partner] = append(byPartner[a.Partner], a)
		totals[a.Partner].MiRNAs = append(totals[a.Partner].MiRNAs, t.MiRNAs[a.MiRNA])
	}
	for partner, associations := range byPartner {
		totals[partner].Partner, totals[partner].Evidence = partner, pooled(associations)
	}
	counted := t
	if same != nil {
		counted = t.Merged(nil, same)
	}
	for _, a := range counted.Associations {
		totals[a.Partner].Count += len(a.PMIDs)
	}
	slices.SortFunc(totals, func(a, b Total) int {
		return cmp.Or(b.Count-a.Count, len(b.MiRNAs)-len(a.MiRNAs), a.Partner-b.Partner)
	})
	return totals
}

// Transposed swaps miRNAs and partners.
func (t *Table) Transposed() *Table {
	swapped := &Table{MiRNAs: t.Partners, Partners: t.MiRNAs, Associations: slices.Clone(t.Associations)}
	for i, a := range t.Associations {
		swapped.Associations[i].MiRNA, swapped.Associations[i].Partner = a.Partner, a.MiRNA
	}
	slices.SortStableFunc(swapped.Associations, func(a, b Association) int { return a.MiRNA - b.MiRNA })
	return swapped
}

// Merged returns the table with other names for its miRNAs: same holds each
// one's place among them. Those that get the same name pool their evidence.
func (t *Table) Merged(names []string, same []int) *Table {
	renamed := slices.Clone(t.Associations)
	for i := range renamed {
		renamed[i].MiRNA = same[renamed[i].MiRNA]
	}
	compare := func(a, b Association) int { return cmp.Or(a.MiRNA-b.MiRNA, a.Partner-b.Partner) }
	slices.SortFunc(renamed, compare)
	merged := &Table{MiRNAs: names, Partners: t.Partners}
	for len(renamed) > 0 {
		run := 1
		for run < len(renamed) && compare(renamed[0], renamed[run]) == 0 {
			run++
		}
		merged.Associations = append(merged.Associations, Association{renamed[0].MiRNA, renamed[0].Partner, pooled(renamed[:run])})
		renamed = renamed[run:]
	}
	return merged
}
