package input

import (
	"slices"
	"strings"

	"mirgrid/jobs/input/names"
	"mirgrid/jobs/internal/seq"
	"mirgrid/jobs/mistake"
	"mirgrid/jobs/record"
)

// Contrast is two groups of samples, by their values in a column of the sheet.
type Contrast struct{ Column, Case, Control string }

// ParseContrast reads --contrast. It splits from the right, since GEO's column names hold colons.
func ParseContrast(text string) (Contrast, error) {
	parts := strings.Split(text, ":")
	n := len(parts)
	if n < 3 || slices.ContainsFunc(parts, func(part string) bool { return strings.TrimSpace(part) == "" }) {
		return Contrast{}, mistake.Errorf("--contrast must be COLUMN:CASE:CONTROL, such as group:tumour:normal, not %q", text)
	}
	c := Contrast{strings.TrimSpace(strings.Join(parts[:n-2], ":")), strings.TrimSpace(parts[n-2]), strings.TrimSpace(parts[n-1])}
	if names.Fold(c.Case) == names.Fold(c.Control) {
		return Contrast{}, mistake.Errorf("--contrast %s compares a group with itself: name two values of column %q", text, c.Column)
	}
	return c, nil
}

// Group returns the rows that have a value in the contrast's column, whatever
// its case. It fails if there are fewer than two.
func (c Contrast) Group(sheet *Table, value string) (rows []int, err error) {
	cells, err := sheet.Column(c.Column)
	if err != nil {
		return nil, err
	}
	for row, cell := range cells {
		if names.Fold(cell) == names.Fold(value) {
			rows = append(rows, row)
		}
	}
	if len(rows) < 2 {
		values := seq.Distinct(slices.DeleteFunc(slices.Clone(cells), func(cell string) bool { return cell == "" }))
		return nil, mistake.Errorf("--contrast: column %q is %q in %s, and a group needs at least 2; its values are %s",
			c.Column, value, record.Count(len(rows), "sample"), record.FirstOf(values, 10))
	}
	return rows, nil
}
