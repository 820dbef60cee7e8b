package predict

import (
	"context"
	"fmt"
	"math"
	"slices"
	"strings"

	"github.com/dustin/go-humanize/english"

	"mirgrid/jobs"
	"mirgrid/jobs/internal/seq"
	"mirgrid/jobs/report"
)

// baseline is one row of baselines.tsv.
type baseline struct {
	method string
	rmse   float64
	pairs  pairCounts
	// With two groups, tests are those of its predictions, and listed the genes that it calls differential.
	tests  tests
	listed []int
}

// readBaselines returns the model, its rivals and the mean.
func (o *outcome) readBaselines(ctx context.Context, r *jobs.Reader) ([]baseline, error) {
	bands, err := o.baselines.ReadAll(ctx, r)
	if err != nil {
		return nil, err
	}
	changes, err := o.rivalTests.ReadAll(ctx, r)
	if err != nil {
		return nil, err
	}
	rmse, meanRMSE := o.overallErrors()
	all := []baseline{{method: o.Model, rmse: rmse, pairs: o.terms.Negative}}
	if o.groups != nil {
		all[0].tests = o.groups.predicted
	}
	for m, method := range o.rivals() {
		b := baseline{method: method}
		for _, band := range bands {
			b.pairs.add(band[m].Pairs)
			b.rmse, b.listed = b.rmse+band[m].Squares, append(b.listed, band[m].Targeted...)
		}
		if b.rmse = math.Sqrt(b.rmse / float64(o.Genes)); o.groups != nil {
			b.tests = newTests(changes[m])
		}
		all = append(all, b)
	}
	for i, b := range all {
		if b.method == stepwiseModel || b.method == ridgeModel {
			all[i].listed = seq.Where(len(b.tests.P), func(gene int) bool { return b.tests.P[gene] < paperP })
		}
	}
	return append(all, baseline{method: "mean", rmse: meanRMSE, pairs: o.Pairs, listed: seq.Places(o.Genes)}), nil
}

// precision judges pairs by the validated targets or, if the tables have none, by the predicted ones.
func (o *outcome) precision(b baseline) (known int, precision float64) {
	if known = b.pairs.Validated; o.Pairs.Validated == 0 {
		if known = b.pairs.Predicted; b.method == listedRule {
			return known, math.NaN()
		}
	}
	return known, share(known, b.pairs.All)
}

func share(part, whole int) float64 { return float64(part) / float64(whole) }

// confirmed is the share of the genes whose real values differ.
func (d *differential) confirmed(genes []int) float64 {
	return share(seq.CountFunc(genes, func(gene int) bool { return d.actual.P[gene] < paperP }), len(genes))
}

func (o *outcome) baselineTable(all []baseline) *report.Table {
	columns, bothKinds := []string{"method", "rmse", "pairs"}, o.Pairs.Validated > 0 && o.Pairs.Predicted > 0
	if o.Known != "" {
		columns = append(columns, "known_pairs", "precision")
	}
	if bothKinds {
		columns = append(columns, "pairs_with_site", "precision_with_site")
	}
	if o.groups != nil {
		columns = append(columns, "shared", "listed", "confirmed", "model_confirmed")
	}
	table := report.NewTable("baselines.tsv", "The model beside simpler methods. The row mean uses no miRNA and names every pair and gene, so it shows chance.", columns...).Explain(
		"rmse", "The error in held-out samples, in standard deviations. A rule predicts a gene from the sum of its miRNAs.",
		"pairs", "The miRNA–gene pairs that it names: a model's negative coefficients, negative correlations at p < 0.01, or the predicted targets.",
		"known_pairs", "Those that are validated targets or, if --targets has none, predicted ones.", "precision", "known_pairs over pairs.",
		"pairs_with_site", "Its pairs that are also predicted targets.", "precision_with_site", "The share of those that are validated.",
		"shared", "How many of the most differential real genes its predictions find, as in overlap.tsv.",
		"listed", "The genes that it calls differential: a model's predictions at p < 0.01, or all of a rule's targets of the miRNAs at p < 0.01.",
		"confirmed", "The share of those whose real values differ at p < 0.01.", "model_confirmed", "The same for as many of the model's most differential genes.")
	for _, b := range all {
		row := []any{b.method, b.rmse, b.pairs.All}
		if known, precision := o.precision(b); o.Known != "" {
			row = append(row, known, precision)
		}
		if bothKinds {
			row = append(row, b.pairs.Predicted, share(b.pairs.Both, b.pairs.Predicted))
		}
		if d := o.groups; d != nil {
			row = append(row, shared(d.actual, b.tests, d.TopGenes), len(b.listed), d.confirmed(b.listed), d.confirmed(d.predicted.top(len(b.listed))))
		}
		table.Add(row...)
	}
	return table
}

func (o *outcome) addBaselines(result *jobs.Result, all []baseline) {
	result.AddTable(o.baselineTable(all))
	// each writes a figure of every rival, as "0.95 for stepwise and 0.93 for negative-correlation".
	each := func(figure func(baseline) string) string {
		var parts []string
		for _, b := range all[1 : len(all)-1] {
			if text := figure(b); text != "" {
				parts = append(parts, text+" for "+b.method)
			}
		}
		return english.WordSeries(parts, "and")
	}
	finding := "The baselines' RMSE is " + each(func(b baseline) string { return fmt.Sprintf("%.3f", b.rmse) }) + "."
	if d := o.groups; d != nil {
		finding += fmt.Sprintf(" Of the %d most differential genes, their predictions find %s.", d.TopGenes,
			each(func(b baseline) string { return fmt.Sprint(shared(d.actual, b.tests, d.TopGenes)) }))
	}
	result.Page.Findings = append(result.Page.Findings, finding)
	percent := func(b baseline) string {
		if _, precision := o.precision(b); !math.IsNaN(precision) {
			return fmt.Sprintf("%.3g%%", 100*precision)
		}
		return ""
	}
	if kind := "predicted"; o.Known != "" && all[0].pairs.All > 0 {
		if o.Pairs.Validated > 0 {
			kind = "validated"
		}
		others := slices.DeleteFunc([]string{percent(all[len(all)-1]) + " by chance", each(percent)}, func(text string) bool { return text == "" })
		result.Page.Findings = append(result.Page.Findings, fmt.Sprintf("Of the %s in coefficients.tsv, %s are %s targets, against %s.",
			report.Count(all[0].pairs.All, "negative coefficient"), percent(all[0]), kind, strings.Join(others, ", ")))
	}
	result.Page.Methods += " As baselines, each gene was also predicted from the sum of the miRNAs that correlated negatively with it in the training set (Pearson p < 0.01)"
	if o.Pairs.Predicted > 0 {
		result.Page.Methods += ", and from that of the miRNAs predicted to target it"
	}
	result.Page.Methods += "."

	var names []string
	var explained report.Series
	for _, b := range all[:len(all)-1] {
		names, explained.Y = append(names, b.method), append(explained.Y, explainedPercent(b.rmse, all[len(all)-1].rmse))
	}
	figure := report.Bars("Variance explained in held-out samples", "Per cent, over all genes", names, explained)
	figure.Caption, figure.Lead = "The first bar is the model. Below 0, a method does worse than predicting each gene's mean.", true
	result.Page.Figures = slices.Insert(result.Page.Figures, 0, figure)
}
