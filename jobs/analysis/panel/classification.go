package panel

import (
	"cmp"
	"fmt"
	"math"
	"slices"

	"mirgrid/jobs/internal/seq"
	"mirgrid/jobs/internal/stat"
	"mirgrid/jobs/report"
)

// classification is a finished diagnosis.
type classification struct {
	grouped
	calls []call
	// shuffled holds the accuracies with shuffled groups, and random those of random panels.
	shuffled, random []float64
}

func (c classification) addTo(o *outcome) {
	samples, accuracy := len(c.ClassOf), c.accuracy(c.calls)
	sizes, recall, labels := make([]int, len(c.Classes)), make([]float64, len(c.Classes)), make([]string, len(c.Classes))
	for class, name := range c.Classes {
		sizes[class] = seq.Count(c.ClassOf, class)
		recall[class] = c.accuracy(slices.DeleteFunc(slices.Clone(c.calls), func(k call) bool { return c.ClassOf[k.Sample] != class }))
		labels[class] = fmt.Sprintf("%s (%d)", name, sizes[class])
	}
	largest := slices.Index(sizes, slices.Max(sizes))
	majority := float64(sizes[largest]) / float64(samples)
	shuffledP, randomP := stat.PermutationP(accuracy, c.shuffled), math.NaN()
	if c.random != nil {
		randomP = stat.PermutationP(accuracy, c.random)
	}
	o.measures.Add("classified_samples", samples)
	o.measures.Add("accuracy", accuracy)
	o.measures.Add("majority_accuracy", majority)
	o.measures.Add("balanced_accuracy", seq.Mean(recall))
	o.measures.Add("shuffled_accuracy", seq.Mean(c.shuffled))
	o.measures.Add("permutation_p", shuffledP)
	o.measures.Add("random_panel_accuracy", seq.Mean(c.random))
	o.measures.Add("random_panel_p", randomP)
	o.AddTable(c.table())

	works, verdict := shuffledP <= stat.Significant && accuracy > majority, "does not tell"
	if works {
		verdict = "tells"
	}
	o.Page.Findings = append(o.Page.Findings, fmt.Sprintf(
		"The panel %s the groups of %q apart%s. It is right for %.1f%% of %s in cross-validation, against %.1f%% with shuffled groups "+
			"(permutation p = %.2g) and %.1f%% for always answering %q.", verdict, c.Column, c.Cohort.adjustment(),
		100*accuracy, c.describeSamples(), 100*seq.Mean(c.shuffled), shuffledP, 100*majority, c.Classes[largest]))
	if c.random != nil {
		if verdict = "no better than"; works && randomP <= stat.Significant {
			verdict = "better than"
		}
		o.Page.Findings = append(o.Page.Findings, fmt.Sprintf("It does %s random panels of %s, which reach %.1f%% on average (p = %.2g).",
			verdict, report.Count(len(c.Cohort.MiRNAs), "measured miRNA"), 100*seq.Mean(c.random), randomP))
	}
	o.Page.Methods += c.methods()

	bars := report.Bars("Samples classified rightly", "Share of the group", labels, report.Series{Y: recall})
	bars.Y.Max, bars.Caption = 1, "For each group, with its number of samples."
	o.Page.Figures = append(o.Page.Figures, c.againstChance(accuracy), bars,
		c.Cohort.heatMap("The panel by "+c.Column, seq.Order(c.ClassOf), report.Track{Name: c.Column, Labels: seq.Pick(c.Classes, c.ClassOf)}))
}

func (c classification) describeSamples() string {
	text := report.Count(len(c.ClassOf), "sample")
	if c.Patients != nil {
		text += " from " + report.Count(len(seq.Distinct(c.Patients)), "patient")
	}
	return text
}

func (c classification) methods() string {
	text := fmt.Sprintf(" A linear support vector machine (cost 1, one against one) classified %s into %d groups, in %s of stratified "+
		"10-fold cross-validation with each patient in one fold. The miRNAs were standardised%s within each training set. "+
		"The accuracy was compared with that of %s of the groups", c.describeSamples(), len(c.Classes), report.Count(rounds(len(c.ClassOf)), "round"),
		c.Cohort.adjustment(), report.Count(len(c.shuffled), "permutation"))
	if c.random != nil {
		text += " and of as many random panels of the same size"
	}
	return text + "."
}

func (c classification) againstChance(accuracy float64) report.Figure {
	boxes := []report.Series{{Name: "Shuffled groups", Y: c.shuffled, Muted: true}}
	if c.random != nil {
		boxes = append(boxes, report.Series{Name: "Random panels", Y: c.random})
	}
	figure := report.Boxes("The panel's accuracy beside chance", "Cross-validated accuracy", append(boxes, report.Series{Name: "This panel", Y: []float64{accuracy}})...)
	figure.Caption, figure.Lead = "Each point on the left is one cross-validation, with the groups shuffled or with other miRNAs of the matrix.", true
	return figure
}

func (c classification) table() *report.Table {
	slices.SortFunc(c.calls, func(a, b call) int { return cmp.Or(a.Round-b.Round, a.Sample-b.Sample) })
	table := report.NewTable("classified.tsv", "The group that each sample was given while it was held out, in each round of cross-validation.",
		"sample", "round", "fold", "group", "predicted").
		Explain("round", "Each round draws the folds anew.", "fold", "The samples of one fold are held out together.")
	for _, k := range c.calls {
		table.Add(c.Cohort.Samples[k.Sample], k.Round+1, k.Fold+1, c.Classes[c.ClassOf[k.Sample]], c.Classes[k.Class])
	}
	return table
}
