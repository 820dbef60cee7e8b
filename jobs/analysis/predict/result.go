package predict

import (
	"context"
	"fmt"
	"math"
	"slices"

	"mirgrid/jobs"
	"mirgrid/jobs/internal/seq"
	"mirgrid/jobs/internal/stat"
	"mirgrid/jobs/report"
	"mirgrid/storage"
)

// outcome is a finished job, as the last stage sees it.
type outcome struct {
	*stages
	study      study
	saved      savedModel
	comparison comparison
	scores     []score
	measured   []int // the genes with real values
	terms      coefficientSummary
}

func (s *stages) result(ctx context.Context, r *jobs.Reader, _ int) (result jobs.Result, err error) {
	o, err := s.gather(ctx, r)
	if err != nil {
		return result, err
	}
	result.Page = report.Page{Title: "mRNA predicted from miRNA", Methods: o.methods(), Citations: citations}
	header := report.NewTable("", "", append([]string{"gene"}, o.study.Samples...)...).TSV()
	result.Files = append(result.Files, jobs.Joined("predicted.tsv", header, s.predicted))
	if s.Saved != "" {
		result.Page.Findings = o.describeSaved()
	}
	if s.Genes == 0 {
		return result, nil
	}
	heat, err := o.heatMap(ctx, r)
	if err != nil {
		return result, err
	}
	result.Page.Figures = append(result.Page.Figures, heat)
	if len(o.measured) > 0 {
		o.addAccuracy(&result)
	}
	if s.Saved == "" {
		err = o.addModel(&result)
	}
	if o.comparison.given() {
		o.newDifferential().addTo(&result)
	}
	return result, err
}

func (s *stages) gather(ctx context.Context, r *jobs.Reader) (o *outcome, err error) {
	o = &outcome{stages: s}
	if o.study, err = s.Study.Read(ctx, r); err != nil {
		return nil, err
	}
	if o.saved, err = s.Saved.Read(ctx, r); err != nil {
		return nil, err
	}
	if o.comparison, err = s.Comparison.Read(ctx, r); err != nil {
		return nil, err
	}
	scores, err := s.scores.ReadAll(ctx, r)
	if err != nil {
		return nil, err
	}
	o.scores, o.measured = slices.Concat(scores...), o.study.measured()
	summaries, err := s.coefficients.ReadAll(ctx, r)
	for _, band := range summaries {
		o.terms.add(band)
	}
	return o, err
}

func (o *outcome) describeSaved() []string {
	saved := o.saved
	findings := []string{
		fmt.Sprintf("A %s model trained on %s predicted %s in %s.", o.Model, report.Count(saved.Header.Samples, "sample"),
			report.Count(o.Genes, "gene"), report.Count(o.Samples, "new sample")),
		fmt.Sprintf("This cohort lacks %d of the model's %s, which leaves out %s.", saved.Lacking,
			report.Count(o.MiRNAs, "miRNA"), report.Count(saved.Lost, "gene")),
	}
	if saved.Termless > 0 {
		findings = append(findings, fmt.Sprintf("Also left out: %s for which training found no miRNA.", report.Count(saved.Termless, "gene")))
	}
	return findings
}

func (o *outcome) addAccuracy(result *jobs.Result) {
	table := report.NewTable("accuracy.tsv",
		"Each gene's error in standard deviations, best first, with the error of predicting the mean and the correlation of predicted and real values.",
		"gene", "rmse", "r", "mean_rmse")
	var errors, baselines, correlations []float64
	better := 0
	for _, s := range seq.Pick(o.scores, o.measured) {
		errors, baselines, correlations = append(errors, s.RMSE), append(baselines, s.Baseline), append(correlations, s.R)
		if s.RMSE < s.Baseline {
			better++
		}
	}
	order := stat.Order(errors)
	for _, i := range order {
		table.Add(o.study.Genes[o.measured[i]], errors[i], correlations[i], baselines[i])
	}
	result.AddTable(table)

	rmse, baseline := rootMeanSquare(errors), rootMeanSquare(baselines)
	verdict := fmt.Sprintf("The model explains %.1f%% of the variance", 100*(1-rmse*rmse/(baseline*baseline)))
	if rmse >= baseline {
		verdict = "Over all genes the model does not beat the mean"
	}
	result.Page.Findings = append(result.Page.Findings,
		fmt.Sprintf("%s, the RMSE over %s is %.3f standard deviations; predicting the mean gives %.3f.",
			o.validation(), report.Count(len(errors), "gene"), rmse, baseline),
		fmt.Sprintf("%s; its error is the lower for %s. The best is %s (RMSE %.2f, r = %.2f).", verdict,
			report.Count(better, "gene"), o.study.Genes[o.measured[order[0]]], errors[order[0]], correlations[order[0]]))

	histogram := report.HistogramOf("Error by gene", "RMSE, in standard deviations", "Genes", seq.Clipped(errors, 2))
	histogram.Markers = []report.Marker{{Label: "Predicting the mean", At: baseline}}
	histogram.Caption = "Genes to the left of the line are predicted better than by their mean. Errors above 2 are drawn at 2."
	result.Page.Figures = append(result.Page.Figures, histogram)
}

func (o *outcome) validation() string {
	switch o.Folds {
	case 0:
		return "In this cohort"
	case o.Samples:
		return "In leave-one-out cross-validation"
	}
	return fmt.Sprintf("In %d-fold cross-validation", o.Folds)
}

// addModel adds the model file, the coefficients and their network.
func (o *outcome) addModel(result *jobs.Result) error {
	table := o.newCoefficientTable()
	result.Files = append(result.Files, jobs.Joined(table.Name, table.TSV(), o.lines))
	network := report.Network{
		Name: "coefficients.graphml", Title: "miRNAs and the genes that they predict", ScoreLabel: "Size of the coefficient",
		Caption: "A coefficient shows prediction, not regulation: negative ones are only candidate targets.",
	}
	for _, c := range o.terms.Leading {
		gene, miRNA := o.study.Genes[c.Gene], o.study.MiRNAs[c.MiRNA]
		if table.Total < report.PreviewRows {
			table.Add([]any{gene, c.Step, miRNA, c.Value, c.Known}[:len(table.Columns)]...)
		}
		network.Nodes = append(network.Nodes, report.Node{Name: miRNA, Kind: "miRNA"}, report.Node{Name: gene, Kind: "gene"})
		network.Edges = append(network.Edges, report.Edge{
			Source: miRNA, Target: gene, Score: math.Abs(c.Value), Sign: int(math.Copysign(1, c.Value)), Directed: true,
		})
	}
	table.Total = o.terms.All
	result.Page.Tables = append(result.Page.Tables, table.Preview())
	if len(network.Edges) > 0 {
		result.AddFile(network.Name, network.GraphML())
		result.Page.Networks = append(result.Page.Networks, network.Strongest())
	}
	result.Page.Findings = append(result.Page.Findings, o.describeTerms())

	header, err := storage.Encode(modelHeader{modelFormat, modelVersion, o.Model, o.Samples, o.Genes, o.study.MiRNAs})
	result.Files = append(result.Files, jobs.Joined(modelFile, header, o.model))
	return err
}

func (o *outcome) describeTerms() string {
	sentence := fmt.Sprintf("Trained on all %s, the model has %s for %s.", report.Count(o.Samples, "sample"),
		report.Count(o.terms.All, "coefficient"), report.Count(o.Genes-o.terms.Termless, "gene"))
	// Half of ridge's coefficients are negative whatever the data, so their number says nothing.
	if o.Model == stepwiseModel {
		sentence += fmt.Sprintf(" Negative ones mark %s.", report.Count(o.terms.Negative, "candidate target"))
	}
	if o.Known != "" {
		sentence += fmt.Sprintf(" It gives a negative coefficient to %s.", report.Count(o.terms.NegativeKnown, "known target"))
	}
	return sentence
}

func (o *outcome) methods() string {
	text := fmt.Sprintf("Each standardised mRNA was modelled as a linear function of %s, after Zhou, Qureshi and Sacan, ",
		report.Count(o.MiRNAs, "standardised miRNA"))
	switch {
	case o.Model == ridgeModel:
		text += "by ridge regression, with each gene's penalty chosen by leave-one-out error. "
	case o.Saved != "":
		text += "by forward selection with partial F-tests. "
	default:
		text += fmt.Sprintf("by forward selection: a miRNA entered when its partial F-test gave p < %.3g. ", o.PEnter)
	}
	if o.Saved != "" {
		text += fmt.Sprintf("The model was trained on %s and applied to another %d, each cohort standardised by itself.",
			report.Count(o.saved.Header.Samples, "sample"), o.Samples)
	} else {
		text += fmt.Sprintf("%s of %s, scaling and fitting were repeated within each training set, "+
			"and the error was compared with that of the training set's mean.", o.validation(), report.Count(o.Samples, "sample"))
	}
	if groups := o.comparison; groups.given() {
		text += fmt.Sprintf(" Samples of %s (%d) and %s (%d) were compared by Student's t-test, with Benjamini–Hochberg correction.",
			groups.Case, len(groups.Cases), groups.Control, len(groups.Controls))
	}
	if len(o.comparison.Sets) > 0 {
		text += " The most differential genes were tested for over-representation in gene sets by the hypergeometric distribution, against all genes tested."
	}
	return text
}

var citations = []string{
	"Zhou Y, Qureshi R, Sacan A. Analysis of paired miRNA-mRNA microarray expression data using a stepwise multiple linear regression model.",
}
