package cohort

import (
	"fmt"
	"maps"
	"regexp"
	"slices"
	"strings"

	"gonum.org/v1/gonum/floats"

	"mirgrid/jobs/input"
	"mirgrid/jobs/input/names"
	"mirgrid/jobs/internal/stat"
	"mirgrid/jobs/mistake"
	"mirgrid/jobs/record"
)

// Covariate is a column of the sample sheet that is adjusted for.
type Covariate struct {
	Column string
	Values []string
	// Numbers is nil for a category.
	Numbers []float64
}

// Terms returns the covariate's columns of the model: itself, or an indicator of each category.
func (v Covariate) Terms() [][]float64 {
	if v.Numbers != nil {
		return [][]float64{stat.Standardised(v.Numbers)}
	}
	categories := map[string][]float64{}
	for i, value := range v.Values {
		value = names.Fold(value)
		if categories[value] == nil {
			categories[value] = make([]float64, len(v.Values))
		}
		categories[value][i] = 1
	}
	var terms [][]float64
	for _, value := range slices.Sorted(maps.Keys(categories)) {
		terms = append(terms, categories[value])
	}
	return terms
}

// labelColumn matches the headers of columns whose numbers are only labels.
var labelColumn = regexp.MustCompile(`(?i)batch|patient|subject|donor|individual|participant|subtype|cluster|cohort|replicate|` +
	`(^|[^a-z])(plate|pair|block|litter|(bio|tech)?rep|cage|dam|family|flowcell|library|pool|experiment|run|lane|site|cent(er|re)|chip|slide|animal|mouse|group|id)($|[^a-z])`)

// quantityColumn overrules it, as in patient_age.
var quantityColumn = regexp.MustCompile(`(?i)(^|[^a-z])(age|weight|height|bmi|score|days|years|time|size|dose)($|[^a-z])`)

// splitCovariate reads COLUMN, COLUMN:category or COLUMN:number.
func splitCovariate(text string) (column, kind string) {
	for _, kind := range []string{"category", "number"} {
		if column, found := strings.CutSuffix(text, ":"+kind); found {
			return column, kind
		}
	}
	if words := spaced(text); labelColumn.MatchString(words) && !quantityColumn.MatchString(words) {
		return text, "category"
	}
	return text, ""
}

var plainNumber = regexp.MustCompile(`^-?[\d.,]*\d$`)

// readCovariate reads one value of --covariates from a sheet whose rows all have it.
func readCovariate(sheet *input.Table, text string) (Covariate, error) {
	column, kind := splitCovariate(text)
	values, err := Labels(sheet, column)
	v := Covariate{Column: column, Values: values}
	if err != nil || kind == "category" {
		return v, err
	}
	numbers, err := sheet.Numbers(column)
	if err == nil && floats.HasNaN(numbers) {
		err = mistake.Errorf("column %q has a cell that is not a number; its values are %s", column, tally(values))
	}
	// One stray word must not turn a column of ages into dozens of categories.
	if err == nil {
		v.Numbers = numbers
	} else if kind == "number" || names.Share(values, plainNumber.MatchString) > 0.5 {
		return v, fmt.Errorf("--covariates: %w; correct it, or write %s:category", err, column)
	}
	return v, nil
}

func adjustedFor(covariates []Covariate) string {
	var parts []string
	for _, v := range covariates {
		how := "a number"
		if v.Numbers == nil {
			how = record.Count(len(v.Terms()), "category")
		}
		parts = append(parts, fmt.Sprintf("%q as %s", v.Column, how))
	}
	if parts == nil {
		return ""
	}
	return ", adjusted for " + strings.Join(parts, ", ")
}
