package panel

import (
	"cmp"
	"context"
	"fmt"
	"slices"

	"gonum.org/v1/gonum/floats"

	"mirgrid/jobs"
	"mirgrid/jobs/internal/seq"
	"mirgrid/jobs/report"
)

// outcome collects what the two tests have to say.
type outcome struct {
	jobs.Result
	measures *report.Table
}

func (j *Job) result(ctx context.Context, r *jobs.Reader, calls jobs.Output[[]call], clusters jobs.Output[clustering]) (jobs.Result, error) {
	o := outcome{measures: report.NewTable("panel.tsv", "What the panel achieves.", "measure", "value")}
	o.Page = report.Page{
		Title:     "miRNA panel",
		Methods:   fmt.Sprintf("A panel of %s was followed up as by Alshalalfa and Alhajj (2013).", report.Count(j.MiRNAs, "miRNA")),
		Citations: []string{paper},
	}
	o.measures.Add("mirnas", j.MiRNAs)
	if j.Groups != "" {
		g, err := j.Groups.Read(ctx, r)
		if err != nil {
			return o.Result, err
		}
		all, err := calls.ReadAll(ctx, r)
		if err != nil {
			return o.Result, err
		}
		o.addClassification(g, slices.Concat(all...))
	}
	if j.FollowUp != "" {
		f, err := j.FollowUp.Read(ctx, r)
		if err != nil {
			return o.Result, err
		}
		c, err := clusters.Read(ctx, r, 0)
		if err != nil {
			return o.Result, err
		}
		o.addSurvival(f, c)
	}
	o.AddFile(o.measures.Name, o.measures.TSV())
	o.Page.Tables = slices.Insert(o.Page.Tables, 0, o.measures.Preview())
	return o.Result, nil
}

func (o *outcome) addCalls(g grouped, calls []call) {
	slices.SortFunc(calls, func(a, b call) int { return cmp.Or(a.Round-b.Round, a.Sample-b.Sample) })
	table := report.NewTable("classified.tsv", "The group that each sample was given while it was held out, in each round of cross-validation.",
		"sample", "round", "fold", "group", "predicted")
	for _, c := range calls {
		table.Add(g.Cohort.Samples[c.Sample], c.Round+1, c.Fold+1, g.Classes[g.ClassOf[c.Sample]], g.Classes[c.Class])
	}
	o.AddTable(table)
}

func (o *outcome) addClassification(g grouped, calls []call) {
	o.addCalls(g, calls)
	samples, members, recall := len(g.ClassOf), make([][]int, len(g.Classes)), make([]float64, len(g.Classes))
	for sample, class := range g.ClassOf {
		members[class] = append(members[class], sample)
	}
	for _, c := range calls {
		if c.Class == g.ClassOf[c.Sample] {
			recall[c.Class]++
		}
	}
	accuracy := floats.Sum(recall) / float64(len(calls))
	largest, labels := 0, make([]string, len(g.Classes))
	for class, group := range members {
		recall[class] /= float64(len(group) * rounds(samples))
		labels[class] = fmt.Sprintf("%s (%d)", g.Classes[class], len(group))
		if len(group) > len(members[largest]) {
			largest = class
		}
	}
	majority := float64(len(members[largest])) / float64(samples)
	o.measures.Add("classified_samples", samples)
	o.measures.Add("accuracy", accuracy)
	o.measures.Add("majority_accuracy", majority)
	o.measures.Add("balanced_accuracy", floats.Sum(recall)/float64(len(recall)))

	finding := fmt.Sprintf("The panel predicts %q rightly for %.1f%% of %s in 10-fold cross-validation; always answering %q gets %.1f%%.",
		g.Column, 100*accuracy, report.Count(samples, "sample"), g.Classes[largest], 100*majority)
	if accuracy <= majority {
		finding += " So the panel does no better than that."
	}
	o.Page.Findings = append(o.Page.Findings, finding)
	o.Page.Methods += fmt.Sprintf(" A linear support vector machine (cost 1, one against one) classified %s into %d groups, "+
		"in %s of stratified 10-fold cross-validation, with the miRNAs standardised within each training set.",
		report.Count(samples, "sample"), len(members), report.Count(rounds(samples), "round"))

	bars := report.Bars("Samples classified rightly", "Share of the group", labels, report.Series{Y: recall})
	bars.Y.Max, bars.Caption = 1, "For each group, with its number of samples."
	o.Page.Figures = append(o.Page.Figures, bars, g.Cohort.heatMap("The panel by "+g.Column, labels, members))
}

// heatMap shows the standardised miRNAs' means in each group of samples.
func (c profiles) heatMap(title string, labels []string, members [][]int) report.Figure {
	const shown = 60
	rows := c.standardised()[:min(shown, len(c.MiRNAs))]
	means := make([][]float64, len(rows))
	for i, row := range rows {
		for _, samples := range members {
			means[i] = append(means[i], floats.Sum(seq.Pick(row, samples))/float64(len(samples)))
		}
	}
	figure := report.HeatMap(title, "Standard deviations", c.MiRNAs[:len(rows)], labels, report.Panel{Values: means})
	figure.Caption = "Each group's mean, against that of all samples."
	if len(rows) < len(c.MiRNAs) {
		figure.Caption += " The first 60 miRNAs are shown."
	}
	return figure
}

func (o *outcome) addSurvival(f followed, c clustering) {
	members, clusterOf := [][]int{c.Order[:c.Split], c.Order[c.Split:]}, make([]int, len(c.Order))
	for _, sample := range members[1] {
		clusterOf[sample] = 1
	}
	samples := report.NewTable("clusters.tsv", "The cluster of each sample, with its follow-up.", "sample", "cluster", "time", "event")
	for i, name := range f.Cohort.Samples {
		event := 0
		if f.Events[i] {
			event = 1
		}
		samples.Add(name, clusterOf[i]+1, f.Times[i], event)
	}
	o.AddTable(samples)

	life := newLifeTable(f.Times, f.Events, clusterOf)
	test := life.logRank()
	o.measures.Add("survival_samples", len(clusterOf))
	o.measures.Add("logrank_chisq", test.chiSquare)
	o.measures.Add("logrank_p", test.p)
	labels := make([]string, 2)
	for cluster := range labels {
		prefix := fmt.Sprintf("cluster%d_", cluster+1)
		o.measures.Add(prefix+"samples", len(members[cluster]))
		o.measures.Add(prefix+"events", test.observed[cluster])
		o.measures.Add(prefix+"expected_events", test.expected[cluster])
		o.measures.Add(prefix+"median_time", medianSurvival(life.kaplanMeier(cluster)))
		labels[cluster] = fmt.Sprintf("Cluster %d (%d)", cluster+1, len(members[cluster]))
	}
	o.Page.Findings = append(o.Page.Findings,
		fmt.Sprintf("The panel splits %s into clusters of %d and %d, with %.0f and %.0f events. %s",
			report.Count(len(clusterOf), "sample"), len(members[0]), len(members[1]), test.observed[0], test.observed[1], test.verdict()))
	o.Page.Methods += " Samples were split in two by Ward's hierarchical clustering of the standardised miRNAs (Euclidean distance), " +
		"and the clusters were compared by Kaplan–Meier curves and the log-rank test."
	o.addCurves(life, f.Column, labels, test)
	o.Page.Figures = append(o.Page.Figures, f.Cohort.heatMap("The panel by cluster", labels, members))
}

func (t logRankTest) verdict() string {
	worse := 1
	if t.observed[1] > t.expected[1] {
		worse = 2
	}
	switch {
	case t.p <= 0.05:
		return fmt.Sprintf("Cluster %d fares worse (log-rank p = %.2g).", worse, t.p)
	case t.p > 0.05:
		return fmt.Sprintf("Their survival does not differ significantly (log-rank p = %.2g).", t.p)
	}
	return "There is no log-rank test, since no event tells the clusters apart while both are followed."
}

func (o *outcome) addCurves(life lifeTable, timeLabel string, labels []string, test logRankTest) {
	table := report.NewTable("survival.tsv", "Kaplan–Meier estimates.", "cluster", "time", "at_risk", "events", "censored", "survival")
	curves := make([]report.Series, len(labels))
	for cluster, label := range labels {
		curve := report.Series{Name: label, X: []float64{0}, Y: []float64{1}}
		for _, s := range life.kaplanMeier(cluster) {
			table.Add(cluster+1, s.time, s.atRisk[cluster], s.events[cluster], s.censored[cluster], s.survival)
			curve.X, curve.Y = append(curve.X, s.time), append(curve.Y, s.survival)
		}
		curves[cluster] = curve
	}
	o.AddTable(table)
	figure := report.Steps("Kaplan–Meier curves", timeLabel, "Share without an event", curves...)
	figure.Y.Max, figure.Caption = 1, test.verdict()
	o.Page.Figures = append(o.Page.Figures, figure)
}

const paper = "Alshalalfa M, Alhajj R (2013). Using context-specific effect of miRNAs to identify functional associations between " +
	"miRNAs and gene signatures. BMC Bioinformatics 14(Suppl 12):S1."
