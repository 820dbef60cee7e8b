package input

import (
	"fmt"
	"slices"
	"strings"

	"mirgrid/jobs/input/names"
	"mirgrid/jobs/internal/seq"
	"mirgrid/jobs/mistake"
	"mirgrid/jobs/record"
)

// Find returns, for each name, the places of the known names that it stands
// for, in ascending order. It logs nothing, and no match is no error.
//
// Genes match without case, by either part of SYMBOL|entrez, and by --gene-names. miRNAs match
// across species prefixes, miRBase releases, families, arms and precursors, so
// one name may find several. Give whole lists, not one name at a time: indexing
// takes the time, and a list shows whether its hsa-let-7b is a precursor.
//
// Where the known names join several tables, give each one's places. A name is
// then looked up in each, or its old spelling in one would hide the new in another.
func (l *Loader) Find(list, known []string, tables ...[]int) ([][]int, error) {
	matches, err := l.find(list, known, tables)
	return places(matches), err
}

func (l *Loader) find(list, known []string, tables [][]int) ([]names.Match, error) {
	registry := &names.Registry{}
	if slices.ContainsFunc(list, isMiRNAOrSeed) || slices.ContainsFunc(known, isMiRNAOrSeed) {
		var err error
		if registry, err = l.registry(); err != nil {
			return nil, err
		}
	}
	if len(tables) < 2 {
		return l.findInTable(list, known, registry)
	}
	matches := make([]names.Match, len(list))
	for _, table := range tables {
		found, err := l.findInTable(list, seq.Pick(known, table), registry)
		if err != nil {
			return nil, err
		}
		for i, m := range found {
			matches[i] = matches[i].Union(names.Match{Known: seq.Pick(table, m.Known), Rule: m.Rule})
		}
	}
	return matches, nil
}

// findInTable reads --gene-names only if a gene is left that no other rule finds.
func (l *Loader) findInTable(list, known []string, registry *names.Registry) ([]names.Match, error) {
	matches := names.NewIndex(known, registry, l.species().Prefix).Find(list)
	left := seq.Pick(list, seq.Where(len(list), func(i int) bool { return matches[i].Rule == names.Unmatched }))
	if l.GeneNames == "" || len(left) == 0 || MoleculesOf(left) == MiRNAs || MoleculesOf(known) == MiRNAs {
		return matches, nil
	}
	genes, err := l.genes()
	if err == nil {
		genes.Complete(matches, list, known)
	}
	return matches, err
}

func places(matches []names.Match) [][]int {
	found := make([][]int, len(matches))
	for i, m := range matches {
		found[i] = m.Known
	}
	return found
}

// Match is Find with the log kept: a note of how many names matched and how,
// and a row of Log.Names for each miRNA and each inexact match. If none matches,
// the error shows examples from both sides. from and in say where the two lists
// came from, such as "--regulators tfs.txt" and "the matrix".
func (l *Loader) Match(from string, list []string, in string, known []string, tables ...[]int) ([][]int, error) {
	matches, err := l.find(list, known, tables)
	if err != nil {
		return nil, err
	}
	byRule := map[names.Rule]int{}
	var unmatched []string
	for i, m := range matches {
		if byRule[m.Rule]++; len(m.Known) == 0 {
			unmatched = append(unmatched, list[i])
		}
		if len(m.Known) > 0 && m.Rule != names.Exact || isMiRNAOrSeed(list[i]) {
			logMatch(l, list[i], m, known)
		}
	}
	if len(unmatched) == len(list) {
		return nil, mistake.Errorf("%s: 0 of %d names matched %s%s. It has %s; %s has %s",
			from, len(list), in, whyUnmatched(l, list, known, byRule[names.Ambiguous]), record.Examples(list), in, record.Examples(spread(known)))
	}
	if byRule[names.Exact] < len(list) {
		text := matchSummary(from, in, len(list), byRule, unmatched)
		if unmatched != nil && l.Families == "" && (names.Share(list, names.IsFamily) > 0.05 || names.Share(known, names.IsFamily) > 0.05) {
			text += "; a family's name does not spell out all its members, so give --families miR_Family_Info.txt"
		}
		l.Note(text, unmatched)
	}
	return places(matches), nil
}

func logMatch(l *Loader, name string, m names.Match, known []string) {
	if len(m.Known) == 0 {
		l.Names = append(l.Names, record.NameMatch{Name: name, Match: "", Rule: string(m.Rule)})
	}
	for _, k := range m.Known {
		rule := m.Rule
		if known[k] == name {
			rule = names.Exact
		}
		l.Names = append(l.Names, record.NameMatch{Name: name, Match: known[k], Rule: string(rule)})
	}
}

func matchSummary(from, in string, total int, byRule map[names.Rule]int, unmatched []string) string {
	text := fmt.Sprintf("%s: %d of %d names matched %s", from, total-len(unmatched), total, in)
	var how []string
	for _, r := range []struct {
		rule  names.Rule
		words string
	}{
		{names.Spelling, "whose case, spaces or species prefix differed"}, {names.Part, "by a part of the id"}, {names.SameGene, "by id or former symbol"},
		{names.Member, "by family"}, {names.Alias, "by accession or former name"}, {names.Precursor, "by precursor"},
		{names.BothArms, "as a precursor that takes both arms"}, {names.Stem, "by stem"},
	} {
		if n := byRule[r.rule]; n > 0 {
			how = append(how, fmt.Sprintf("%d %s", n, r.words))
		}
	}
	if how != nil {
		text += " (" + strings.Join(how, "; ") + ")"
	}
	if unmatched != nil {
		text += "; unmatched: " + record.Examples(unmatched)
	}
	if n := byRule[names.Ambiguous]; n > 0 {
		text += fmt.Sprintf("; for %d the arm is unclear without --aliases", n)
	}
	return text
}

// whyUnmatched returns the likely reason that two lists have no name in common.
func whyUnmatched(l *Loader, list, known []string, ambiguous int) string {
	mostly := func(all []string, test func(string) bool) bool { return names.Share(all, test) > 0.5 }
	either := func(test func(string) bool) bool { return mostly(list, test) != mostly(known, test) }
	// Lists of genes hold the odd miRNA: TargetScan has a gene hsa-mir-1199.
	areGenes := func(all []string) bool { return names.Share(all, isMiRNAOrSeed) < 0.01 }
	switch {
	case either(names.IsSeed) && l.Families == "":
		return "; one side gives seeds, which need --families miR_Family_Info.txt"
	case mostly(list, names.IsMiRNA) && areGenes(known):
		return "; they look like miRNAs, and the other side like genes"
	case mostly(known, names.IsMiRNA) && areGenes(list):
		return "; miRNAs are wanted"
	case either(names.IsAccession) && l.Aliases == "":
		return "; one side gives accessions, which need --aliases aliases.txt"
	case ambiguous > 0:
		return "; the arm is unclear, so add -5p or -3p, or give --aliases aliases.txt"
	case either(names.IsID) && l.GeneNames == "":
		return "; one side gives ids, such as Ensembl's, which need --gene-names hgnc_complete_set.txt"
	case either(names.IsID):
		return "; one side gives ids that --gene-names does not list"
	}
	return ""
}

// spread returns a few names from all over a list.
func spread(list []string) []string {
	if len(list) <= 3 {
		return list
	}
	return []string{list[0], list[len(list)/2], list[len(list)-1], ""}
}

// Resolve returns the places of the known names that the typed names stand for,
// ascending and distinct. A name that matches none is an error that offers the nearest.
func (l *Loader) Resolve(flag string, typed, known []string, tables ...[]int) ([]int, error) {
	found, unknown, err := l.resolve(typed, known, tables)
	if err == nil && unknown != nil {
		return nil, unknown[0].mistake(flag, known)
	}
	return found, err
}

// ResolveKnown is Resolve, but it notes the unknown names and goes on, unless all are unknown.
func (l *Loader) ResolveKnown(flag string, typed, known []string, tables ...[]int) ([]int, error) {
	found, unknown, err := l.resolve(typed, known, tables)
	if err == nil && unknown != nil && found == nil {
		return nil, unknown[0].mistake(flag, known)
	}
	items := make([]string, len(unknown))
	for i, u := range unknown {
		logMatch(l, u.name, names.Match{Rule: u.rule}, known)
		const offered = 3 // finding the nearest takes a pass over all the known
		if items[i] = u.name; i < offered && len(known) > 0 {
			items[i] += " (nearest: " + Nearest(u.name, known)[0] + ")"
		}
	}
	l.NoteItems(flag, "left out", "unknown name", fmt.Sprint("of ", len(typed)), items)
	return found, err
}

// unknownName is a typed name that matches none, and why.
type unknownName struct {
	name string
	rule names.Rule
}

func (u unknownName) mistake(flag string, known []string) error {
	if u.rule == names.Ambiguous {
		return mistake.Errorf("%s %q: the arm is unclear; add -5p or -3p, or give --aliases aliases.txt. The nearest names are %s", flag, u.name, quoted(Nearest(u.name, known)))
	}
	return mistake.Errorf("%s %q is not known; the nearest names are %s", flag, u.name, quoted(Nearest(u.name, known)))
}

func (l *Loader) resolve(typed, known []string, tables [][]int) (found []int, unknown []unknownName, err error) {
	matches, err := l.find(typed, known, tables)
	for i, m := range matches {
		switch {
		case len(m.Known) == 0:
			unknown = append(unknown, unknownName{typed[i], m.Rule})
		case isMiRNAOrSeed(typed[i]) || m.Rule != names.Exact:
			logMatch(l, typed[i], m, known)
		}
		found = append(found, m.Known...)
	}
	slices.Sort(found)
	return slices.Compact(found), unknown, err
}

// Nearest returns the five known names that are most like name, best first.
func Nearest(name string, known []string) []string { return names.Nearest(name, known, 5) }

func quoted(list []string) string {
	all := make([]string, len(list))
	for i, name := range list {
		all[i] = `"` + record.Brief(name) + `"`
	}
	return strings.Join(all, ", ")
}
