package literature

import (
	"slices"
	"strings"

	"mirgrid/jobs/input"
	"mirgrid/jobs/internal/cohort"
	"mirgrid/jobs/internal/seq"
	"mirgrid/jobs/mistake"
)

// ReadDiseases reads the --diseases tables. It returns them whole, and cut
// to the miRNAs of --mirna; without that flag the two are the same.
func ReadDiseases(l *input.Loader, paths, mirnas []string) (whole, part *Table, err error) {
	if len(paths) == 0 {
		return nil, nil, mistake.Errorf("--diseases is needed: a table of miRNAs, diseases and PMIDs, such as HMDD or miR2Disease")
	}
	if mirnas, err = Named(l, input.MiRNAs, mirnas); err != nil {
		return nil, nil, err
	}
	cohort.FollowSpecies(l, mirnas)
	links, err := input.ReadDiseases(l, paths)
	if err != nil {
		return nil, nil, err
	}
	whole = NewTable(links)
	if len(mirnas) == 0 {
		return whole, whole, nil
	}
	chosen, err := l.ResolveKnown("--mirna", mirnas, whole.MiRNAs, links.SourcesByTable...)
	if err != nil {
		return nil, nil, err
	}
	found := [][]int{chosen}
	whole.AddLoci(l, found)
	return whole, whole.Only(func(a Association) bool { return Among(found[0], a.MiRNA) }), nil
}

// Named returns the miRNAs or genes of a repeated flag, sorted and distinct. A value
// is a list's file, a result folder, or names, between which commas may stand.
func Named(l *input.Loader, want input.Molecules, values []string) (all []string, err error) {
	var paths []string
	for _, value := range values {
		if input.IsList(want, value) {
			paths = append(paths, value)
			continue
		}
		for name := range strings.FieldsFuncSeq(value, func(r rune) bool { return r == ',' || r == ';' || r == '\n' }) {
			if name = strings.TrimSpace(name); name != "" {
				all = append(all, name)
			}
		}
	}
	if paths != nil {
		listed, err := input.ReadListOf(l, want, paths...)
		if err != nil {
			return nil, err
		}
		all = append(all, listed...)
	}
	if all == nil {
		return values, nil // to be refused as they were typed
	}
	return seq.Distinct(all), nil
}

// Among reports whether an ascending list holds the number.
func Among(list []int, number int) bool {
	_, found := slices.BinarySearch(list, number)
	return found
}
