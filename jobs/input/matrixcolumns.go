package input

import (
	"errors"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"mirgrid/jobs/input/names"
	"mirgrid/jobs/input/table"
	"mirgrid/jobs/internal/seq"
	"mirgrid/jobs/record"
)

// chooseColumns parts the columns into names, annotations and measurements.
func chooseColumns(f *file, y *matrixLayout, kept func(int) bool, described int) error {
	rows := slices.DeleteFunc(slices.Clone(y.rows[:min(len(y.rows), max(24, 20_000/y.width))]), func(r table.Row) bool { return isSummaryName(r.Cells[0]) })
	genesAcross := names.Share(y.header.Cells, names.IsFeature) > 0
	tested := slices.Contains(y.header.Cells, "logFC") || slices.Contains(y.header.Cells, "log2FoldChange")
	var texts []int
	var ignored, cells []string
	for i := range y.width {
		values, name := columnValues(rows, i), y.header.Cell(i)
		isGene := genesAcross && (name == strings.ToUpper(name) || name == "Max" || name == "Gc") // such as MAX or GC, and the mouse's
		isSample := isSampleName(name)
		switch {
		case i == 0 && y.firstIsLabel(values), i > 0 && i <= described,
			len(values) > 0 && !slices.ContainsFunc(values, table.IsNumber) && !isSample,
			len(values) > 0 && len(y.numeric) == 0 && names.Share(values, table.IsNumber) < 0.5 && !isSample,
			name != "" && !isGene && annotationHeader.MatchString(HeaderKey(name)), tested && statisticHeader.MatchString(name),
			f.producer.notSamples != nil && f.producer.notSamples.MatchString(name):
			if kept(i) || len(y.numeric) == 0 {
				texts = append(texts, i)
			}
		case name == "" && len(values) == 0, !kept(i):
		case name == "" && y.header.Cells != nil:
			return fmt.Errorf("column %d has numbers but no name on line %d", i+1, y.header.Line)
		default:
			if y.numeric = append(y.numeric, i); len(cells) < 20_000 {
				cells = append(cells, values...)
			}
		}
	}
	if len(y.numeric) == 0 {
		return errors.New("it has no column of numbers, so it is not a matrix; `mirgrid check` says what it holds")
	}
	if !genesAcross {
		texts = y.rescueSamples(texts, rows)
	}
	// Under "sample" the headers may be any species' genes, whose names say nothing of measures.
	if !genesAcross && (!sampleHeader.MatchString(HeaderKey(y.header.Cell(0))) || names.Share(columnValues(rows, 0), names.IsFeature) > 0) {
		texts = append(texts, y.dropDerived()...)
		if err := chooseMeasure(f, y, rows); err != nil {
			return err
		}
	}
	if i := slices.IndexFunc(texts, y.repeatsSamples); i >= 0 && len(texts) > 1 && len(y.numeric) == 1 {
		return fmt.Errorf("it is a long table, with the samples in column %s and one value a row; give each sample a column, as pivot_wider or pivot does", y.header.Cell(texts[i]))
	}
	if err := chooseLabel(f, y, texts); err != nil {
		return err
	}
	for _, i := range texts {
		if i != y.label && y.header.Cell(i) != "" {
			ignored = append(ignored, y.header.Cell(i))
		}
	}
	f.noteItems("ignored", "annotation column", "", ignored)
	y.numbers = f.numbers(f.Dialect, cells)
	return nil
}

// repeatsSamples reports whether a column names samples, and some on several rows.
func (y *matrixLayout) repeatsSamples(column int) bool {
	values := columnValues(y.rows, column)
	return sampleHeader.MatchString(HeaderKey(y.header.Cell(column))) && len(seq.Distinct(values)) < len(values)
}

// firstIsLabel reports whether the first column names the rows, even if by numbers such as Entrez ids.
func (y *matrixLayout) firstIsLabel(values []string) bool {
	switch corner := y.header.Cell(0); {
	case names.Share(values, table.IsNumber) < 0.9:
		return true
	case y.header.Cells == nil:
		return names.Share(values, isInteger) == 1 && names.Share(columnValues(y.rows, 1), isInteger) < 1
	case names.IsFeature(corner) || corner == "V1" && y.header.Cell(1) == "V2":
		return false
	default:
		return idHeader.MatchString(HeaderKey(corner)) ||
			names.Share(values, isInteger) == 1 && len(seq.Distinct(values)) == len(values) && !strings.ContainsAny(corner, "0123456789")
	}
}

// chooseLabel picks the column that names the rows: the one given, else symbols
// in preference to ids, since the public tables use symbols, else the first.
func chooseLabel(f *file, y *matrixLayout, texts []int) error {
	if given := f.override("feature"); given != "" {
		at, _, _ := place(f.override, []Column{{Role: "feature"}}, y.header.Cells)
		if y.label = at[0]; y.label < 0 || y.label >= y.width {
			return fmt.Errorf("--column feature=%s: there is no such column among %s", given, record.FirstOf(y.header.Cells, 8))
		}
		y.numeric = slices.DeleteFunc(y.numeric, func(i int) bool { return i == y.label })
		return nil
	}
	isText := func(i int) bool { return names.Share(columnValues(y.rows, i), table.IsNumber) < 0.5 }
	if len(texts) == 0 || texts[0] > y.numeric[0] && !idHeader.MatchString(HeaderKey(y.header.Cell(texts[0]))) {
		return nil
	}
	y.label = texts[0]
	if next := slices.IndexFunc(texts, isText); next > 0 && countsRows(columnValues(y.rows, y.label)) {
		y.label = texts[next]
	}
	if next := slices.IndexFunc(texts, func(i int) bool { return isText(i) && !y.holdsClasses(i) }); next > 0 && y.holdsClasses(y.label) {
		y.label = texts[next]
	}
	ids := columnValues(y.rows, y.label)
	for _, i := range texts {
		areSymbols := HeaderKey(y.header.Cell(i)) != "description" || names.Share(columnValues(y.rows, i), names.MayBeSymbol) > 0.5
		if i != y.label && isText(i) && areSymbols && symbolHeader.MatchString(HeaderKey(y.header.Cell(i))) && !symbolHeader.MatchString(HeaderKey(y.header.Cell(y.label))) &&
			names.Share(ids, names.IsID) > 0.5 {
			y.label, y.fallback = i, y.label
			f.notef("named the features by column %s; choose another with --column feature=HEADER", y.header.Cell(i))
			break
		}
	}
	return nil
}

// holdsClasses reports whether a column sorts the rows into a few classes, as biotypes do, and names none.
func (y *matrixLayout) holdsClasses(column int) bool {
	cells, key := columnValues(y.rows, column), HeaderKey(y.header.Cell(column))
	return 4*len(seq.Distinct(cells)) <= len(cells) && !idHeader.MatchString(key) && !symbolHeader.MatchString(key) && names.Share(cells, names.IsFeature) == 0
}

// countsRows reports whether the cells are row numbers, as R and pandas write them.
func countsRows(cells []string) bool {
	for i, cell := range cells {
		if cell != strconv.Itoa(i) && cell != strconv.Itoa(i+1) {
			return false
		}
	}
	return true
}
