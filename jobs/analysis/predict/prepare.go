package predict

import (
	"cmp"
	"slices"
	"strconv"
	"strings"

	"mirgrid/jobs"
	"mirgrid/jobs/input"
	"mirgrid/jobs/internal/cohort"
	"mirgrid/jobs/internal/knowledge"
	"mirgrid/jobs/internal/seq"
	"mirgrid/jobs/mistake"
	"mirgrid/jobs/report"
)

const (
	defaultFolds  = 10
	leastSamples  = 6
	leastPatients = 3
	// mostMiRNAs keeps their correlations within 1.2 GB.
	mostMiRNAs = 10_000
)

// Options are the command's flags. Start from Defaults.
type Options struct {
	MiRNA, MRNA []string // paths
	Cohort      cohort.Options
	// From is the result folder of an earlier run, or the model file in it.
	From string

	Model  string
	Folds  string   // a number, or "loo"; "" is 10, or every patient if there are fewer
	PEnter *float64 // nil is 0.05 divided by the number of miRNAs
	// Top is how many of a gene's ridge coefficients the table lists; 0 is all.
	Top int

	Targets, GeneSets      []string // paths
	TopGenes, Permutations int

	// These say that a flag was given, so that one that can do nothing is refused.
	TopGiven, PermutationsGiven bool
}

// Defaults returns the options that the flags start from.
func Defaults() Options {
	return Options{Cohort: cohort.Defaults(), Model: ridgeModel, Top: 10, TopGenes: 200, Permutations: 99}
}

// Prepare reads and checks the input.
func Prepare(d *jobs.Draft, l *input.Loader, o Options) (jobs.Job, error) {
	if err := o.check(); err != nil {
		return nil, err
	}
	miRNA, mRNA, err := readMatrices(l, o)
	if err != nil {
		return nil, err
	}
	job := &Job{Seed: d.Seed, Covariates: miRNA.CovariateNames()}
	var s study
	if o.From != "" {
		s, err = job.prepareApplication(d, l, o.From, miRNA, mRNA)
	} else {
		s, err = job.prepareTraining(d, l, o, miRNA, mRNA)
	}
	if err != nil {
		return nil, err
	}
	job.Study, job.Genes, job.MiRNAs, job.Samples = jobs.Attach(d, s), len(s.Genes), len(s.MiRNAs), len(s.Samples)
	if o.Cohort.Contrast != "" && job.Genes > 0 {
		job.Comparison, err = newComparison(d, l, o, s, miRNA, mRNA)
	}
	return job, err
}

func (o Options) check() error {
	for _, rule := range []struct {
		broken  bool
		message string
	}{
		{len(o.MiRNA) == 0, "--mirna is needed: a matrix of miRNA expression"},
		{o.From == "" && len(o.MRNA) == 0, "give --mrna to train a model, or --from to apply a saved one"},
		{o.From != "" && (o.Model != Defaults().Model || o.Folds != "" || o.PEnter != nil || len(o.Targets) > 0),
			"--model, --folds, --p-enter and --targets are for training; leave them out with --from"},
		{!slices.Contains([]string{stepwiseModel, ridgeModel}, o.Model), "--model is " + strconv.Quote(o.Model) + "; it must be stepwise or ridge"},
		{o.PEnter != nil && o.Model == ridgeModel, "--p-enter is for --model stepwise; ridge keeps every miRNA"},
		{o.PEnter != nil && !(*o.PEnter > 0 && *o.PEnter < 1), "--p-enter must be above 0 and below 1; leave it out for 0.05 divided by the number of miRNAs"},
		{o.Top < 0, "--top must be 1 or more, or 0 for all"},
		{o.TopGiven && o.From != "", "--top is for training, which lists the coefficients; leave it out with --from"},
		{o.TopGiven && o.Top > 0 && o.Model == stepwiseModel, "--top is for --model ridge; stepwise lists every miRNA that enters, and a lower --p-enter lets fewer in"},
		{o.PermutationsGiven && o.Cohort.Contrast == "", "--permutations shuffles two groups: add --samples and --contrast, or leave it out"},
		{o.PermutationsGiven && len(o.MRNA)+len(o.GeneSets) == 0, "--permutations judges the agreement with --mrna, or the --gene-sets; give one of them, or leave it out"},
		{o.Permutations < 19 || o.Permutations > 1_000_000, "--permutations must be from 19, which can give p = 0.05, to 1,000,000"},
		{o.Cohort.Contrast == "" && (len(o.GeneSets) > 0 || o.TopGenes != Defaults().TopGenes), "--gene-sets and --top-genes need two groups: add --samples and --contrast"},
		{o.TopGenes < 1, "--top-genes must be 1 or more"},
	} {
		if rule.broken {
			return mistake.Errorf("%s", rule.message)
		}
	}
	return nil
}

// readMatrices returns them paired, or no mRNA where none is given.
func readMatrices(l *input.Loader, o Options) (miRNA, mRNA *cohort.Cohort, err error) {
	o.Cohort.MinSamples, o.Cohort.KeepOthers = leastSamples, true
	if len(o.MRNA) > 0 {
		return cohort.Paired(l, o.MiRNA, o.MRNA, o.Cohort)
	}
	miRNA, err = cohort.MiRNA(l, o.MiRNA, o.Cohort)
	return miRNA, nil, err
}

func (j *Job) prepareTraining(d *jobs.Draft, l *input.Loader, o Options, miRNA, mRNA *cohort.Cohort) (s study, err error) {
	if len(miRNA.Features) > mostMiRNAs {
		return s, mistake.Errorf("--mirna has %d features, and the limit is %d; keep the miRNAs that are expressed", len(miRNA.Features), mostMiRNAs)
	}
	if j.Folds, err = parseFolds(o.Folds, miRNA); err != nil {
		return s, err
	}
	j.Model, j.Top, j.PEnter = o.Model, o.Top, *cmp.Or(o.PEnter, new(0.05/float64(len(miRNA.Features))))
	s = newStudy(miRNA)
	s.MiRNAs, s.Genes, s.Row = miRNA.Features, mRNA.Features, seq.Convert[int32](seq.Places(len(mRNA.Features)))
	s.MiRNA, s.MRNA = s.packed(miRNA.Rows()...), s.packed(mRNA.Rows()...)
	var known []knowledge.Edges
	if len(o.Targets) > 0 {
		if known, err = knowledge.Targets.Edges(l, o.Targets, miRNA.Known(), mRNA.Known()); err != nil {
			return s, err
		}
		j.Known = jobs.Attach(d, known)
	}
	j.Pairs = countAllPairs(known, len(s.MiRNAs), len(s.Genes))
	return s, nil
}

func parseFolds(text string, c *cohort.Cohort) (int, error) {
	most, unit := len(c.Samples), "sample"
	if c.Patients != nil {
		most, unit = len(seq.Distinct(c.Patients)), "patient"
	}
	switch {
	case most < leastPatients:
		return 0, mistake.Errorf("the samples come from %s, and cross-validation needs %d; give --patient none to hold out single samples", report.Count(most, unit), leastPatients)
	case text == "":
		return min(defaultFolds, most), nil
	case strings.EqualFold(text, "loo"):
		return most, nil
	}
	folds, err := strconv.Atoi(text)
	if err != nil || folds < 2 || folds > most {
		return 0, mistake.Errorf("--folds is %q; it must be loo, or a number from 2 to the %s", text, report.Count(most, unit))
	}
	return folds, nil
}
