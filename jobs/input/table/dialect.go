package table

import (
	"bytes"
	"strings"
	"unicode"
)

// maxQuoted is how far a quoted cell may run past the end of its line. A quote
// that is not closed by then is an ordinary character.
const maxQuoted = 32 << 10

// Dialect is how a file separates its cells and lines. Unlike encoding/csv it
// takes a stray quote as text, which public tables need, and allocates nothing.
type Dialect struct {
	Sep byte // a space stands for any run of spaces
	eol byte
}

func lineEnd(text []byte) byte {
	if bytes.Count(text, []byte("\r")) > 2*bytes.Count(text, []byte("\n")) {
		return '\r'
	}
	return '\n'
}

// closeQuote returns the length of the quoted cell that s starts with, or 0 if
// the quote is only a character, or -1 if s ends before that can be told.
func (d Dialect) closeQuote(s string) int {
	for i := 1; ; i++ {
		next := strings.IndexByte(s[i:], '"')
		if next < 0 {
			return -1
		}
		if i += next + 1; i < len(s) && s[i] == '"' {
			continue
		}
		rest := s[i:]
		if d.Sep != ' ' {
			rest = strings.TrimLeft(rest, " ")
		}
		if rest == "" || rest[0] == d.Sep || rest[0] == '\r' || rest[0] == '\n' {
			return i
		}
		return 0
	}
}

// recordEnd returns where the record that starts text ends, given the end of its
// first line. It returns -1 if the record runs to the end of text or may go on.
func (d Dialect) recordEnd(text string, end int, whole bool) int {
	for i := 0; ; {
		next := strings.IndexByte(text[i:end], '"')
		if next < 0 {
			return end
		}
		i += next
		length := 0
		if before := strings.TrimRight(text[:i], " "); before == "" || before[len(before)-1] == d.Sep || text[i-1] == d.Sep {
			length = d.closeQuote(text[i:min(len(text), end+maxQuoted)])
		}
		if length < 0 && !whole && len(text) < end+maxQuoted {
			return -1
		}
		if i += max(length, 1); i > end {
			if next = strings.IndexByte(text[i:], d.eol); next < 0 {
				return -1
			}
			end = i + next
		}
	}
}

// Cut returns the first cell of a record, unquoted and trimmed, and the text
// after its separator. more is false if it was the last cell.
func (d Dialect) Cut(s string) (cell, rest string, more bool) {
	s = strings.TrimLeft(s, " ")
	quoted := 0
	if s != "" && s[0] == '"' {
		quoted = max(d.closeQuote(s), 0)
	}
	cell = s
	if i := strings.IndexByte(s[quoted:], d.Sep); i >= 0 {
		cell, rest, more = s[:quoted+i], s[quoted+i+1:], true
		if d.Sep == ' ' {
			rest = strings.TrimLeft(rest, " ")
			more = rest != ""
		}
	}
	if quoted > 0 {
		cell = s[1 : quoted-1]
		if strings.ContainsAny(cell, "\"\t\r\n") {
			cell = unquote.Replace(cell)
		}
	}
	return clean(cell), rest, more
}

var unquote = strings.NewReplacer(`""`, `"`, "\t", " ", "\r\n", " ", "\r", " ", "\n", " ")

// clean trims a cell, and undoes the two ways of keeping it from a spreadsheet's
// formulas. Bad bytes are replaced here, which a matrix's numbers never reach.
func clean(cell string) string {
	cell = strings.TrimFunc(strings.ToValidUTF8(cell, "\ufffd"), isBlank)
	switch {
	case len(cell) > 1 && cell[0] == '\'' && strings.IndexByte("=+-@", cell[1]) >= 0:
		return cell[1:]
	case len(cell) > 2 && cell[0] == '=' && cell[1] == '"' && strings.IndexByte(cell[2:], '"') == len(cell)-3:
		return cell[2 : len(cell)-1]
	}
	return cell
}

// isBlank reports whether r is a space, a zero-width space or a byte-order mark.
func isBlank(r rune) bool { return unicode.IsSpace(r) || r == '\u200b' || r == '\ufeff' }

// Split appends a record's cells to cells. There is always at least one.
func (d Dialect) Split(cells []string, record string) []string {
	if d.Sep != ' ' && strings.IndexByte(record, '"') < 0 {
		for {
			i := strings.IndexByte(record, d.Sep)
			if i < 0 {
				return append(cells, clean(record))
			}
			cells, record = append(cells, clean(record[:i])), record[i+1:]
		}
	}
	for more := true; more; {
		var cell string
		cell, record, more = d.Cut(record)
		cells = append(cells, cell)
	}
	return cells
}
