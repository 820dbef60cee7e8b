package report

import (
	"fmt"
	"math"
	"slices"
	"strconv"
	"strings"
)

// missing is how R and spreadsheets' users write a value that is not there.
const missing = "NA"

// formulaSigns start a formula in a spreadsheet.
const formulaSigns = "=+-@"

// Table is a result table. A page stores only its description, and reads the
// rows from its file when it is rendered. On the page, a column named "pmid" or
// "pmids" links to PubMed.
type Table struct {
	Name    string   `cbor:"Name"` // the file that holds all of it, such as "edges.tsv"
	Caption string   `cbor:"Caption"`
	Columns []string `cbor:"Columns"`
	// Rows is where the first release stored a table's first rows. The page reads the file.
	Rows [][]Value `cbor:"Rows,omitempty"`
	// Total counts the rows of the file.
	Total int `cbor:"Total"`
	// Meanings explain the columns, by name.
	Meanings map[string]string `cbor:"Meanings,omitempty"`

	tsv []byte
}

// Value is one cell of Table.Rows.
type Value struct {
	Text   string `cbor:"Text"`   // as it is shown, without any escaping
	Number bool   `cbor:"Number"` // Text is a number or NA, and not a name
}

// NewTable starts a table with the given file name and header.
func NewTable(name, caption string, columns ...string) *Table {
	t := &Table{Name: name, Caption: caption, Columns: columns}
	for i, column := range columns {
		if i > 0 {
			t.tsv = append(t.tsv, '\t')
		}
		t.tsv = append(t.tsv, Cell(column)...)
	}
	t.tsv = append(t.tsv, '\n')
	return t
}

// Explain takes pairs of a column and its meaning, for the page. It skips the
// columns that the table lacks.
func (t *Table) Explain(pairs ...string) *Table {
	if t.Meanings == nil {
		t.Meanings = map[string]string{}
	}
	for pair := range slices.Chunk(pairs, 2) {
		if slices.Contains(t.Columns, pair[0]) {
			t.Meanings[pair[0]] = pair[1]
		}
	}
	return t
}

// Add appends a row, which must have one cell for each column. Floats keep 7
// significant digits, NaN and nil become NA, a bool becomes TRUE or FALSE, and
// a []string is joined with ";".
func (t *Table) Add(cells ...any) {
	if len(cells) != len(t.Columns) {
		panic(fmt.Sprintf("report: %d cells for the %d columns of %s", len(cells), len(t.Columns), t.Name))
	}
	for i, cell := range cells {
		if i > 0 {
			t.tsv = append(t.tsv, '\t')
		}
		var isNumber bool
		if t.tsv, isNumber = appendNumber(t.tsv, cell); !isNumber {
			t.tsv = append(t.tsv, Cell(cellText(cell))...)
		}
	}
	t.tsv = append(t.tsv, '\n')
	t.Total++
}

// TSV returns the header and every row that was added.
func (t *Table) TSV() []byte { return slices.Clip(t.tsv) }

// Preview returns the table as a Page holds it: its description, without its text.
func (t *Table) Preview() Table {
	preview := *t
	preview.tsv = nil
	return preview
}

// Cell escapes a name for a TSV file. A name that a spreadsheet would run as a
// formula gets a leading apostrophe, though the signs "+" and "-" stay bare.
// One with a tab, a line break or a double quote is quoted as in RFC 4180.
func Cell(name string) string {
	if name != "" && name != "+" && name != "-" && strings.IndexByte(formulaSigns, name[0]) >= 0 {
		name = "'" + name
	}
	if strings.ContainsAny(name, "\t\r\n\"") {
		return `"` + strings.ReplaceAll(name, `"`, `""`) + `"`
	}
	return name
}

// unguard takes off the apostrophe that Cell may have put before a name.
func unguard(cell string) string {
	if len(cell) > 1 && cell[0] == '\'' && strings.IndexByte(formulaSigns, cell[1]) >= 0 {
		return cell[1:]
	}
	return cell
}

// appendNumber appends cell if it is a number, and says whether it was.
func appendNumber(dst []byte, cell any) ([]byte, bool) {
	switch v := cell.(type) {
	case float64:
		return AppendFloat(dst, v), true
	case float32:
		return AppendFloat(dst, float64(v)), true
	case int:
		return strconv.AppendInt(dst, int64(v), 10), true
	case int8, int16, int32, int64, uint, uint8, uint16, uint32, uint64:
		return fmt.Append(dst, v), true
	case nil:
		return append(dst, missing...), true
	}
	return dst, false
}

// AppendFloat appends x as tables write it: 7 significant digits, NaN as NA,
// and the infinities as R reads them.
func AppendFloat(dst []byte, x float64) []byte {
	switch {
	case math.IsNaN(x):
		return append(dst, missing...)
	case math.IsInf(x, 1):
		return append(dst, "Inf"...)
	case x == 0:
		return append(dst, '0') // never "-0"
	}
	return strconv.AppendFloat(dst, x, 'g', 7, 64)
}

// Logical writes a truth value so that both R and pandas read it as one.
func Logical(value bool) string {
	if value {
		return "TRUE"
	}
	return "FALSE"
}

func cellText(cell any) string {
	switch v := cell.(type) {
	case string:
		return v
	case bool:
		return Logical(v)
	case []string:
		return strings.Join(v, ";")
	}
	return fmt.Sprint(cell)
}
