package predict

import (
	"context"
	"fmt"
	"math"

	"github.com/dustin/go-humanize/english"
	"gonum.org/v1/gonum/floats"

	"mirgrid/jobs"
	"mirgrid/jobs/internal/seq"
	"mirgrid/jobs/internal/stat"
	"mirgrid/jobs/report"
	"mirgrid/storage"
)

// outcome is a finished job, as the last stage sees it.
type outcome struct {
	*stages
	study    study
	saved    savedModel
	groups   *differential // nil without a comparison
	scores   []score
	gains    []float64 // by sample
	measured []int     // the genes with real values
	terms    coefficientSummary
}

func (s *stages) result(ctx context.Context, r *jobs.Reader, _ int) (result jobs.Result, err error) {
	o, err := s.gather(ctx, r)
	if err != nil {
		return result, err
	}
	result.Page = report.Page{Title: "mRNA predicted from miRNA", Methods: o.methods(), Citations: []string{paper}}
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
	if o.groups != nil {
		o.groups.addTo(&result)
	}
	if s.Saved != "" {
		result.Page.Figures[0].Lead = true
		return result, nil
	}
	baselines, err := o.readBaselines(ctx, r)
	if err != nil {
		return result, err
	}
	o.addBaselines(&result, baselines)
	err = o.addModel(&result)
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
	if s.Comparison != nil {
		if o.groups, err = s.readDifferential(ctx, r, o.study); err != nil {
			return nil, err
		}
	}
	bands, err := s.scores.ReadAll(ctx, r)
	if err != nil {
		return nil, err
	}
	o.measured, o.gains = o.study.measured(), make([]float64, s.Samples)
	for _, band := range bands {
		o.scores = append(o.scores, band.Genes...)
		floats.Add(o.gains, band.Gains)
	}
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

// overallErrors returns the RMSE over all measured genes, of the model and of the mean.
func (o *outcome) overallErrors() (model, mean float64) {
	for _, s := range seq.Pick(o.scores, o.measured) {
		model, mean = model+s.RMSE*s.RMSE, mean+s.Baseline*s.Baseline
	}
	return math.Sqrt(model / float64(len(o.measured))), math.Sqrt(mean / float64(len(o.measured)))
}

func (o *outcome) addAccuracy(result *jobs.Result) {
	table := report.NewTable("accuracy.tsv",
		"Each gene's error in standard deviations, best first, with the error of predicting the mean and the correlation of predicted and real values.",
		"gene", "rmse", "r", "mean_rmse").Explain("rmse", "The root mean squared error, in the gene's standard deviations. 1 is no skill.",
		"r", "Pearson's correlation of predicted and real values.", "mean_rmse", "The error of predicting the training samples' mean.")
	var errors, correlations []float64
	better := 0
	for _, s := range seq.Pick(o.scores, o.measured) {
		errors, correlations = append(errors, s.RMSE), append(correlations, s.R)
		if s.RMSE < s.Baseline {
			better++
		}
	}
	order := stat.Order(errors)
	for _, i := range order {
		table.Add(o.study.Genes[o.measured[i]], errors[i], correlations[i], o.scores[o.measured[i]].Baseline)
	}
	result.AddTable(table)

	rmse, baseline := o.overallErrors()
	p := gainP(o.gains, o.study.Patients)
	verdict := fmt.Sprintf("Over all genes the model does not beat the mean by more than chance (p = %.2g)", p)
	if p <= stat.Significant {
		verdict = fmt.Sprintf("The model explains %.1f%% of the variance (p = %.2g)", explainedPercent(rmse, baseline), max(p, 1e-300))
	}
	result.Page.Methods += " The model's squared errors, summed over the genes, were compared with the mean's by a one-sided paired t-test over the patients."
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
	if o.study.Patients != nil {
		return fmt.Sprintf("In %d-fold cross-validation by patient", o.Folds)
	}
	return fmt.Sprintf("In %d-fold cross-validation", o.Folds)
}

// addModel adds the model file, the coefficients and their network.
func (o *outcome) addModel(result *jobs.Result) error {
	table := o.newCoefficientTable()
	result.AddJoinedTable(table, o.terms.Listed, o.lines)
	network := report.Network{
		Name: "coefficients.graphml", Title: "miRNAs and the genes that they predict", ScoreLabel: "Size of the coefficient",
		Caption: "A coefficient shows prediction, not regulation: negative ones are only candidate targets.",
		Rows:    &report.EdgeRows{Table: table.Name, Source: "mirna", Target: "gene", Score: "coefficient", Sign: "coefficient", Directed: true},
	}
	for _, miRNA := range o.study.MiRNAs {
		network.Nodes = append(network.Nodes, report.Node{Name: miRNA, Kind: "miRNA"})
	}
	for _, c := range o.terms.Leading {
		if c.Step == 1 {
			network.Nodes = append(network.Nodes, report.Node{Name: o.study.Genes[c.Gene], Kind: "gene"})
		}
		network.Edges = append(network.Edges, report.Edge{
			Source: o.study.MiRNAs[c.MiRNA], Target: o.study.Genes[c.Gene], Score: math.Abs(c.Value), Sign: int(math.Copysign(1, c.Value)), Directed: true,
		})
	}
	if len(network.Edges) > 0 {
		result.AddNetwork(&network)
	}
	result.Page.Findings = append(result.Page.Findings, o.describeTerms())

	header, err := storage.Encode(modelHeader{modelFormat, modelVersion, o.Model, o.Samples, o.Genes, o.study.MiRNAs})
	result.Files = append(result.Files, jobs.Joined(modelFile, header, o.model))
	return err
}

func (o *outcome) describeTerms() string {
	trained, genes := "Trained on all "+report.Count(o.Samples, "sample"), report.Count(o.Genes-o.terms.Termless, "gene")
	if o.Model == ridgeModel {
		return fmt.Sprintf("%s, the saved model weighs all %s for each of %s; coefficients.tsv lists the %d largest for each.",
			trained, report.Count(o.MiRNAs, "miRNA"), genes, o.listed(o.MiRNAs))
	}
	return fmt.Sprintf("%s, the saved model has %s for %s, of which %s are negative.",
		trained, report.Count(o.terms.Listed, "coefficient"), genes, report.Comma(o.terms.Negative.All))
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
	if o.Covariates != nil {
		text += fmt.Sprintf("Both matrices were first adjusted for %s by linear regression, within each training set. ", english.WordSeries(o.Covariates, "and"))
	}
	if o.Saved != "" {
		text += fmt.Sprintf("The model was trained on %s and applied to another %d, each cohort standardised by itself.",
			report.Count(o.saved.Header.Samples, "sample"), o.Samples)
	} else {
		text += fmt.Sprintf("%s of %s, scaling and fitting were repeated within each training set, "+
			"and the error was compared with that of the training set's mean.", o.validation(), report.Count(o.Samples, "sample"))
	}
	return text
}

const paper = "Zhou Y, Qureshi R, Sacan A. Analysis of paired miRNA-mRNA microarray expression data using a stepwise multiple linear regression model."
