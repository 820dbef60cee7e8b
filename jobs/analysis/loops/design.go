package loops

import (
	"fmt"
	"maps"
	"slices"
	"strings"

	"mirgrid/jobs/input"
	"mirgrid/jobs/input/names"
	"mirgrid/jobs/internal/stat"
	"mirgrid/jobs/mistake"
)

// contrast is the two groups that are compared.
type contrast struct{ input.Contrast }

// minGroup is the fewest samples from which a group's variance can be judged.
const minGroup = 2

// neither is the side of a sample that is no case and no control.
const neither = -1

// side is 1 for a case and 0 for a control.
func (c contrast) side(value string) float64 {
	switch names.Fold(value) {
	case names.Fold(c.Case):
		return 1
	case names.Fold(c.Control):
		return 0
	}
	return neither
}

func (c contrast) value(side float64) string {
	if side == 1 {
		return c.Case
	}
	return c.Control
}

// covariate is a column of the sample sheet, for the samples of one matrix.
type covariate struct {
	column string
	values []string
	// numbers is nil for a category.
	numbers []float64
}

// terms returns the covariate's columns of the model: itself, or an indicator of each category.
func (v covariate) terms() [][]float64 {
	if v.numbers != nil {
		return [][]float64{stat.Standardised(v.numbers)}
	}
	categories := map[string][]float64{}
	for i, value := range v.values {
		value = names.Fold(value)
		if categories[value] == nil {
			categories[value] = make([]float64, len(v.values))
		}
		categories[value][i] = 1
	}
	var terms [][]float64
	for _, value := range slices.Sorted(maps.Keys(categories)) {
		terms = append(terms, categories[value])
	}
	return terms
}

// model returns the covariates' terms, and the degrees of freedom that they and the group leave.
func (c contrast) model(matrix string, group []float64, covariates []covariate) (terms [][]float64, df int, err error) {
	mean := intercept(len(group))
	known := mean
	for i, v := range covariates {
		terms, known = append(terms, v.terms()...), known.with(v.terms()...)
		if !known.spans(group) {
			continue
		}
		together := ""
		if !mean.with(v.terms()...).spans(group) {
			var earlier []string
			for _, other := range covariates[:i] {
				earlier = append(earlier, other.column)
			}
			together = fmt.Sprintf(", together with %s,", strings.Join(earlier, " and "))
		}
		return nil, 0, mistake.Errorf("--covariates: column %q%s is confounded with %q in the %s samples, so their effects cannot be told apart; %s; leave it out",
			v.column, together, c.Column, matrix, c.valuesByGroup(group, v.values))
	}
	if df = len(group) - len(known) - 1; df < 1 {
		return nil, 0, mistake.Errorf("--covariates: the model has as many terms as there are %s samples (%d), which leaves nothing to judge the noise by; use fewer covariates",
			matrix, len(group))
	}
	return terms, df, nil
}

// valuesByGroup describes a column's values in the cases and in the controls.
func (c contrast) valuesByGroup(group []float64, values []string) string {
	sides := map[float64][]string{}
	for i, side := range group {
		sides[side] = append(sides[side], values[i])
	}
	return fmt.Sprintf("its values are %s in %s, and %s in %s", tally(sides[1]), c.Case, tally(sides[0]), c.Control)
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
