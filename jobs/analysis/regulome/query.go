package regulome

import (
	"cmp"
	"slices"
	"strings"

	"mirgrid/jobs/input"
	"mirgrid/jobs/internal/knowledge/literature"
	"mirgrid/jobs/internal/seq"
	"mirgrid/jobs/mistake"
)

// profile looks the miRNAs up in every table. One of them must be in one at least.
func (lib *library) profile(l *input.Loader, mirnas []string) (a answer, err error) {
	var known []string
	unknown := slices.Clone(mirnas)
	for k, table := range lib.tables {
		if table == nil {
			continue
		}
		s, found, err := lib.follow(l, "--mirna", mirnas, kind(k))
		if err != nil {
			return a, err
		}
		a.Sections, known = append(a.Sections, s), append(known, table.MiRNAs...)
		for i, places := range found {
			if len(places) > 0 {
				unknown[i] = ""
			}
		}
	}
	unknown = slices.DeleteFunc(unknown, func(name string) bool { return name == "" })
	if !slices.ContainsFunc(a.Sections, func(s *section) bool { return len(s.Table.MiRNAs) > 0 }) {
		_, err := l.Resolve("--mirna", mirnas[:1], seq.Distinct(known))
		return a, cmp.Or(err, mistake.Errorf("--mirna %q is in none of the tables", mirnas[0]))
	}
	l.NoteItems("--mirna", "left out", "name", "that no table has", unknown)
	if lib.tfGenes != nil {
		if a.Circuits, err = findCircuits(l, lib.tfGenes, a.partners(tfs), a.partners(targets)); err != nil {
			return a, err
		}
	}
	a.Pathways, err = lib.pathways(l, a.section(targets))
	return a, err
}

// indirect goes from the named partners in one table to their miRNAs, and on
// to those miRNAs' partners in another.
func (lib *library) indirect(l *input.Loader, from kind, names []string) (a answer, err error) {
	table := lib.tables[from]
	chosen, err := l.ResolveKnown("--"+kinds[from].query, names, table.Partners, lib.partnersByFile[from]...)
	if err != nil {
		return a, err
	}
	part := table.Only(func(a literature.Association) bool { return literature.Among(chosen, a.Partner) })
	a.Start = &section{Kind: from, Table: part, Scale: table.Scale()}
	source := "the miRNAs of --" + kinds[from].query
	if to := kinds[from].leadsTo; lib.tables[to] != nil {
		s, _, err := lib.follow(l, source, part.MiRNAs, to)
		if err != nil {
			return a, err
		}
		a.Sections = append(a.Sections, s)
	}
	if lib.sets != nil {
		s, _, err := lib.follow(l, source, part.MiRNAs, targets)
		if err != nil {
			return a, err
		}
		a.Pathways, err = lib.pathways(l, s)
		return a, err
	}
	return a, nil
}

// follow returns the miRNAs' section of a table, and what each name matched
// there. Matching nothing is no error: the section is then empty.
func (lib *library) follow(l *input.Loader, source string, mirnas []string, k kind) (*section, [][]int, error) {
	table := lib.tables[k]
	found, none := l.Match(source, mirnas, kinds[k].flag, table.MiRNAs, lib.byFile[k]...)
	if none != nil {
		// Find fails only for another reason, such as a bad --aliases file.
		if _, err := l.Find(mirnas, table.MiRNAs); err != nil {
			return nil, nil, err
		}
		l.Notef("%v", none)
	}
	table.AddLoci(l, found)
	// A row that several names reach belongs to the one that it spells, or else the first.
	same := slices.Repeat([]int{-1}, len(table.MiRNAs))
	for name, places := range found {
		for _, place := range places {
			if same[place] < 0 || strings.EqualFold(mirnas[name], table.MiRNAs[place]) {
				same[place] = name
			}
		}
	}
	s := &section{Kind: k, Scale: table.Scale()}
	s.Table = table.Only(func(a literature.Association) bool { return same[a.MiRNA] >= 0 })
	for _, name := range s.Table.MiRNAs {
		place, _ := slices.BinarySearch(table.MiRNAs, name)
		s.Same = append(s.Same, same[place])
	}
	return s, found, nil
}

// section returns the section of a kind that leads on from the miRNAs, or nil.
func (a answer) section(k kind) *section {
	for _, s := range a.Sections {
		if s.Kind == k {
			return s
		}
	}
	return nil
}

// partners returns the names in that section.
func (a answer) partners(k kind) []string {
	if s := a.section(k); s != nil {
		return s.Table.Partners
	}
	return nil
}
