package input

import (
	"fmt"
	"slices"
	"strings"

	"mirgrid/jobs/input/names"
	"mirgrid/jobs/input/table"
)

// eachMended visits the rows of a literature table with its broken records
// joined. In miR2Disease a line break in a description carries the record over
// several padded lines; in PhenomiR the second line starts with ",,".
func eachMended(f *file, y *layout, visit func(table.Row) error) error {
	mirna, pmid := y.find("mirna"), y.find("pmid")
	if mirna < 0 || pmid < 0 || y.find("disease") < 0 {
		return y.each(f, visit)
	}
	var held table.Row
	var mended []string
	err := y.each(f, func(row table.Row) error {
		if held.Cells != nil && (strings.HasPrefix(row.Cells[0], ",,") || held.Cell(pmid) == "" && continues(row, mirna)) {
			if line := fmt.Sprintf("line %d", held.Line); len(mended) == 0 || mended[len(mended)-1] != line {
				mended = append(mended, line)
			}
			held.Cells = mend(held.Cells, row.Cells, pmid)
			return nil
		}
		if held.Cells != nil {
			if err := visit(held); err != nil {
				return err
			}
		}
		held = table.Row{Cells: append(held.Cells[:0], row.Cells...), Line: row.Line}
		return nil
	})
	f.noteItems("joined", "record", "broken over lines", mended)
	if err != nil || held.Cells == nil {
		return err
	}
	return visit(held)
}

// continues reports whether a row holds the rest of a record: text or a year where a miRNA should be.
func continues(row table.Row, mirna int) bool {
	cell := row.Cell(mirna)
	return (cell == "" || strings.Contains(cell, " ") || strings.HasSuffix(cell, ".") || table.IsNumber(cell) || table.Filled(row.Cells) == 1) &&
		(table.Filled(row.Cells) == 1 || !names.IsMiRNA(cell))
}

// mend continues a record's last cell with the first of the next line.
func mend(record, next []string, pmid int) []string {
	for len(record) > 1 && record[len(record)-1] == "" && !strings.HasPrefix(next[0], ",,") { // padding
		record = record[:len(record)-1]
	}
	if len(record) <= pmid {
		// Breaks shift the later cells, so the PMID is known by its look.
		if i := slices.IndexFunc(next, isPMID); i >= 0 {
			return slices.Concat(record, make([]string, pmid-len(record)), next[i:])
		}
		return record
	}
	return append(record, next[1:]...)
}
