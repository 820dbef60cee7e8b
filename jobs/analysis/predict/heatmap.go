package predict

import (
	"context"
	"math"
	"slices"

	"mirgrid/jobs"
	"mirgrid/jobs/internal/cohort"
	"mirgrid/jobs/internal/seq"
	"mirgrid/jobs/internal/simd"
	"mirgrid/jobs/internal/stat"
	"mirgrid/jobs/report"
)

const (
	heatGenes   = 50
	heatSamples = 200
	heatLimit   = 2.5 // standard deviations
)

// heatMap shows real beside predicted values, both in the order in which the real ones cluster.
func (o *outcome) heatMap(ctx context.Context, r *jobs.Reader) (report.Figure, error) {
	genes, caption := o.shownGenes()
	samples := seq.Spread(len(o.study.Samples), heatSamples)
	var actual, predicted [][]float64
	var rows [][]float32 // of the band
	band := 0
	for _, gene := range genes {
		for gene >= o.span(band).End {
			band, rows = band+1, nil
		}
		if rows == nil {
			var err error
			if rows, err = o.predictions(ctx, r, band); err != nil {
				return report.Figure{}, err
			}
		}
		predicted = append(predicted, seq.Convert[float64](seq.Pick(rows[gene-o.span(band).Start], samples)))
		if values := o.study.gene(gene); values != nil {
			actual = append(actual, seq.Pick(values, samples))
		}
	}
	panels := []report.Panel{{Title: "Real", Values: actual}, {Title: "Predicted", Values: predicted}}
	if actual == nil {
		panels = panels[1:]
	}
	down, _ := stat.Ward(ctx, panels[0].Values)
	across, _ := stat.Ward(ctx, simd.Transposed(panels[0].Values))
	for i, panel := range panels {
		panels[i].Values = seq.Pick(panel.Values, down)
		for k, row := range panels[i].Values {
			panels[i].Values[k] = seq.Clipped(seq.Pick(row, across), heatLimit)
		}
	}
	figure := report.HeatMap("Expression of genes across samples", "Standard deviations",
		seq.Pick(o.study.Genes, seq.Pick(genes, down)), seq.Pick(o.study.Samples, seq.Pick(samples, across)), panels...)
	if o.groups != nil {
		figure.Heat.Tracks = []report.Track{{Name: "group", Labels: seq.Pick(o.groups.labels(o.Samples), seq.Pick(samples, across))}}
	}
	figure.X.Label = report.Count(len(samples), "sample")
	figure.Caption = caption + " Rows and columns follow Ward's clustering of the first panel. Colours stop at ±2.5."
	return figure, nil
}

// shownGenes chooses the heat map's genes, in rising order, and says how.
func (o *outcome) shownGenes() (genes []int, caption string) {
	genes = o.study.compared()
	keys := make([]float64, len(genes))
	for i, s := range seq.Pick(o.scores, genes) {
		switch paired := len(o.measured) > 0; {
		case o.groups != nil && paired:
			keys[i], caption = -math.Abs(o.groups.actual.T[i]), "The genes whose real values differ most between the groups."
		case o.groups != nil:
			keys[i], caption = -math.Abs(o.groups.predicted.T[i]), "The genes whose predicted values differ most between the groups."
		case paired:
			keys[i], caption = s.RMSE, "The best-predicted genes; most others fare worse."
		default:
			return seq.Pick(genes, seq.Spread(len(genes), heatGenes)), "Genes taken evenly from the alphabetical list."
		}
	}
	return slices.Sorted(slices.Values(seq.Pick(genes, stat.Order(keys)[:min(heatGenes, len(genes))]))), caption
}

// labels returns each sample's group, or "" for one in neither.
func (d *differential) labels(samples int) []string {
	labels, names := make([]string, samples), map[float64]string{cohort.Case: d.Case, cohort.Control: d.Control}
	for column, members := range d.Columns {
		for _, sample := range members {
			labels[sample] = names[d.Model.Tested[column]]
		}
	}
	return labels
}
