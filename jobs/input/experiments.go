package input

import (
	"mirgrid/jobs/input/names"
	"mirgrid/jobs/input/table"
)

// Experiment is how a paper measured a chemical's effect on a miRNA.
type Experiment struct {
	MiRNA, Chemical string
	// Condition, such as a cell line, and Technique are "" where the table gives none.
	Condition, Technique string
}

var experimentColumns = []Column{
	mirnaColumn, chemicalColumn, speciesColumn,
	{Role: "condition", Optional: true, Headers: []string{"conditions", "experimental condition", "experimental conditions", "cell line"}},
	{Role: "technique", Optional: true, Headers: []string{"techniques", "detection method", "method"}},
}

// ReadExperiments reads the conditions and techniques from the tables that ReadChemicals
// has read and logged. Standard input and pipes cannot be read again, and give none.
func ReadExperiments(l *Loader, paths []string) (all []Experiment) {
	for _, path := range paths {
		_ = peek(l, path, func(f *file) {
			y, named := namedLayout(f, experimentColumns)
			if !named || max(y.find("condition"), y.find("technique")) < 0 {
				return
			}
			species := newSpeciesFilter(f.Loader, y)
			text := func(row table.Row, role string) string {
				if cell := row.Cell(y.find(role)); !table.IsMissing(cell) {
					return cell
				}
				return ""
			}
			_ = y.each(f, func(row table.Row) error {
				mirna := text(row, "mirna")
				if y.find("species") >= 0 {
					mirna = names.WithSpecies(mirna, species.Prefix) // as ReadChemicals names it
				}
				if species.keeps(row) {
					all = append(all, Experiment{mirna, text(row, "chemical"), text(row, "condition"), text(row, "technique")})
				}
				return nil
			})
		})
	}
	return all
}
