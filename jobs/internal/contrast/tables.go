package contrast

import (
	"fmt"
	"strings"

	"mirgrid/jobs/internal/stat"
	"mirgrid/jobs/report"
)

// Noun is what one of the features is called.
func (r Result) Noun() string {
	if r.Matrix == MRNA {
		return "gene"
	}
	return r.Matrix
}

// Column is a column that an analysis adds to a table of changes.
type Column struct {
	Name, Meaning string
	Cell          func(feature int) any
}

// Table returns mrna.tsv or mirna.tsv.
func (r Result) Table(more ...Column) *report.Table {
	columns := []string{"id", "logfc", "t", "p", "fdr", "mean"}
	for _, column := range more {
		columns = append(columns, column.Name)
	}
	table := report.NewTable(strings.ToLower(r.Matrix)+".tsv", "The test of each "+r.Noun()+", most significant first.", columns...).Explain(
		"logfc", "The log₂ fold change, case minus control: 1 is a doubling.",
		"t", "The moderated t statistic: the change over its standard error.",
		"fdr", "The false discovery rate: the share of false findings to expect down to this row.",
		"mean", "The mean of the prepared values, on a log₂ scale.")
	for _, column := range more {
		table.Explain(column.Name, column.Meaning)
	}
	for _, i := range stat.Order(r.P) {
		cells := []any{r.Features[i], r.LogFC[i], r.T[i], r.P[i], r.FDR[i], r.Means[i]}
		for _, column := range more {
			cells = append(cells, column.Cell(i))
		}
		table.Add(cells...)
	}
	return table
}

// Volcano draws the fold changes against the p-values.
func (g Groups) Volcano(r Result, th Thresholds) report.Figure {
	figure := report.Volcano("Change in the "+r.Noun()+"s", r.Features, r.LogFC, r.P, th.Changed(r))
	figure.Caption = fmt.Sprintf("Up is higher in %s than in %s. Coloured points pass FDR %g.", g.Case, g.Control, th.FDR)
	return figure
}

// SurrogateTable lets a user see whether the surrogate variables follow a known batch.
func SurrogateTable(results ...Result) *report.Table {
	table := report.NewTable("surrogates.tsv", "The surrogate variables' value in each sample.", "matrix", "variable", "sample", "value")
	for _, r := range results {
		for k, values := range r.Surrogates {
			for s, value := range values {
				table.Add(r.Matrix, k+1, r.Samples[s], value)
			}
		}
	}
	return table
}
