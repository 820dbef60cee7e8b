package loops

import (
	"fmt"
	"regexp"
	"strings"

	"gonum.org/v1/gonum/floats"

	"mirgrid/jobs"
	"mirgrid/jobs/input"
	"mirgrid/jobs/input/names"
	"mirgrid/jobs/internal/seq"
	"mirgrid/jobs/mistake"
	"mirgrid/jobs/report"
)

// designer gives each matrix its design from the sample sheet.
type designer struct {
	*jobs.Draft
	*input.Loader
	sheet                    *input.Table
	contrast                 contrast
	covariates               []string
	surrogates, permutations int
}

// sampled is a matrix with its rows of the sheet.
type sampled struct {
	kind  string // "mRNA" or "miRNA"
	sheet *input.Table
	// columns are the samples' places in the matrix.
	columns []int
	group   []float64
}

func (d designer) comparison(kind string, m *input.Matrix) (Comparison, error) {
	m, sheet, err := input.PairSheet(d.Loader, "the "+kind+" matrix", m, d.sheet)
	if err != nil {
		return Comparison{}, err
	}
	c, err := d.cohort(kind, m.Samples, sheet)
	if err != nil {
		return Comparison{}, err
	}
	covariates, err := d.readCovariates(c)
	if err != nil {
		return Comparison{}, err
	}
	terms, df, err := d.contrast.model(kind, c.group, covariates)
	if err != nil {
		return Comparison{}, err
	}
	if len(c.columns) < len(m.Samples) {
		m = m.SelectSamples(c.columns)
	}
	comparison := Comparison{
		Matrix: kind, Features: len(m.Features), Cases: c.size(1), Controls: c.size(0),
		Data: jobs.Attach(d.Draft, measures{m.Samples, m.Values, c.group, terms}),
	}
	d.Notef("the %s matrix: comparing %d %s with %d %s samples%s",
		kind, comparison.Cases, d.contrast.Case, comparison.Controls, d.contrast.Control, adjustedFor(covariates))
	return comparison, d.setSurrogates(&comparison, df)
}

// cohort keeps the samples that are in one of the two groups and have every covariate.
func (d designer) cohort(kind string, samples []string, sheet *input.Table) (*sampled, error) {
	values, err := sheet.Column(d.contrast.Column)
	if err != nil {
		return nil, fmt.Errorf("--contrast: %w", err)
	}
	c := &sampled{kind: kind, sheet: sheet}
	for i, value := range values {
		c.columns, c.group = append(c.columns, i), append(c.group, d.contrast.side(value))
	}
	d.leaveOut(c, samples, "in neither group", func(i int) bool { return c.group[i] == neither })
	for _, side := range []float64{1, 0} {
		if c.size(side) < minGroup {
			return nil, mistake.Errorf("--contrast: column %q is %q in %d of the %s samples, and a group needs at least %d; its values there are %s",
				d.contrast.Column, d.contrast.value(side), c.size(side), kind, minGroup, tally(values))
		}
	}
	for _, text := range d.covariates {
		column, _ := splitCovariate(text)
		cells, err := c.sheet.Column(column)
		if err != nil {
			return nil, fmt.Errorf("--covariates: %w", err)
		}
		described := d.contrast.valuesByGroup(c.group, cells)
		d.leaveOut(c, samples, "with no "+column, func(i int) bool { return cells[i] == "" })
		if min(c.size(0), c.size(1)) < minGroup {
			return nil, mistake.Errorf("--covariates: column %q is known in fewer than %d %s samples of one group; %s; fill it in or leave it out",
				column, minGroup, kind, described)
		}
	}
	return c, nil
}

func (d designer) leaveOut(c *sampled, samples []string, why string, unwanted func(i int) bool) {
	var kept []int
	var left []string
	for i, column := range c.columns {
		if unwanted(i) {
			left = append(left, samples[column])
		} else {
			kept = append(kept, i)
		}
	}
	if left != nil {
		d.Note(fmt.Sprintf("the %s matrix: left out %s %s", c.kind, report.Count(len(left), "sample"), why), left)
		c.sheet, c.columns, c.group = c.sheet.SelectRows(kept), seq.Pick(c.columns, kept), seq.Pick(c.group, kept)
	}
}

func (c *sampled) size(side float64) int { return seq.Count(c.group, side) }

// labelColumn matches the headers of columns whose numbers are only labels.
var labelColumn = regexp.MustCompile(`(?i)batch|patient|subject|donor|individual|participant|subtype|cluster|cohort|replicate|` +
	`(^|[^a-z])(plate|pair|block|run|lane|site|cent(er|re)|chip|slide|animal|mouse|group|id)($|[^a-z])`)

// quantityColumn overrules it, as in patient_age.
var quantityColumn = regexp.MustCompile(`(?i)(^|[^a-z])(age|weight|height|bmi|score|days|years|time|size|dose)($|[^a-z])`)

// splitCovariate reads COLUMN, COLUMN:category or COLUMN:number.
func splitCovariate(text string) (column, kind string) {
	for _, kind := range []string{"category", "number"} {
		if column, found := strings.CutSuffix(text, ":"+kind); found {
			return column, kind
		}
	}
	if labelColumn.MatchString(text) && !quantityColumn.MatchString(text) {
		return text, "category"
	}
	return text, ""
}

func (d designer) readCovariates(c *sampled) ([]covariate, error) {
	covariates := make([]covariate, len(d.covariates))
	for i, text := range d.covariates {
		column, kind := splitCovariate(text)
		values, err := c.sheet.Column(column)
		if err != nil {
			return nil, err
		}
		covariates[i] = covariate{column: column, values: values}
		if kind == "category" {
			continue
		}
		numbers, err := c.sheet.Numbers(column)
		if err == nil && floats.HasNaN(numbers) {
			err = mistake.Errorf("column %q has a cell that is not a number; its values are %s", column, tally(values))
		}
		// One stray word must not turn a column of ages into dozens of categories.
		if err == nil {
			covariates[i].numbers = numbers
		} else if kind == "number" || names.Share(values, plainNumber.MatchString) > 0.5 {
			return nil, fmt.Errorf("--covariates: %w; correct it, or write %s:category", err, column)
		}
	}
	return covariates, nil
}

var plainNumber = regexp.MustCompile(`^-?[\d.,]*\d$`)

func adjustedFor(covariates []covariate) string {
	var parts []string
	for _, v := range covariates {
		how := "a number"
		if v.numbers == nil {
			how = report.Count(len(v.terms()), "category")
		}
		parts = append(parts, fmt.Sprintf("%q as %s", v.column, how))
	}
	if parts == nil {
		return ""
	}
	return ", adjusted for " + strings.Join(parts, ", ")
}

// minFeatures is the fewest from which hidden variables are counted. Among fewer,
// a surrogate takes the variance of a hidden variable out of the noise but leaves
// part of its effect in the groups' difference, which inflates t.
func minFeatures(samples int) int {
	if samples <= 10 {
		return 500
	}
	return 50
}

// setSurrogates leaves at least one of the model's df degrees of freedom for the noise.
func (d designer) setSurrogates(c *Comparison, df int) error {
	most, samples := min(df, c.Features)-1, c.Cases+c.Controls
	switch {
	case d.surrogates != 0 && samples > maxSamples:
		return mistake.Errorf("surrogate variables are limited to %d samples, and the %s matrix has %d; use --surrogates 0", maxSamples, c.Matrix, samples)
	case d.surrogates > most:
		return mistake.Errorf("--surrogates %d is too many for the %s matrix, whose %s and %s allow at most %d; use fewer, or auto",
			d.surrogates, c.Matrix, report.Count(c.Features, "feature"), report.Count(samples, "sample"), most)
	case d.surrogates != auto:
		c.Surrogates = d.surrogates
	case c.Features < minFeatures(samples):
		d.Notef("the %s matrix: no surrogate variables, since with %d samples it takes %d features to estimate them", c.Matrix, samples, minFeatures(samples))
	case most > 0:
		c.Surrogates, c.Permutations, c.Seed = most, d.permutations, d.Seed
	}
	return nil
}
