package differential

import (
	"context"
	"errors"
	"fmt"
	"math"
	"slices"
	"strings"

	"mirgrid/jobs"
	"mirgrid/jobs/internal/contrast"
	"mirgrid/jobs/report"
)

func (j *Job) result(ctx context.Context, r *jobs.Reader, stages []matrixStages) (result jobs.Result, err error) {
	page := &result.Page
	page.Title, page.Citations = fmt.Sprintf("Differential expression: %s against %s", j.Case, j.Control), contrast.Citations
	var all []contrast.Result
	var methods []string
	for i, s := range stages {
		tested, testErr := s.tested.Read(ctx, r, 0)
		figures, figureErr := s.figures.Read(ctx, r, 0)
		if err := errors.Join(testErr, figureErr); err != nil {
			return result, err
		}
		all, methods = append(all, tested), append(methods, j.Methods(j.Matrices[i].Comparison, tested))
		page.Findings = append(page.Findings, j.findings(tested)...)
		page.Figures = append(append(page.Figures, j.volcano(tested)), figures...)
		table := tested.Table(slopeColumns(tested.Variants)...)
		if j.Along != "" {
			table.Explain("logfc", fmt.Sprintf("The slope along %s in %s, less that in %s. The next three columns test this difference.", j.Along, j.Case, j.Control))
		}
		result.AddTable(table)
		result.Files = append(result.Files, jobs.Joined("prepared-"+table.Name, nil, s.prepared))
	}
	page.Figures[0].Lead = true
	if j.Along != "" {
		methods = append(methods, fmt.Sprintf("Each group had a straight line of its own along %s, and the difference between their slopes was tested.", j.Along))
	}
	if j.Pathways != "" {
		pathways, err := j.Pathways.Read(ctx, r)
		if err != nil {
			return result, err
		}
		j.addPathways(&result, pathways, all[len(all)-1])
		methods = append(methods, j.SetMethods())
	}
	page.Methods = strings.Join(methods, " ")
	surrogates := contrast.SurrogateTable(all...)
	result.AddFile(surrogates.Name, surrogates.TSV())
	return result, nil
}

func (j *Job) findings(tested contrast.Result) []string {
	if j.Along == "" {
		return []string{fmt.Sprintf("In %s against %s, %s.", j.Case, j.Control, j.Tally(tested, "changed"))}
	}
	findings := []string{fmt.Sprintf("In %s against %s, %s.", j.Case, j.Control, j.Tally(tested, "have another slope along "+j.Along))}
	for side, group := range []string{j.Case, j.Control} {
		if tested.Changes = tested.Variants[side]; len(tested.P) > 0 {
			findings = append(findings, fmt.Sprintf("In %s alone, %s.", group, j.Tally(tested, "change along "+j.Along)))
		}
	}
	return findings
}

func (j *Job) volcano(tested contrast.Result) report.Figure {
	figure := j.Volcano(tested, j.Thresholds)
	if j.Along != "" {
		figure.X.Label = "Difference in slope (log₂ for each unit of " + j.Along + ")"
		figure.Caption = fmt.Sprintf("Up has a higher slope in %s than in %s. Coloured points pass FDR %g.", j.Case, j.Control, j.FDR)
	}
	return figure
}

func (j *Job) addPathways(result *jobs.Result, pathways []contrast.Pathway, genes contrast.Result) {
	const shown = 15
	page, calls := &result.Page, j.TestPathways(genes.Sets(), pathways)
	result.AddTable(contrast.PathwayTable(pathways, calls))
	page.Findings = append(page.Findings, j.PathwayFinding(pathways, calls))
	page.Citations = slices.Concat(page.Citations, contrast.SetCitations)
	if len(calls) == 0 {
		return
	}
	var names []string
	bars := report.Series{Name: "Pathways"}
	for _, c := range calls[:min(shown, len(calls))] {
		height := math.Log10(max(c.P, 1e-300))
		if c.Test.Competitive.Up {
			height = -height
		}
		names, bars.Y = append(names, pathways[c.Of].Name), append(bars.Y, height)
	}
	figure := report.Bars("The leading pathways", "−log₁₀ p, negative for a fall", names, bars)
	figure.Caption = fmt.Sprintf("Deregulated among these: %d.", len(contrast.Passed(calls[:len(names)])))
	page.Figures = slices.Insert(page.Figures, 1, figure)
}
