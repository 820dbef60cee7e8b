package input

import (
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strconv"
	"strings"

	"mirgrid/jobs/input/names"
	"mirgrid/jobs/input/table"
	"mirgrid/jobs/internal/seq"
	"mirgrid/jobs/mistake"
	"mirgrid/jobs/record"
)

// Molecules says what a caller wants from a result that has both genes and miRNAs.
type Molecules string

// What a caller may want.
const (
	Genes         Molecules = "genes"
	MiRNAs        Molecules = "miRNAs"
	GenesOrMiRNAs Molecules = "genes or miRNAs"
)

// MoleculesOf says what the names are, so that a list can be read to match them.
func MoleculesOf(known []string) Molecules {
	switch share := names.Share(known, isMiRNAOrSeed); {
	case share > 0.9:
		return MiRNAs
	case share < 0.002:
		return Genes
	}
	return GenesOrMiRNAs
}

// column is that of the names, which for miRNAs comes before a column of their genes.
func (m Molecules) column() Column {
	column := listColumn
	if column.Optional = true; m == MiRNAs {
		column.Headers = slices.Concat(mirnaColumn.Headers, []string{"node"}, column.Headers)
	}
	return column
}

// resultTable is a table of a result folder that another job can follow up.
type resultTable struct {
	file  string
	lists Molecules
	// aside is set where the job is about miRNAs, and gives its genes only to a caller that wants nothing else.
	aside bool
}

// The tables of result folders. A folder gives the first that it has of each kind of molecule.
var (
	changeTables = []resultTable{{file: "mirna.tsv", lists: MiRNAs}, {file: "mrna.tsv", lists: Genes}}
	listTables   = slices.Concat([]resultTable{
		{file: "regulators.tsv", lists: MiRNAs},
		{file: "pairs.tsv", lists: Genes, aside: true},
		{file: "enrichment.tsv", lists: MiRNAs},
		{file: "signature.tsv", lists: GenesOrMiRNAs},
		{file: "seeds.tsv", lists: GenesOrMiRNAs},
		{file: "influence.tsv", lists: GenesOrMiRNAs},
		{file: "matching.tsv", lists: MiRNAs},
		{file: "modules.tsv", lists: Genes},
	}, changeTables)
)

// source is a file to read, and what is wanted from it.
type source struct {
	path string
	want Molecules
	// folder is the result folder that holds it, if the user named that.
	folder string
}

// resultSources puts each folder's tables in its place.
func resultSources(paths []string, want Molecules, tables []resultTable) (sources []source, err error) {
	for _, path := range paths {
		if info, err := os.Stat(path); err != nil || !info.IsDir() {
			sources = append(sources, source{path: path, want: want})
			continue
		}
		var tried []string
		var found []source
		for _, t := range tables {
			if t.lists != want && t.lists != GenesOrMiRNAs && (want != GenesOrMiRNAs || t.aside) {
				continue
			}
			tried = append(tried, t.file)
			s := source{filepath.Join(path, t.file), t.lists, path}
			if t.lists == GenesOrMiRNAs {
				s.want = want
			}
			if _, err := os.Stat(s.path); err == nil && !slices.ContainsFunc(found, func(other source) bool { return other.want == s.want }) {
				found = append(found, s)
			}
		}
		if found == nil {
			return nil, mistake.Errorf("%s is not a result of mirgrid that lists %s, as it has none of %s; give one, or a file", path, want, strings.Join(tried, ", "))
		}
		sources = append(sources, found...)
	}
	return sources, nil
}

// IsList reports whether the value of a flag that also takes names is a file or a result folder to read them from.
// A folder that an earlier run named after its miRNA is not.
func IsList(want Molecules, value string) bool {
	if _, err := os.Stat(value); err != nil || names.IsMiRNA(value) {
		return value == "-"
	}
	_, err := resultSources([]string{value}, want, listTables)
	return err == nil
}

// readSources reads the files side by side.
func readSources[T any](l *Loader, sources []source, read func(*file, source) (T, error)) ([]T, error) {
	paths := make([]string, len(sources))
	for i, s := range sources {
		paths[i] = s.path
	}
	return readAll(l, paths, func(f *file) (T, error) { return read(f, sources[slices.Index(paths, f.path)]) })
}

// peek shows a file to look, and logs nothing. It refuses one that can be read only once.
func peek(l *Loader, path string, look func(*file)) error {
	if info, err := os.Stat(path); path == "-" || err == nil && !info.Mode().IsRegular() {
		return errors.New("it is no plain file")
	}
	r, err := table.Open(path, nil)
	if err != nil {
		return err
	}
	defer r.Close()
	own := *l
	own.Log = record.Log{}
	look(&file{r, &own, path, findProducer(r.Head)})
	return nil
}

// The rows that count in a table of results.
const (
	significance = 0.05
	leadingRanks = 10
)

// verdict is a column that says which rows of a result count.
type verdict struct {
	column Column
	// beside is another header that the table must have, where the column's own says too little.
	beside string
	words  string
	keeps  func(value float64) bool
}

var verdicts = []verdict{
	{Column{Role: "supported"}, "mirna", "that are supported", func(v float64) bool { return v == 1 }},
	{Column{Role: "kept"}, "relevance", "that are kept", func(v float64) bool { return v == 1 }},
	{fdrColumn, "", fmt.Sprint("with an adjusted p-value of at most ", significance), func(q float64) bool { return q <= significance }},
	{Column{Role: "gain"}, "coverage", "that were picked as seeds", func(float64) bool { return true }},
	{Column{Role: "rank"}, "coverage", "that rank in the first " + strconv.Itoa(leadingRanks), func(rank float64) bool { return rank <= leadingRanks }},
}

// readFindings reads the names in the rows that count, if the file is a table of results.
func readFindings(f *file, want Molecules) (list []string, isResult bool, err error) {
	for _, v := range verdicts {
		v.column.Optional = false
		y, named := namedLayout(f, []Column{v.column, want.column()})
		if named && len(y.header.Cells) > 1 && (v.beside == "" || slices.Contains(y.header.Cells, v.beside)) {
			list, err = v.read(f, y)
			return list, true, err
		}
	}
	header := f.Head[firstFullRow(f.Head)].Cells
	if tests := headersWith(adjustedWord, header); len(tests) > 1 {
		return nil, true, fmt.Errorf("it holds several tests (%s); choose one with --column fdr=HEADER, and its changes with --column log2fc=HEADER", record.Examples(seq.Pick(header, tests)))
	}
	if !isChanges(f) {
		return nil, false, nil
	}
	rows, err := readChangeRows(f, want)
	c := oneForEachName(&Loader{}, "", rows)
	if err == nil && c.Whole() {
		err = errors.New("it is a whole table of changes with no adjusted p-value; name that column with --column fdr=HEADER, or cut the table to the rows that you mean")
	}
	return c.Names, true, err
}

func (v verdict) read(f *file, y *layout) (list []string, err error) {
	name, format, rows, kept := nameColumn(y), f.numbers(f.Dialect, y.values(y.at[0])), 0, 0
	err = y.each(f, func(row table.Row) error {
		cell := row.Cell(y.at[0])
		value, isLogical := truthOf(cell)
		if !isLogical {
			var err error
			if value, err = format.Parse(strings.TrimLeft(cell, "< ")); err != nil {
				return fmt.Errorf("line %d, column %s: %q %w", row.Line, y.header.Cell(y.at[0]), record.Brief(cell), err)
			}
		}
		if rows++; v.keeps(value) {
			list, kept = append(list, splitFamily(splitNames(row.Cell(name)))...), kept+1
		}
		return nil
	})
	if err == nil {
		f.notef("took the %d of %s %s", kept, record.Count(rows, "row"), v.words)
	}
	return seq.Distinct(list), err
}

// splitFamily takes apart what enrich writes for miRNAs with the same targets: their whole names, joined by /.
func splitFamily(list []string) (all []string) {
	for _, name := range list {
		if parts := strings.Split(name, "/"); !slices.ContainsFunc(parts, func(part string) bool { return !names.IsMiRNA(part) }) {
			all = append(all, parts...)
		} else {
			all = append(all, name)
		}
	}
	return all
}

// nameColumn returns the column that a header calls the names, else the first of text, else the first.
func nameColumn(y *layout) int {
	if named := y.find(listColumn.Role); named >= 0 {
		return named
	}
	for i := range usualWidth(y.rows) {
		if len(y.values(i)) > 0 && y.share(i, table.IsNumber) <= 0.5 {
			return i
		}
	}
	return 0
}
