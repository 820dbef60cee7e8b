package input

import (
	"errors"
	"fmt"
	"slices"
	"strings"

	"mirgrid/jobs/input/table"
	"mirgrid/jobs/internal/seq"
	"mirgrid/jobs/mistake"
	"mirgrid/jobs/record"
)

// Table is a small table of text, such as a sample sheet. A missing cell is "".
type Table struct {
	Path   string
	Header []string
	Rows   [][]string // each as long as Header, in the file's order
	Lines  []int      // each row's line in the file

	numbers func(cells []string) table.Numbers
}

func newTable(f *file, header []string) *Table {
	dialect := f.Dialect
	return &Table{Path: f.path, Header: header, numbers: func(cells []string) table.Numbers { return f.numbers(dialect, cells) }}
}

func (t *Table) add(row table.Row, at []int) {
	cells := make([]string, len(at))
	for c, i := range at {
		if cell := row.Cell(i); !table.IsNA(cell) {
			cells[c] = cell
		}
	}
	t.Rows, t.Lines = append(t.Rows, cells), append(t.Lines, row.Line)
}

// ReadTable reads the given columns of a file, with or without a header. The
// result's Header holds their roles; an optional column that is absent is all "".
// Rows that lack a needed cell are dropped and noted.
func ReadTable(l *Loader, path string, columns ...Column) (*Table, error) {
	return readOne(l, path, func(f *file) (*Table, error) { return readTable(f, columns) })
}

func readTable(f *file, columns []Column) (*Table, error) {
	y, err := findLayout(f, columns)
	if err != nil {
		return nil, err
	}
	t := newTable(f, nil)
	for _, column := range columns {
		t.Header = append(t.Header, column.Role)
	}
	err = eachWhole(f, y, func(row table.Row) error {
		t.add(row, y.at)
		return nil
	})
	return t, err
}

// eachWhole visits the rows that have every needed cell, and notes the others.
func eachWhole(f *file, y *layout, visit func(table.Row) error) error {
	var needed []int
	var roles, lacking []string
	for c, column := range y.columns {
		if !column.Optional {
			needed, roles = append(needed, y.at[c]), append(roles, column.Role)
		}
	}
	whole := 0
	err := eachMended(f, y, func(row table.Row) error {
		for _, i := range needed {
			if table.IsMissing(row.Cell(i)) {
				lacking = append(lacking, fmt.Sprintf("line %d", row.Line))
				return nil
			}
		}
		whole++
		return visit(row)
	})
	f.noteItems("dropped", "row", "with no "+strings.Join(roles, " or "), lacking)
	if err == nil && whole == 0 {
		return errNoRows
	}
	return err
}

var errNoRows = errors.New("it has no rows of data")

// ReadSheet reads a sample sheet with all its columns, or the samples' descriptions
// in a GEO series matrix. PairSheet finds the column that names the samples.
func ReadSheet(l *Loader, path string) (*Table, error) {
	return readOne(l, path, readSheet)
}

func readSheet(f *file) (*Table, error) {
	if t := geoSheet(f); t != nil {
		return t, nil
	}
	start := firstFullRow(f.Head)
	if start > 0 && len(f.Head[start-1].Cells) == len(f.Head[start].Cells) && f.Head[start-1].IsComment() && isSampleName(f.Head[start].Cells[0]) {
		start-- // a header that starts with #
	}
	y := newLayout(f, nil, start, true)
	t := newTable(f, y.header.Cells)
	at := seq.Places(len(t.Header))
	err := y.each(f, func(row table.Row) error {
		if t.add(row, at); len(t.Rows) > MaxSamples {
			return fmt.Errorf("it has over %s, which is the limit", record.Count(MaxSamples, "sample"))
		}
		return nil
	})
	if err == nil && len(t.Rows) == 0 {
		return nil, errNoRows
	}
	return t, err
}

// geoSheet turns the !Sample_ lines of a series matrix into a sheet, with a
// column for each "key: value" characteristic. It returns nil for other files.
func geoSheet(f *file) *Table {
	i := slices.IndexFunc(f.Head, func(r table.Row) bool { return r.Cells[0] == "!Sample_geo_accession" })
	if i < 0 {
		return nil
	}
	t := newTable(f, []string{"sample"})
	for _, accession := range f.Head[i].Cells[1:] {
		t.Rows, t.Lines = append(t.Rows, []string{accession}), append(t.Lines, f.Head[i].Line)
	}
	for _, row := range f.Head {
		for s := range t.Rows {
			key, value := "", row.Cell(s+1)
			switch field := strings.TrimPrefix(row.Cells[0], "!Sample_"); field {
			case "title", "source_name_ch1":
				key = strings.TrimSuffix(field, "_name_ch1")
			case "characteristics_ch1":
				key, value, _ = strings.Cut(value, ":")
			}
			if value = strings.TrimSpace(value); key == "" || table.IsNA(value) {
				continue
			}
			if !slices.Contains(t.Header, key) {
				t.Header = append(t.Header, key)
				for k := range t.Rows {
					t.Rows[k] = append(t.Rows[k], "")
				}
			}
			t.Rows[s][slices.Index(t.Header, key)] = value
		}
	}
	return t
}

// Column returns the cells under a header, whose case and punctuation need not agree.
func (t *Table) Column(name string) ([]string, error) {
	c := slices.Index(t.Header, name)
	if c < 0 {
		c = slices.IndexFunc(t.Header, func(h string) bool { return h != "" && HeaderKey(h) == HeaderKey(name) })
	}
	switch {
	case c < 0:
		return nil, mistake.Errorf("%s has no column %q; it has %s", record.Label(t.Path), name, record.FirstOf(t.Header, 30))
	case slices.Contains(t.Header[c+1:], t.Header[c]):
		return nil, mistake.Errorf("%s has two columns named %q; rename one", record.Label(t.Path), t.Header[c])
	}
	return t.column(c), nil
}

func (t *Table) column(c int) []string {
	cells := make([]string, len(t.Rows))
	for i, row := range t.Rows {
		cells[i] = row[c]
	}
	return cells
}

// Numbers returns a column as numbers, with NaN for a missing cell. A cell of text is an error that names its line.
func (t *Table) Numbers(name string) ([]float64, error) {
	cells, err := t.Column(name)
	if err != nil {
		return nil, err
	}
	format := table.DecimalPoint
	if t.numbers != nil {
		format = t.numbers(cells)
	}
	values := make([]float64, len(cells))
	for i, cell := range cells {
		if values[i], err = format.Parse(cell); err != nil {
			return nil, mistake.Errorf("%s: line %d, column %s: %q %w", record.Label(t.Path), t.Lines[i], name, record.Brief(cell), err)
		}
	}
	return values, nil
}

// SelectRows returns the table with the given rows, in that order.
func (t *Table) SelectRows(rows []int) *Table {
	return &Table{Path: t.Path, Header: t.Header, Rows: seq.Pick(t.Rows, rows), Lines: seq.Pick(t.Lines, rows), numbers: t.numbers}
}
