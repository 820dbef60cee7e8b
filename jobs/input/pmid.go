package input

import (
	"fmt"
	"math"
	"regexp"
	"strconv"
	"strings"

	"golang.org/x/text/unicode/norm"

	"mirgrid/jobs/input/table"
)

var (
	// formattedPMID is one PMID as a spreadsheet may show it, with all its digits: 18,632,605 or 1.8632605E+07.
	formattedPMID = regexp.MustCompile(`^(\d{1,2}(\D\d{3}){2}|\d[.,](\d{6,}[eE]\+?0?6|\d{7,}[eE]\+?0?7))$`)
	// citation is a PMID among other text, or a DOI, whose digits are none.
	citation = regexp.MustCompile(`10\.\d{4,}/[^\s;,|]+|(?:\b|(?i:pmid))([1-9]\d{5,8})\b`)
)

// appendPMIDs appends the PMIDs that a cell lists.
func appendPMIDs(ids []int, cell string) []int {
	before := len(ids)
	for word := range strings.SplitSeq(cell, ";") {
		id, err := strconv.ParseUint(strings.TrimSuffix(word, ".0"), 10, 31)
		if err != nil {
			return appendTypedPMIDs(ids[:before], norm.NFKC.String(cell))
		}
		if id > 0 {
			ids = append(ids, int(id))
		}
	}
	return ids
}

func appendTypedPMIDs(ids []int, cell string) []int {
	if formattedPMID.MatchString(cell) {
		if v, err := table.DecimalPoint.Parse(cell); err == nil {
			return append(ids, int(math.Round(v)))
		}
	}
	for _, match := range citation.FindAllStringSubmatch(cell, -1) {
		if id, err := strconv.Atoi(match[1]); err == nil {
			ids = append(ids, id)
		}
	}
	return ids
}

// isPMID reports whether a cell holds PMIDs and nothing else.
func isPMID(cell string) bool {
	if strings.Trim(norm.NFKC.String(cell), "0123456789;,|. eE+") != "" {
		return false
	}
	ids := appendPMIDs(nil, cell)
	return len(ids) > 0 && ids[0] >= 1e5
}

// pmidReader reads a table's column of PMIDs, and keeps count of the cells that give none.
type pmidReader struct {
	column int
	unread []string
}

// read returns a row's PMIDs.
func (p *pmidReader) read(row table.Row) []int {
	cell := row.Cell(p.column)
	if table.IsMissing(cell) {
		return nil
	}
	ids := appendPMIDs(nil, cell)
	if len(ids) == 0 {
		p.unread = append(p.unread, fmt.Sprintf("%s (line %d)", cell, row.Line))
	}
	return ids
}

func (p *pmidReader) report(f *file) {
	f.noteItems("found no whole PMID in", "cell", "of that column", p.unread)
}
