package input

import (
	"cmp"
	"errors"
	"fmt"
	"path/filepath"
	"regexp"
	"slices"
	"strings"

	"mirgrid/jobs/input/names"
	"mirgrid/jobs/input/table"
	"mirgrid/jobs/internal/seq"
	"mirgrid/jobs/mistake"
	"mirgrid/jobs/record"
)

// GeneSet is a named set of genes, or of miRNAs.
type GeneSet struct {
	Name        string
	Description string   // a GMT's second column
	Genes       []string // sorted and distinct
}

// ReadList reads names: one a line, several on a line, a column of a table, or all
// the genes of a GMT. Of a result folder, or a table of results, it reads the
// significant rows. The names come sorted and distinct.
func ReadList(l *Loader, paths ...string) ([]string, error) {
	return ReadListOf(l, GenesOrMiRNAs, paths...)
}

// ReadListOf is ReadList for a caller that wants one kind of molecule from a result that has both.
func ReadListOf(l *Loader, want Molecules, paths ...string) ([]string, error) {
	return allNames(readLists(l, want, paths, readSets))
}

// ReadRegulators is ReadList, but of a table of links it reads the sources.
func ReadRegulators(l *Loader, paths ...string) ([]string, error) {
	return allNames(readLists(l, GenesOrMiRNAs, paths, func(f *file, s source) ([]GeneSet, error) {
		y, links := namedLayout(f, edgeColumns)
		switch {
		case !links || f.override(listColumn.Role) != "" || s.folder != "":
			return readSets(f, s)
		case HeaderKey(y.header.Cell(y.at[0])) == "mirna":
			return readSets(f, source{want: MiRNAs})
		}
		sources, err := readNames(f, y)
		return []GeneSet{{Genes: sources}}, err
	}))
}

// ReadMeasured is ReadList for a background: of a table of changes it reads every gene, significant or not.
func ReadMeasured(l *Loader, paths ...string) ([]string, error) {
	sources, err := resultSources(paths, Genes, changeTables)
	if err != nil {
		return nil, err
	}
	return allNames(readSources(l, sources, func(f *file, _ source) ([]GeneSet, error) {
		if isGMT(f) {
			return readGMT(f)
		}
		list, err := readList(f)
		return []GeneSet{{Genes: list}}, err
	}))
}

// readLists reads files and result folders, of which one at least must name something.
func readLists(l *Loader, want Molecules, paths []string, read func(*file, source) ([]GeneSet, error)) ([][]GeneSet, error) {
	sources, err := resultSources(paths, want, listTables)
	if err != nil {
		return nil, err
	}
	files, err := readSources(l, sources, read)
	if err == nil && !slices.ContainsFunc(slices.Concat(files...), func(s GeneSet) bool { return len(s.Genes) > 0 }) {
		err = mistake.Errorf("%s has no significant %s, so there is nothing to follow up; give a file that lists your own", record.Label(paths...), want)
	}
	return files, err
}

func allNames(files [][]GeneSet, err error) ([]string, error) {
	var all []string
	for _, s := range slices.Concat(files...) {
		all = append(all, s.Genes...)
	}
	return seq.Distinct(all), err
}

// ReadGeneSets reads GMT files, or lists, each of which is one set named after its file or folder. They come sorted by name.
func ReadGeneSets(l *Loader, paths ...string) ([]GeneSet, error) {
	files, err := readLists(l, Genes, paths, readSets)
	if err != nil {
		return nil, err
	}
	sets := slices.Concat(files...)
	slices.SortStableFunc(sets, func(a, b GeneSet) int { return strings.Compare(a.Name, b.Name) })
	sets = slices.CompactFunc(sets, func(a, b GeneSet) bool { return a.Name == b.Name && slices.Equal(a.Genes, b.Genes) })
	for i := 1; i < len(sets); i++ {
		if sets[i].Name == sets[i-1].Name {
			return nil, mistake.Errorf("%s: two different sets are named %q; rename one", record.Label(paths...), record.Brief(sets[i].Name))
		}
	}
	return sets, nil
}

func readSets(f *file, s source) ([]GeneSet, error) {
	if isGMT(f) {
		return readGMT(f)
	}
	list, isResult, err := readFindings(f, s.want)
	if !isResult {
		list, err = readNames(f, listLayout(f, s.want))
	}
	return []GeneSet{{Name: Title(cmp.Or(s.folder, f.path)), Genes: list}}, err
}

// Title returns a file's name without its folder and suffix.
func Title(path string) string {
	if path == "-" {
		return "input"
	}
	name := strings.TrimSuffix(filepath.Base(path), ".gz")
	return strings.TrimSuffix(name, filepath.Ext(name))
}

// isGMT reports whether each row is a name, a description and some genes.
func isGMT(f *file) bool {
	if strings.Contains(strings.ToLower(filepath.Base(f.path)), ".gmt") && slices.ContainsFunc(f.Head, isSet) {
		return true
	}
	rows := slices.DeleteFunc(slices.Clone(f.Head), func(r table.Row) bool { return !isSet(r) })
	if _, named := namedLayout(f, []Column{listColumn}); named || f.Sep == ' ' || 2*len(rows) < len(f.Head) {
		return false
	}
	var descriptions, genes, setNames []string
	for _, row := range rows {
		setNames, descriptions = append(setNames, row.Cells[0]), append(descriptions, row.Cells[1])
		genes = append(genes, row.Cells[2:min(len(row.Cells), 8)]...)
	}
	described := names.Share(descriptions, func(cell string) bool { return names.IsSeed(cell) || !mayBeName(cell) && !table.IsNumber(cell) }) > 0.8
	linked := names.Share(descriptions, func(cell string) bool { return strings.HasPrefix(cell, "http") }) > 0.8
	return linked || described && len(seq.Distinct(setNames)) == len(rows) &&
		names.Share(slices.DeleteFunc(genes, table.IsMissing), mayBeName) > 0.8
}

func isSet(row table.Row) bool {
	return len(row.Cells) > 2 && !row.IsComment() && table.Filled(row.Cells[2:]) > 0
}

func readGMT(f *file) ([]GeneSet, error) {
	var sets []GeneSet
	var empty []string
	err := f.Each(0, func(row table.Row) error {
		if !isSet(row) || row.Cells[0] == "" {
			if !row.IsComment() {
				empty = append(empty, fmt.Sprintf("line %d", row.Line))
			}
			return nil
		}
		genes := seq.Distinct(slices.DeleteFunc(slices.Clone(row.Cells[2:]), table.IsMissing))
		sets = append(sets, GeneSet{row.Cells[0], row.Cells[1], genes})
		return nil
	})
	f.noteItems("skipped", "line", "with no name or no gene", empty)
	return sets, err
}

var listColumn = Column{Role: "name", Headers: slices.Concat(geneColumn.Headers, mirnaColumn.Headers, []string{
	"gene id", "gene ids", "gene symbols", "symbols", "gene list", "mirnas", "tfs", "regulator", "transcription factor", "regulators", "targets", "features", "node", "id", "ids", "names", "x"})}

// readList reads the named column of a table, the first column of text, or every cell where all are names.
func readList(f *file) ([]string, error) { return readNames(f, listLayout(f, GenesOrMiRNAs)) }

// readNames reads the first of a layout's columns, or every cell if it has no place.
func readNames(f *file, y *layout) ([]string, error) {
	var seen numbering
	err := y.each(f, func(row table.Row) error {
		if isRemark(row) && len(y.header.Cells) > 1 {
			return nil
		}
		if y.at[0] >= 0 {
			row.Cells = []string{row.Cell(y.at[0])}
		}
		for _, cell := range row.Cells {
			for _, name := range splitNames(cell) {
				seen.id(name)
			}
		}
		if len(seen.names) > MaxFeatures {
			return fmt.Errorf("it has over %s, which is the limit", record.Count(MaxFeatures, "name"))
		}
		return nil
	})
	list := seq.Distinct(seen.names)
	if err == nil && len(list) == 0 {
		err = errors.New("it holds no names")
	}
	noteDates(f.Loader, f.path, slices.DeleteFunc(slices.Clone(list), isNoDate))
	return list, err
}

// listLayout finds the column of names, or leaves it -1 if every cell is one.
func listLayout(f *file, want Molecules) *layout {
	if last := f.Head[len(f.Head)-1].Cells; isNode(last[len(last)-1]) {
		f.SetSeparator('\t') // a disease's name may hold spaces and commas
	}
	column := want.column()
	column.Optional = false
	y, named := namedLayout(f, []Column{column})
	if !named {
		start := firstFullRow(f.Head)
		if !isTable(newLayout(f, nil, start, false)) {
			return newLayout(f, []Column{listColumn}, 0, false)
		}
		y = newLayout(f, []Column{listColumn}, start, standsOut(f.Head[start], f.Head[start+1:]) && !recurs(f.Head[start], f.Head[start+1:]))
	}
	y.at[0] = nameColumn(y)
	return y
}

// isNode reports whether name is a study table's disease:miRNA.
func isNode(name string) bool {
	disease, mirna := SplitNode(name)
	return disease != "" && names.IsMiRNA(mirna)
}

// mayBeName reports whether a cell is written like the name of a gene or a miRNA.
func mayBeName(cell string) bool { return names.MayBeSymbol(cell) || names.IsFeature(cell) }

// isTable reports whether the columns hold different things, and not all names.
func isTable(y *layout) bool {
	width := usualWidth(y.rows)
	if width == 1 || len(y.rows) == 1 {
		return false
	}
	for i := range width {
		values := y.values(i)
		if len(values) > 0 && (names.Share(values, mayBeName) < 0.5 || i > 0 && 2*len(seq.Distinct(values)) <= len(values)) {
			return true
		}
	}
	return false
}

// pasted is what R and Python print around the names of a list: c("A", "B"), ['A', 'B'] or [1] "A" "B".
var pasted = regexp.MustCompile(`^\[\d+\]$|^(c?\(|\[|\{)?['"]|['"][)\]}]?$`)

// splitNames returns the names in a cell, which people separate by commas or spaces.
func splitNames(cell string) []string {
	cell, _, _ = strings.Cut(cell, " #")
	if strings.ContainsAny(cell, `'"[`) {
		cell = pasted.ReplaceAllString(cell, "")
	}
	if cell = strings.TrimSpace(cell); table.IsMissing(cell) {
		return nil
	}
	words := strings.FieldsFunc(cell, func(r rune) bool { return strings.ContainsRune(" ,;，；、", r) })
	if len(words) > 1 && slices.ContainsFunc(words, func(w string) bool { return !mayBeName(w) }) {
		return []string{cell}
	}
	return words
}

func isNoDate(name string) bool { return !names.IsDate(name) }

// noteDates reports the names that a spreadsheet has turned into dates.
func noteDates(l *Loader, path string, dates []string) {
	slices.Sort(dates)
	l.NoteItems(record.Label(path), "found", "name", "that a spreadsheet has turned into dates, as Excel does to MARCH1 and SEPT2; they are kept as they are, so restore them from the source", dates)
}
