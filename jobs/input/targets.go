package input

import (
	"regexp"
	"slices"

	"mirgrid/jobs/input/names"
)

var targetTable = linkKind{
	Column{Role: "mirna", looks: isMiRNAOrSeed, Headers: mirnaColumn.Headers}.or("mir family", "mirna family", "family", "seed"),
	geneColumn, pmidColumn, speciesColumn, targetSpeciesColumn, supportColumn, evidenceColumn, scoreColumn,
	{Role: "representative mirna", Optional: true},
}

func isMiRNAOrSeed(cell string) bool { return names.IsMiRNA(cell) || names.IsSeed(cell) }

// ReadTargets reads links from miRNAs to their target genes: miRTarBase, TargetScan
// in any layout, a GMT, or any table of miRNAs and genes. With --families, a
// family's targets go to each of its members. Without it a family stays one
// source, which Match finds by the members that its name spells out.
func ReadTargets(l *Loader, paths []string) (*Links, error) { return readTargetFiles(l, paths, true) }

// ReadFamilyTargets is like ReadTargets, but a family always stays one source. With
// --families, one that the table gives by its seed gets its name.
func ReadFamilyTargets(l *Loader, paths []string) (*Links, error) {
	return readTargetFiles(l, paths, false)
}

func readTargetFiles(l *Loader, paths []string, byMember bool) (*Links, error) {
	tables, err := readAll(l, paths, func(f *file) (*linkRows, error) { return readTargets(f, byMember) })
	if err != nil {
		return nil, err
	}
	return mergeLinks(tables, false), nil
}

func readTargets(f *file, byMember bool) (*linkRows, error) {
	families, err := f.families()
	if err != nil {
		return nil, err
	}
	t, err := readTargetRows(f, func(s GeneSet) string {
		if byMember && families.members[names.Fold(s.Name)] == nil && families.members[s.Description] != nil {
			return s.Description // the seed, which outlasts a family's name
		}
		return s.Name
	})
	if err != nil {
		return nil, err
	}
	if f.Families == "" && names.Share(t.sources.names, names.IsSeed) > 0.5 {
		f.notef("it gives miRNA families by their seeds; for their names and members, add --families miR_Family_Info.txt")
	}
	var unknown []string
	t.replaceSources(func(source string) []string {
		key := names.Fold(source)
		switch members := families.members[key]; {
		case members == nil && f.Families != "" && names.SpeciesPrefix(source) == "":
			unknown = append(unknown, source)
		case members != nil && byMember:
			return members
		case members != nil && names.IsSeed(source):
			return []string{families.of[key]}
		case byMember && names.SpeciesPrefix(source) != "":
			source = withoutIsoform(source)
		}
		return []string{source}
	})
	slices.Sort(unknown)
	f.noteItems("kept the name of", "family", "not in "+f.Families, unknown)
	return t, nil
}

func readTargetRows(f *file, setName func(GeneSet) string) (*linkRows, error) {
	if isGMT(f) {
		return readSetLinks(f, Predicted, setName)
	}
	y, err := findLayout(f, targetTable)
	if err != nil {
		return nil, err
	}
	if i := y.find("representative mirna"); i >= 0 && f.Families == "" && y.share(y.at[0], names.IsSeed) > 0.5 {
		y.at[0] = i
	}
	if isValidated(f, y) {
		return readLinks(f, y, Validated)
	}
	return readLinks(f, y, Predicted)
}

// isValidated reports whether experiments stand behind a table's targets.
func isValidated(f *file, y *layout) bool { return y.find("support") >= 0 || f.producer.validated }

// readSetLinks links each set of a GMT file to its genes.
func readSetLinks(f *file, mark Mark, setName func(GeneSet) string) (*linkRows, error) {
	sets, err := readGMT(f)
	t := &linkRows{from: f}
	for _, s := range sets {
		source := setName(s)
		for _, gene := range s.Genes {
			t.add(source, gene, Link{Mark: mark})
		}
	}
	return t, err
}

var isoformSuffix = regexp.MustCompile(`\.\d$`)

// withoutIsoform makes TargetScan's hsa-miR-124-3p.1 a miRBase name.
func withoutIsoform(name string) string { return isoformSuffix.ReplaceAllString(name, "") }

// replaceSources gives each source's rows to the sources that replace it.
func (t *linkRows) replaceSources(replace func(source string) []string) {
	old := t.sources
	t.sources = numbering{}
	ids := make([][]int32, len(old.names))
	for i, source := range old.names {
		for _, name := range replace(source) {
			ids[i] = append(ids[i], t.sources.add(name, old.uses[i]))
		}
	}
	for i, row := range t.rows { // the range is fixed before any row is appended
		others := ids[row.Source]
		t.rows[i].Source = others[0]
		for _, row.Source = range others[1:] {
			t.rows = append(t.rows, row)
		}
	}
}
