package report

import (
	"bytes"
	"encoding/json"
	"math"
	"strings"
	"unicode"

	"github.com/klauspost/compress/gzip"
)

// column gathers the cells of one column for the page. While it has few
// distinct values it lists each once, and gives each row its value's code.
// With too many for that, it lists the value of every row.
type column struct {
	text  []byte // the listed values, end to end
	ends  []int  // of each in text
	codes []uint16
	index map[string]uint16 // nil when every row is listed
	names bool              // some cell is not a number
}

func newColumn() *column { return &column{index: map[string]uint16{}} }

func (c *column) add(cell string) {
	code, known := c.index[cell]
	switch {
	case known:
		c.codes = append(c.codes, code)
	case c.index == nil:
		c.list(cell)
	case len(c.index) > math.MaxUint16:
		c.listEveryRow()
		c.list(cell)
	default:
		code = uint16(len(c.index))
		// A copy lets go of the cell's line, and keeps the keys close together in memory.
		c.index[strings.Clone(cell)], c.codes = code, append(c.codes, code)
		c.list(cell)
	}
}

func (c *column) list(cell string) {
	start := len(c.text)
	c.text = append(c.text, cell...)
	c.ends = append(c.ends, len(c.text))
	c.names = c.names || !isNumber(c.text[start:])
}

func (c *column) listEveryRow() {
	plain := column{names: c.names}
	for row := range c.codes {
		plain.list(string(c.cell(row)))
	}
	*c = plain
}

func (c *column) value(i int) []byte {
	if i == 0 {
		return c.text[:c.ends[0]]
	}
	return c.text[c.ends[i-1]:c.ends[i]]
}

func (c *column) cell(row int) []byte {
	if c.index == nil {
		return c.value(row)
	}
	return c.value(int(c.codes[row]))
}

// count counts the rows of each value.
func (c *column) count() counter {
	rows, counts := make([]int, len(c.ends)), counter{}
	for _, code := range c.codes {
		rows[code]++
	}
	for i := range rows {
		*counts.of(string(c.value(i))) += max(rows[i], 1) // a column without codes lists each row
	}
	return counts
}

// nonFinite is how JSON must spell these cells for JavaScript to read them as numbers.
var nonFinite = map[string]string{missing: "null", "Inf": "1e999", "-Inf": "-1e999"}

// isNumber takes no name such as "007" or "2310009E13" for a number.
func isNumber(cell []byte) bool {
	startsLikeOne := len(cell) > 0 && (cell[0] == '-' || unicode.IsDigit(rune(cell[0])))
	return startsLikeOne && bytes.IndexByte(cell, 'E') < 0 && json.Valid(cell) || nonFinite[string(cell)] != ""
}

// packedColumn is a column as assets/sheet.js unpacks it. Both parts are gzipped.
type packedColumn struct {
	Values []byte // a JSON array, of strings if Names and else of numbers and nulls
	Codes  []byte // the low byte of every row's code and then the high, which compress better apart
	Names  bool
}

func (c *column) pack() packedColumn {
	packed := packedColumn{Values: compress(c.valuesAsJSON()), Names: c.names}
	if c.index != nil {
		planes := make([]byte, 2*len(c.codes))
		for row, code := range c.codes {
			planes[row], planes[len(c.codes)+row] = byte(code), byte(code>>8)
		}
		packed.Codes = compress(planes)
	}
	return packed
}

func (c *column) valuesAsJSON() []byte {
	array := append(make([]byte, 0, len(c.text)+3*len(c.ends)+2), '[')
	for i := range c.ends {
		if i > 0 {
			array = append(array, ',')
		}
		switch value := c.value(i); {
		case c.names:
			quoted, _ := json.Marshal(string(value)) // a string cannot fail
			array = append(array, quoted...)
		case nonFinite[string(value)] != "":
			array = append(array, nonFinite[string(value)]...)
		default:
			array = append(array, value...)
		}
	}
	return append(array, ']')
}

func compress(data []byte) []byte {
	var packed bytes.Buffer
	w := gzip.NewWriter(&packed)
	_, _ = w.Write(data) // a Buffer cannot fail
	_ = w.Close()
	return packed.Bytes()
}
