package literature

import (
	"slices"
	"strings"

	"mirgrid/jobs/input"
	"mirgrid/jobs/internal/cohort"
	"mirgrid/jobs/mistake"
)

// ReadDiseases reads the --diseases tables, and keeps the associations of the
// miRNAs that were typed after --mirna, or all if none was.
func ReadDiseases(l *input.Loader, paths, mirnas []string) (*Table, error) {
	if len(paths) == 0 {
		return nil, mistake.Errorf("--diseases is needed: a table of miRNAs, diseases and PMIDs, such as HMDD or miR2Disease")
	}
	mirnas = Typed(mirnas)
	cohort.FollowSpecies(l, mirnas)
	links, err := input.ReadDiseases(l, paths)
	if err != nil {
		return nil, err
	}
	table := NewTable(links)
	if len(mirnas) == 0 {
		return table, nil
	}
	chosen, err := l.Resolve("--mirna", mirnas, table.MiRNAs, links.SourcesByTable...)
	if err != nil {
		return nil, err
	}
	found := [][]int{chosen}
	table.AddLoci(l, found)
	return table.Only(func(a Association) bool { return Among(found[0], a.MiRNA) }), nil
}

// Typed returns the miRNAs or genes that a repeated flag names, sorted and
// distinct. Commas separate them too, as they occur in no such name.
func Typed(values []string) []string {
	names := strings.FieldsFunc(strings.Join(values, ","), func(r rune) bool { return r == ',' || r == ';' || r == '\n' })
	for i, name := range names {
		names[i] = strings.TrimSpace(name)
	}
	slices.Sort(names)
	if names = slices.DeleteFunc(slices.Compact(names), func(name string) bool { return name == "" }); len(names) == 0 {
		return values // to be refused as they were typed
	}
	return names
}

// Among reports whether an ascending list holds the number.
func Among(list []int, number int) bool {
	_, found := slices.BinarySearch(list, number)
	return found
}
