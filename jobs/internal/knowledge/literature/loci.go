package literature

import (
	"slices"
	"strings"

	"mirgrid/jobs/input"
	"mirgrid/jobs/input/names"
	"mirgrid/jobs/record"
)

// AddLoci adds to each list of places among the table's miRNAs their numbered
// loci, and logs them. HMDD has one paper's hsa-mir-125b beside over a hundred
// of hsa-mir-125b-1, and that exact match must not hide the rest.
func (t *Table) AddLoci(l *input.Loader, found [][]int) {
	loci := map[string][]int{}
	for place, name := range t.MiRNAs {
		if stem, numbered := strings.CutSuffix(strings.TrimRight(name, "0123456789"), "-"); numbered {
			loci[names.Fold(stem)] = append(loci[names.Fold(stem)], place)
		}
	}
	for i, places := range found {
		all := slices.Clone(places)
		for _, place := range places {
			for _, locus := range loci[names.Fold(t.MiRNAs[place])] {
				if !slices.Contains(all, locus) {
					all = append(all, locus)
					l.Names = append(l.Names, record.NameMatch{Name: t.MiRNAs[place], Match: t.MiRNAs[locus], Rule: string(names.Stem)})
				}
			}
		}
		slices.Sort(all)
		found[i] = all
	}
}
