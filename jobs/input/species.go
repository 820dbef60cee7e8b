package input

import (
	"fmt"
	"maps"
	"slices"

	"mirgrid/jobs/input/names"
	"mirgrid/jobs/input/table"
	"mirgrid/jobs/record"
)

// speciesFilter keeps the rows of one species, and counts the others.
type speciesFilter struct {
	names.Species
	columns []int
	mirna   int // the column of miRNAs' names, or -1
	wanted  map[string]bool
	last    string // the latest spelling that was kept
	dropped map[string]int
}

func newSpeciesFilter(l *Loader, y *layout) *speciesFilter {
	columns := slices.DeleteFunc([]int{y.find("species"), y.find("target-species")}, func(i int) bool { return i < 0 })
	return &speciesFilter{Species: l.species(), columns: columns, mirna: y.find("mirna"), wanted: map[string]bool{}, dropped: map[string]int{}}
}

func (s *speciesFilter) keeps(row table.Row) bool {
	for _, i := range s.columns {
		cell := row.Cell(i)
		if cell == s.last {
			continue
		}
		wanted, known := s.wanted[cell]
		if !known {
			wanted = s.Is(cell) || table.IsMissing(cell)
			s.wanted[cell] = wanted
		}
		if !wanted {
			s.dropped[cell]++
			return false
		}
		s.last = cell
	}
	// miRTarBase calls a few mouse and chicken miRNAs human, and their names know better.
	if name := row.Cell(s.mirna); len(s.columns) > 0 && s.isForeign(name) {
		s.dropped[name[:4]+"miRNAs"]++
		return false
	}
	return true
}

// isForeign reports whether a miRNA's name has the prefix of another listed species.
func (s *speciesFilter) isForeign(name string) bool {
	if len(name) < 5 || name[3] != '-' || s.Prefix == "" || name[:3] == s.Prefix {
		return false
	}
	wanted, known := s.wanted[name[:4]]
	if !known {
		wanted = s.Is(name[:3]) || !names.IsSpecies(name[:3])
		s.wanted[name[:4]] = wanted
	}
	return !wanted
}

// report notes the rows of other species, and fails if no row was kept.
func (s *speciesFilter) report(f *file, kept int) error {
	var items []string
	total := 0
	others := slices.Sorted(maps.Keys(s.dropped))
	slices.SortStableFunc(others, func(a, b string) int { return s.dropped[b] - s.dropped[a] })
	for _, name := range others {
		items, total = append(items, fmt.Sprintf("%s (%d)", name, s.dropped[name])), total+s.dropped[name]
	}
	switch {
	case kept == 0 && total > 0:
		return fmt.Errorf("it has no rows for %s, only for %s; choose with --species", s.Species, record.FirstOf(items, 8))
	case kept == 0:
		return errNoRows
	case total > 0:
		f.Note(fmt.Sprintf("%s: dropped %s of species other than %s (--species): %s", record.Label(f.path), record.Count(total, "row"), s.Species, record.Examples(items)), items)
	}
	return nil
}
