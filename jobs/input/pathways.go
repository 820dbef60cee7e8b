package input

import (
	"cmp"
	"maps"
	"slices"
	"strings"

	"mirgrid/jobs/input/names"
	"mirgrid/jobs/input/table"
)

// Pathway is the directed edges between a pathway's genes.
type Pathway struct {
	ID, Name string      // the same where the table gives only one
	Edges    [][2]string // from and to; sorted and distinct
}

var pathwayColumns = []Column{
	{Role: "pathway", Headers: []string{"pathway", "pathway id", "pathway name", "term", "set"}},
	Column{Role: "source", Headers: []string{"from symbol", "source symbol", "src symbol"}}.or(edgeColumns[0].Headers...),
	Column{Role: "target", Headers: []string{"to symbol", "target symbol", "dest symbol"}}.or(edgeColumns[1].Headers...),
	{Role: "name", Optional: true, Headers: []string{"name", "pathway name", "title", "description"}},
}

// ReadPathways reads tables of pathway, source gene and target gene. The pathways come sorted by ID.
func ReadPathways(l *Loader, paths []string) ([]Pathway, error) {
	tables, err := readAll(l, paths, func(f *file) (*Table, error) { return readTable(f, pathwayColumns) })
	if err != nil {
		return nil, err
	}
	return pathwaysOf(tables...), nil
}

func pathwaysOf(tables ...*Table) []Pathway {
	byID := map[string]*Pathway{}
	for _, t := range tables {
		for _, row := range t.Rows {
			p := byID[row[0]]
			if p == nil {
				p = &Pathway{ID: row[0]}
				byID[p.ID] = p
			}
			p.Name, p.Edges = max(p.Name, row[3]), append(p.Edges, [2]string{row[1], row[2]})
		}
	}
	var all []Pathway
	for _, id := range slices.Sorted(maps.Keys(byID)) {
		p := byID[id]
		slices.SortFunc(p.Edges, func(a, b [2]string) int { return slices.Compare(a[:], b[:]) })
		all = append(all, Pathway{id, cmp.Or(p.Name, id), slices.Compact(p.Edges)})
	}
	return all
}

// SNP is a variant that bears on a miRNA.
type SNP struct {
	ID, MiRNA     string
	Gene, Disease string // "" where the table gives none
}

var snpColumns = []Column{
	{Role: "snp", Headers: []string{"snp", "snp id", "rsid", "rs", "dbsnp", "variant"}, looks: func(cell string) bool {
		return strings.HasPrefix(cell, "rs") && table.IsNumber(cell[2:])
	}},
	mirnaColumn.or("premir", "pre mirna"),
	{Role: "gene", Optional: true, Headers: geneColumn.Headers, looks: names.MayBeSymbol},
	{Role: "disease", Optional: true, Headers: diseaseColumn.Headers, looks: func(cell string) bool { return len(cell) > 5 && !strings.ContainsAny(cell, "0123456789") }},
	{Role: "precursor", Optional: true, Headers: []string{"premir", "pre mirna"}},
}

// ReadSNPs reads tables of SNP, miRNA and, optionally, gene and disease. A SNP that
// lies outside the mature miRNA takes its precursor. They come sorted and distinct.
func ReadSNPs(l *Loader, paths []string) ([]SNP, error) {
	files, err := readAll(l, paths, readSNPs)
	all := slices.Concat(files...)
	slices.SortFunc(all, func(a, b SNP) int {
		return slices.Compare([]string{a.ID, a.MiRNA, a.Gene, a.Disease}, []string{b.ID, b.MiRNA, b.Gene, b.Disease})
	})
	return slices.Compact(all), err
}

func readSNPs(f *file) ([]SNP, error) {
	columns := slices.Clone(snpColumns)
	if y, ok := namedLayout(f, columns); ok && y.find("precursor") >= 0 {
		columns[1].Optional, columns[4].Optional = true, false
	}
	t, err := readTable(f, columns)
	if err != nil {
		return nil, err
	}
	var all []SNP
	for _, row := range t.Rows {
		all = append(all, SNP{row[0], cmp.Or(row[1], row[4]), row[2], row[3]})
	}
	return all, nil
}
