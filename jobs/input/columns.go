package input

import (
	"cmp"
	"fmt"
	"path/filepath"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"unicode"

	"mirgrid/jobs/input/names"
	"mirgrid/jobs/input/table"
	"mirgrid/jobs/internal/seq"
	"mirgrid/jobs/record"
)

// Column describes a column to find in a table. It is found by --column, else
// by its header, else by what its cells look like, else by its place among the columns that are left.
type Column struct {
	Role     string   // its name in --column and in messages; also a header that it may have
	Headers  []string // other headers, best first; case and punctuation do not count
	Optional bool
	Numeric  bool

	looks func(cell string) bool
	// within finds the column by a word of its header, if just one has it.
	within *regexp.Regexp
	words  bool // its names are never numbers, as genes and nodes may be
}

// maxPreamble is how many rows may come before a table's header.
const maxPreamble = 100

// layout is where a table's columns and rows are.
type layout struct {
	columns []Column
	at      []int     // each column's place, or -1
	header  table.Row // without cells if the table has none
	rows    []table.Row
	from    int // the line on which the data start
}

// HeaderKey is a header without case and punctuation, so R's Target.Gene is Target Gene.
func HeaderKey(header string) string {
	return strings.Map(func(r rune) rune {
		if unicode.IsLetter(r) || unicode.IsDigit(r) {
			return unicode.ToLower(r)
		}
		return -1
	}, header)
}

// override returns the header or number that --column, or else the file's producer, gives a role.
func (f *file) override(role string) string {
	return cmp.Or(override(f.Loader, f.path, role), f.producer.columns[role])
}

// override returns the header or number that --column gives a role in a file.
func override(l *Loader, path, role string) string {
	found := ""
	for _, c := range l.Columns {
		key, column, _ := strings.Cut(c, "=")
		if strings.EqualFold(key, role) && found == "" {
			found = column
		}
		if key == path+":"+role || key == filepath.Base(path)+":"+role {
			return column
		}
	}
	return found
}

// place finds the columns that a row names, and reports whether all that are needed are among them.
func place(override func(role string) string, columns []Column, header []string) (at []int, found int, complete bool) {
	keys := make([]string, len(header))
	for i, cell := range header {
		keys[i] = HeaderKey(cell)
	}
	at = slices.Repeat([]int{-1}, len(columns))
	claim := func(c int, name string) {
		if i := slices.Index(keys, HeaderKey(name)); at[c] < 0 && i >= 0 && keys[i] != "" && !slices.Contains(at, i) {
			at[c] = i
			found++
		}
	}
	for c, column := range columns {
		given := override(column.Role)
		if n, err := strconv.Atoi(given); err == nil && n > 0 {
			at[c] = n - 1
		}
		claim(c, given)
	}
	complete = true
	for c, column := range columns {
		for _, name := range column.Headers {
			claim(c, name)
		}
		claim(c, column.Role)
	}
	for c, column := range columns {
		if column.within != nil && at[c] < 0 {
			if having := slices.DeleteFunc(headersWith(column.within, header), func(i int) bool { return slices.Contains(at, i) }); len(having) == 1 {
				claim(c, header[having[0]])
			}
		}
		complete = complete && (column.Optional || at[c] >= 0)
	}
	return at, found, complete
}

// namedLayout finds a header that names every column that is needed.
func namedLayout(f *file, columns []Column) (*layout, bool) {
	first := firstFullRow(f.Head)
	dataSeen := false // one name alone may be a gene's, such as TF, unless no data come before it
	for i, row := range f.Head[:min(len(f.Head), maxPreamble)] {
		preamble := i < first || row.IsComment()
		if _, found, complete := place(f.override, columns, row.Cells); complete && (found > 1 || found == 1 && !dataSeen && !preamble) {
			return newLayout(f, columns, i, true), true
		}
		dataSeen = dataSeen || !preamble && slices.ContainsFunc(row.Cells, func(cell string) bool {
			return table.IsNumber(cell) || !strings.Contains(cell, " ") && strings.ContainsAny(cell, "0123456789") || names.IsFeature(cell)
		})
	}
	return nil, false
}

func newLayout(f *file, columns []Column, start int, hasHeader bool) *layout {
	y := &layout{columns: columns, from: f.Head[start].Line}
	if hasHeader {
		y.header, y.from, start = f.Head[start], y.from+1, start+1
	}
	y.rows = slices.DeleteFunc(slices.Clone(f.Head[start:]), table.Row.IsComment)
	if hasHeader && y.isShortHeader() {
		y.header.Cells = slices.Concat([]string{""}, y.header.Cells) // R's row names have no header
	}
	y.at, _, _ = place(f.override, columns, y.header.Cells)
	return y
}

// findLayout finds the columns of a table with or without a header.
func findLayout(f *file, columns []Column) (*layout, error) {
	y, ok := namedLayout(f, columns)
	if !ok {
		start := firstFullRow(f.Head)
		row, below := f.Head[start], f.Head[start+1:]
		_, found, _ := place(f.override, columns, row.Cells)
		y = newLayout(f, columns, start, found > 1 || (found == 1 || standsOut(row, below)) && !recurs(row, below))
	}
	width := max(usualWidth(y.rows), len(y.header.Cells))
	y.guess(width)
	for c, column := range columns {
		if given := f.override(column.Role); given != "" && !isInteger(given) && y.at[c] >= 0 && HeaderKey(y.header.Cell(y.at[c])) != HeaderKey(given) {
			f.notef("it has no column %s (--column), so its %s is column %d", given, column.Role, y.at[c]+1)
		}
		if y.at[c] < 0 && !column.Optional || y.at[c] >= width {
			first := y.header
			if first.Cells == nil {
				first = f.Head[firstFullRow(f.Head)]
			}
			return nil, fmt.Errorf("found no %s column among those of line %d (%s); name it with --column %s=HEADER or --column %[4]s=NUMBER",
				column.Role, first.Line, record.FirstOf(first.Cells, 12), column.Role)
		}
	}
	return y, nil
}

// relation is the middle column of Cytoscape's SIF, such as pp or interacts-with.
var relation = regexp.MustCompile(`^[a-z_-]{2,}$`)

// guess places the columns that no header names.
func (y *layout) guess(width int) {
	var free []int
	for i := range width {
		if rowNumbers := y.header.Cells != nil && y.header.Cell(i) == "" && y.share(i, table.IsNumber) == 1; !rowNumbers && !slices.Contains(y.at, i) {
			free = append(free, i)
		}
	}
	if y.header.Cells == nil && width == 3 && y.share(1, relation.MatchString) == 1 && y.share(2, mayBeName) > 0.5 {
		free = slices.DeleteFunc(free, func(i int) bool { return i == 1 })
	}
	take := func(c int, fits func(i int) bool) {
		if k := slices.IndexFunc(free, fits); y.at[c] < 0 && k >= 0 {
			y.at[c] = free[k]
			free = slices.Delete(free, k, k+1)
		}
	}
	var left []int
	for c, column := range y.columns {
		switch {
		case y.at[c] >= 0:
		case column.looks != nil && (y.header.Cells == nil || !column.Optional):
			take(c, func(i int) bool { return y.share(i, column.looks) > 0.6 })
		case !column.Optional:
			left = append(left, c)
		}
	}
	isText := func(i int) bool { return y.share(i, table.IsNumber) <= 0.5 }
	for _, c := range left {
		fits := func(i int) bool { return isText(i) != y.columns[c].Numeric }
		rivals := seq.CountFunc(left, func(other int) bool { return y.at[other] < 0 && y.columns[other].Numeric == y.columns[c].Numeric })
		if y.header.Cells != nil && seq.CountFunc(free, fits) > rivals {
			return // a header that we do not know, over columns to choose from
		}
		take(c, fits)
	}
	for _, c := range left { // names may be numbers
		take(c, func(i int) bool { return !y.columns[c].Numeric && !y.columns[c].words && y.share(i, isInteger) > 0.5 })
	}
}

// find returns the place of the column with a role, or -1.
func (y *layout) find(role string) int {
	if c := slices.IndexFunc(y.columns, func(c Column) bool { return c.Role == role }); c >= 0 {
		return y.at[c]
	}
	return -1
}

// values returns the cells of a column in the first rows, without the missing ones.
func (y *layout) values(column int) []string { return columnValues(y.rows, column) }

func (y *layout) share(column int, test func(string) bool) float64 {
	return names.Share(y.values(column), test)
}

func columnValues(rows []table.Row, column int) []string {
	var cells []string
	for _, row := range rows {
		if cell := row.Cell(column); !table.IsMissing(cell) {
			cells = append(cells, cell)
		}
	}
	return cells
}

// isShortHeader reports whether the rows have one cell more than the header, and use it.
func (y *layout) isShortHeader() bool {
	n := len(y.header.Cells)
	return usualWidth(y.rows) == n+1 && len(y.values(n)) > 0 && !slices.ContainsFunc(y.rows, func(r table.Row) bool { return len(r.Cells) == n })
}

// usualWidth returns the commonest number of cells in a row.
func usualWidth(rows []table.Row) int {
	return commonest(rows, func(r table.Row) int { return len(r.Cells) })
}

func commonest(rows []table.Row, measure func(table.Row) int) int {
	counts, best := map[int]int{}, 0
	for _, row := range rows {
		if row.IsComment() {
			continue
		}
		n := measure(row)
		if counts[n]++; counts[n] >= counts[best] {
			best = n
		}
	}
	return best
}

// firstFullRow returns the first row that is neither a comment nor a title, which fills few cells.
func firstFullRow(rows []table.Row) int {
	filled := commonest(rows[len(rows)/2:], func(r table.Row) int { return table.Filled(r.Cells) })
	for i, row := range rows {
		n := table.Filled(row.Cells)
		isTitle := strings.Count(row.Cells[0], " ") > 1 || i+1 < len(rows) && rows[i+1].Line > row.Line+1 && row.Cells[0] != ""
		if !row.IsComment() && (n >= filled || n > 1 && 2*n > filled && (!isTitle || n > 4)) {
			return i
		}
	}
	return 0
}

// standsOut reports whether a row has words where the rows below it have numbers or miRNAs.
func standsOut(row table.Row, below []table.Row) bool {
	for i, cell := range row.Cells {
		for _, test := range []func(string) bool{table.IsNumber, names.IsMiRNA} {
			if !table.IsMissing(cell) && !strings.ContainsAny(cell[len(cell)-1:], "0123456789") && !test(cell) &&
				names.Share(columnValues(below[:min(len(below), 40)], i), test) > 0.9 {
				return true
			}
		}
	}
	return false
}

// recurs reports whether a row reads as data: it holds a number, or a cell that is found below it too.
func recurs(row table.Row, below []table.Row) bool {
	return slices.ContainsFunc(row.Cells, func(cell string) bool {
		return table.IsNumber(cell) || names.IsFeature(cell) ||
			cell != "" && slices.ContainsFunc(below, func(r table.Row) bool { return slices.Contains(r.Cells, cell) })
	})
}

// each visits the rows of data, without comments, totals and repeats of the header.
func (y *layout) each(f *file, visit func(table.Row) error) error {
	width, counts := len(y.header.Cells), f.producer.rowTest(y.header.Cells)
	return f.Each(y.from, func(row table.Row) error {
		switch {
		case row.Line%(1<<20) == 0 && leastTotal(row.Line, f.Progress()) > MaxRows, row.Line > MaxRows:
			return errTooManyRows
		case row.IsComment(), width > 0 && slices.Equal(row.Cells, y.header.Cells), isTotal(row.Cells[0]), counts != nil && !counts(row):
			return nil
		case f.Sep != '\t' && width > 0 && len(row.Cells) > width && table.Filled(row.Cells[width:]) > 0:
			return fmt.Errorf("line %d has %d cells, but the header has %d; put quotes around a cell that holds %q", row.Line, len(row.Cells), width, f.Sep)
		}
		return visit(row)
	})
}

func isTotal(cell string) bool {
	return len(cell) == len("total") && strings.EqualFold(cell, "total") || cell == "Grand Total"
}
