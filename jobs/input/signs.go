package input

import (
	"regexp"
	"strconv"
	"strings"

	"mirgrid/jobs/input/table"
)

// markReader reads what a row says of its pair's sign and evidence.
type markReader struct {
	sign, activates, represses, evidence int  // columns, or -1
	every                                Mark // what holds for every row
	signs                                map[string]Sign
}

func newMarkReader(y *layout, every Mark) markReader {
	return markReader{y.find("sign"), y.find("activates"), y.find("represses"), y.find("evidence"), every, map[string]Sign{}}
}

func (m markReader) read(row table.Row) Mark {
	word := row.Cell(m.sign)
	sign, known := m.signs[word]
	if !known {
		sign = signOf(word)
		m.signs[word] = sign
	}
	if yes, _ := strconv.ParseBool(row.Cell(m.activates)); yes {
		sign |= Activates
	}
	if yes, _ := strconv.ParseBool(row.Cell(m.represses)); yes {
		sign |= Represses
	}
	switch row.Cell(m.evidence) {
	case "predicted":
		return Mark(sign) | Predicted
	case "validated":
		return Mark(sign) | Validated
	case "both":
		return Mark(sign) | Predicted | Validated
	}
	return Mark(sign) | m.every
}

var (
	repressing = regexp.MustCompile(`^(-1(\.0)?|-|-\||down.*|under.*|low(er)?|reduced)$|repress|inhibit|suppress|silenc|decreas|down.?reg|under.?exp|^negative( regulation)?$`)
	activating = regexp.MustCompile(`^(\+?1(\.0)?|\+|->|up.*|over.*|high(er)?|elevated)$|activat|induc|stimulat|increas|up.?reg|over.?exp|^positive( regulation)?$`)
)

// signOf reads a direction in any of the public tables' spellings. A remark on
// a loop, as in "Activation, negative regulatory loop", gives none.
func signOf(word string) Sign {
	word = strings.ToLower(strings.ReplaceAll(word, "−", "-"))
	var s Sign
	if repressing.MatchString(word) {
		s |= Represses
	}
	if activating.MatchString(word) {
		s |= Activates
	}
	return s
}

func isSignWord(cell string) bool {
	word := strings.ToLower(cell)
	return len(cell) < 24 && (signOf(word) != Unsigned || word == "unknown" || strings.HasPrefix(word, "regulation"))
}
