package table

import (
	"errors"
	"math"
	"regexp"
	"strconv"
	"strings"
	"unicode"
	"unicode/utf8"
)

// Why a cell cannot be read as a number.
var (
	ErrNotNumber = errors.New("is not a number")
	ErrAmbiguous = errors.New("may be a decimal or hold a thousands separator; say which mark is the decimal one with --decimal point or --decimal comma")
)

// meaning is what a point or comma stands for in a number such as 1,234, which does not show it.
type meaning int8

const (
	decimal meaning = iota
	thousands
	unclear
)

// Numbers is how a file writes numbers.
type Numbers struct{ point, comma meaning }

// The two conventions, for a user to choose between.
var (
	DecimalPoint = Numbers{point: decimal, comma: thousands}
	DecimalComma = Numbers{point: thousands, comma: decimal}
)

func isDigit(c byte) bool { return '0' <= c && c <= '9' }

func isExcelError(s string) bool {
	for _, e := range []string{"#N/A", "#NA", "#NUM!", "#DIV/0!", "#VALUE!", "#REF!", "#NAME?", "#NULL!", "#NV"} {
		if rest, ok := strings.CutPrefix(s, e); ok && (rest == "" || strings.IndexByte("\t,;| ", rest[0]) >= 0) {
			return true
		}
	}
	return false
}

// IsNA reports whether a cell is empty, or holds a program's word for no value.
func IsNA(cell string) bool {
	return isAnyOf(cell, "", "na", "nan", "null", "n/a", "n.a.", "<na>", "--", "'--", `\n`, "[not available]", "[not applicable]", "[not evaluated]", "[unknown]", "[discrepancy]", "not reported") || cell[0] == '#' && isExcelError(cell)
}

// IsMissing reports whether a cell gives no value. Unlike IsNA it counts words that could also name a group.
func IsMissing(cell string) bool {
	return IsNA(cell) || isAnyOf(cell, "none", "-", "---", "–", "—", ".", "?", "inf", "-inf", "+inf", "infinity", "-infinity", "+infinity", "-nan")
}

func isAnyOf(cell string, words ...string) bool {
	for _, word := range words {
		if len(cell) == len(word) && strings.EqualFold(cell, word) {
			return true
		}
	}
	return false
}

var (
	eitherWay   = regexp.MustCompile(`^[-+]?[1-9]\d{0,2}[.,]\d{3}$`)
	plainNumber = regexp.MustCompile(`^[-+]?(\d+[.,]?\d*|[.,]\d+)([eE][-+]?\d+)?$`)
	commaGroups = regexp.MustCompile(`^[-+]?[1-9]\d{0,2}(,\d{2,3})*,\d{3}(\.\d*)?$`)
	pointGroups = regexp.MustCompile(`^[-+]?[1-9]\d{0,2}(\.\d{3})+(,\d*)?$`)
	spaceGroups = regexp.MustCompile(`^[-+]?[1-9]\d{0,2}( \d{3})+([.,]\d*)?$`)
	typography  = strings.NewReplacer("−", "-", "–", "-", "\u00a0", " ", "\u202f", " ", "\u2009", " ", "'", " ", "’", " ")
)

// Parse reads a cell. A missing or infinite value is NaN.
func (n Numbers) Parse(cell string) (float64, error) {
	if v, ok := n.parsePlain(cell); ok {
		return v, nil
	}
	if IsMissing(cell) {
		return math.NaN(), nil
	}
	if first, _ := utf8.DecodeRuneInString(cell); unicode.IsLetter(first) || !strings.ContainsAny(cell, "0123456789") {
		return 0, ErrNotNumber // which spares a name the patterns below
	}
	cell = strings.TrimSpace(typography.Replace(cell))
	group := ""
	switch {
	case eitherWay.MatchString(cell):
		mark, means := cell[len(cell)-4:len(cell)-3], n.point
		if mark == "," {
			means = n.comma
		}
		if means == unclear {
			return 0, ErrAmbiguous
		}
		if means == thousands {
			group = mark
		}
	case plainNumber.MatchString(cell):
	case commaGroups.MatchString(cell):
		group = ","
	case pointGroups.MatchString(cell):
		group = "."
	case spaceGroups.MatchString(cell):
		group = " "
	default:
		return 0, ErrNotNumber
	}
	v, err := strconv.ParseFloat(strings.Replace(strings.ReplaceAll(cell, group, ""), ",", ".", 1), 64)
	if err != nil {
		return math.NaN(), nil // too large to hold, so infinite
	}
	return v, nil
}

// parsePlain reads a number that has no mark but the file's decimal one, as nearly all have.
// It keeps from strconv what Go takes for a number and a table does not, such as 0x10, 1_000 and Inf.
func (n Numbers) parsePlain(cell string) (float64, bool) {
	if v, ok := n.parseShort(cell); ok {
		return v, true
	}
	for _, c := range []byte(cell) {
		switch {
		case isDigit(c), c == '.' && n.point == decimal, c == '-', c == '+', c == 'e', c == 'E':
		case c == ',' && n.comma == decimal:
			cell = strings.Replace(cell, ",", ".", 1)
		default:
			return 0, false
		}
	}
	v, err := strconv.ParseFloat(cell, 64)
	return v + 0, err == nil // adding 0 turns −0 into 0
}

// exactDigits make a whole number, and a power of ten, that a float64 holds exactly.
const exactDigits = 15

// parseShort reads a few digits with a sign or a decimal point, as most cells are.
// One division of exact numbers rounds just as strconv does.
func (n Numbers) parseShort(cell string) (float64, bool) {
	text, negative := strings.CutPrefix(cell, "-")
	if len(text) > exactDigits {
		return 0, false
	}
	whole, digits, decimals := int64(0), len(text), 0
	for i := range len(text) {
		switch c := text[i]; {
		case isDigit(c):
			whole = 10*whole + int64(c-'0')
		case c == '.' && n.point == decimal && digits == len(text):
			digits, decimals = digits-1, len(text)-1-i
		default:
			return 0, false
		}
	}
	if negative {
		whole = -whole
	}
	return float64(whole) / math.Pow10(decimals), digits > 0
}

// Scan reads the next len(values) cells of a record as numbers. It returns how
// many it read and the text after them, as Cut does.
func (d Dialect) Scan(values []float64, s string, n Numbers) (read int, rest string, more bool, err error) {
	for more = true; more && read < len(values); read++ {
		if end := strings.IndexByte(s, d.Sep); end > 0 {
			if v, ok := n.parsePlain(s[:end]); ok { // so there is nothing to unquote or trim
				values[read], s = v, s[end+1:]
				continue
			}
		}
		var cell string
		cell, s, more = d.Cut(s)
		if values[read], err = n.Parse(cell); err != nil {
			break
		}
	}
	return read, s, more, err
}

// IsNumber reports whether a cell is a number by any convention.
func IsNumber(cell string) bool {
	v, err := DecimalPoint.Parse(cell)
	return err == nil && !math.IsNaN(v)
}
