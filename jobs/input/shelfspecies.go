package input

import (
	"errors"
	"regexp"
	"slices"
	"strings"

	"mirgrid/jobs/input/names"
	"mirgrid/jobs/input/table"
)

// The species that the case of gene symbols tells apart, by miRBase's prefixes.
const (
	human = "hsa"
	mouse = "mmu"
)

var (
	prefixedMiRNA = regexp.MustCompile(`\b([a-z]{3})[-._](mi[rR]|let)`)
	// Symbols are told from words by a digit, as in TP53 and Trp53. A sorted table of the mouse starts with RIKEN's clones.
	capitalSymbol = regexp.MustCompile(`^[A-Z]{2,6}\d[A-Z\d]{0,3}$`)
	titleSymbol   = regexp.MustCompile(`^[A-Z][a-z]{1,5}\d[a-z\d]{0,3}$|^\w{10}Rik$`)
	ensemblIDs    = map[string]string{"ENSG0": human, "ENST0": human, "ENSMUS": mouse, "ENSRNO": "rno", "ENSDAR": "dre"}
)

// speciesOfCell returns the prefix of the species that a cell names, or that of a miRNA in it.
func speciesOfCell(cell string) string {
	if m := prefixedMiRNA.FindStringSubmatch(cell); m != nil && names.IsSpecies(m[1]) {
		return m[1]
	}
	if names.IsSpecies(cell) {
		return names.FindSpecies(cell).Prefix
	}
	return ""
}

// speciesOfGenes returns the species that the first rows' genes show. Ensembl's ids are
// sure. The case of symbols is not: it only tells the mouse, or the rat, from the human.
func speciesOfGenes(f *file) (prefix string, sure bool) {
	const widest, least = 60, 5
	capitals, titles := 0, 0
	for _, row := range f.Head {
		for _, cell := range row.Cells[:min(len(row.Cells), widest)] {
			for start, species := range ensemblIDs {
				if strings.HasPrefix(cell, start) {
					return species, true
				}
			}
			if capitalSymbol.MatchString(cell) {
				capitals++
			} else if titleSymbol.MatchString(cell) && !names.IsSample(cell) {
				titles++
			}
		}
	}
	switch {
	case titles >= least && titles > 2*capitals:
		return mouse, false
	case capitals >= least && capitals > 2*titles:
		return human, false
	}
	return "", false
}

// hasSpecies reports whether a public table has anything on a species, and
// returns the one species that its genes show it to be of, if they do.
func hasSpecies(f *file, wanted names.Species) (has bool, only string) {
	const sampled = 60
	rows := slices.DeleteFunc(slices.Clone(f.Head), table.Row.IsComment)
	rows = rows[:min(len(rows), sampled)]
	var columns []int
	for i := range min(usualWidth(rows), sampled) {
		if cells := columnValues(rows, i); 2*len(cells) > len(rows) && names.Share(cells, func(cell string) bool { return speciesOfCell(cell) != "" }) > 0.5 {
			columns = append(columns, i)
		}
	}
	only, sure := speciesOfGenes(f)
	switch {
	case sure && only != wanted.Prefix:
		return false, only
	case columns == nil:
		// The human's capitals are also those of most other species, but not of rodents.
		isRodent := wanted.Prefix == mouse || wanted.Prefix == "rno"
		return only == "" || sure || isRodent == (only == mouse), only
	}
	found := errors.New("found")
	verdicts := map[string]bool{}
	err := f.Each(0, func(row table.Row) error {
		for _, i := range columns {
			cell := row.Cell(i)
			is, seen := verdicts[cell]
			if !seen {
				is = wanted.Is(cell) || wanted.Prefix != "" && speciesOfCell(cell) == wanted.Prefix
				verdicts[cell] = is
			}
			if !is {
				return nil
			}
		}
		return found
	})
	if has = errors.Is(err, found); has {
		only = ""
	}
	return has, only
}

// studySpecies returns the species of a study, given its files and the miRNAs that were typed.
func studySpecies(l *Loader, study []string) (prefix string, sure bool) {
	for _, item := range study {
		found, isSure := "", false
		if names.IsMiRNA(item) {
			found, isSure = speciesOfCell(item), true
		}
		if sources, err := resultSources([]string{item}, GenesOrMiRNAs, listTables); err == nil {
			_ = peek(l, sources[0].path, func(f *file) { found, isSure = speciesOfStudy(f) })
		}
		if found != "" && isSure {
			return found, true
		}
		if prefix == "" {
			prefix = found
		}
	}
	return prefix, false
}

// speciesOfStudy goes by the prefix of most of a file's miRNAs, or else by its genes.
func speciesOfStudy(f *file) (prefix string, sure bool) {
	counts, total := map[string]int{}, 0
	for i, row := range f.Head {
		if i > 0 {
			row.Cells = row.Cells[:min(len(row.Cells), 3)] // the names come first, or else across the top
		}
		for _, cell := range row.Cells {
			if prefixedMiRNA.MatchString(cell) {
				counts[speciesOfCell(cell)]++
				total++
			}
		}
	}
	for prefix, count := range counts {
		if prefix != "" && 2*count > total {
			return prefix, true
		}
	}
	return speciesOfGenes(f)
}
