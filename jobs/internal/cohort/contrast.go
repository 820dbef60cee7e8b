package cohort

import (
	"fmt"
	"maps"
	"slices"
	"strings"

	"mirgrid/jobs/input/names"
	"mirgrid/jobs/internal/seq"
	"mirgrid/jobs/mistake"
)

// Contrast is two groups of samples, by their values in a column of the sheet.
type Contrast struct{ Column, Case, Control string }

// parseContrast reads --contrast. It splits from the right, since GEO's column names hold colons.
func parseContrast(text string) (Contrast, error) {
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

// The values of Design.Group.
const (
	Case    = 1
	Control = 0
	Neither = -1
)

// MinGroup is the fewest samples from which a group's variance can be judged.
const MinGroup = 2

// groups returns each sample's group, from its cell in the contrast's column. A
// control named "others", where no cell says so, is every other value.
func (c Contrast) groups(name string, cells []string) ([]float64, error) {
	group := slices.Repeat([]float64{Neither}, len(cells))
	for side, value := range []string{Control: c.Control, Case: c.Case} {
		members := seq.Where(len(cells), func(i int) bool { return names.Fold(cells[i]) == names.Fold(value) })
		if len(members) == 0 && side == Control && value == "others" {
			members = seq.Where(len(cells), func(i int) bool { return cells[i] != "" && names.Fold(cells[i]) != names.Fold(c.Case) })
		}
		if len(members) < MinGroup {
			return nil, mistake.Errorf("--contrast: column %q is %q in %d of the samples of %s, and a group needs at least %d; its values there are %s",
				c.Column, value, len(members), name, MinGroup, tally(cells))
		}
		for _, i := range members {
			group[i] = float64(side)
		}
	}
	return group, nil
}

// valuesByGroup describes a column's values in the cases and in the controls.
func (c Contrast) valuesByGroup(group []float64, values []string) string {
	sides := map[float64][]string{}
	for i, side := range group {
		sides[side] = append(sides[side], values[i])
	}
	return fmt.Sprintf("its values are %s in %s, and %s in %s", tally(sides[Case]), c.Case, tally(sides[Control]), c.Control)
}

// tally lists the commonest values with their counts.
func tally(values []string) string {
	const shown = 8
	counts := map[string]int{}
	for _, value := range values {
		counts[value]++
	}
	distinct := slices.Sorted(maps.Keys(counts))
	slices.SortStableFunc(distinct, func(a, b string) int { return counts[b] - counts[a] })
	var parts []string
	for _, value := range distinct[:min(shown, len(distinct))] {
		label := fmt.Sprintf("%q", value)
		if value == "" {
			label = "missing"
		}
		parts = append(parts, fmt.Sprintf("%s (%d)", label, counts[value]))
	}
	if len(distinct) > shown {
		parts = append(parts, fmt.Sprintf("%d more", len(distinct)-shown))
	}
	return strings.Join(parts, ", ")
}
