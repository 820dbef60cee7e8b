package predict

import (
	"cmp"
	"slices"
	"strconv"

	"mirgrid/jobs"
	"mirgrid/jobs/input"
	"mirgrid/jobs/internal/cohort"
	"mirgrid/jobs/internal/knowledge"
	"mirgrid/jobs/internal/seq"
	"mirgrid/jobs/mistake"
)

const (
	defaultFolds = 10
	leastSamples = 6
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
	Folds  string   // a number, or "loo"; "" is 10, or every sample if there are fewer
	PEnter *float64 // nil is 0.05 divided by the number of miRNAs

	Targets, GeneSets []string // paths
	TopGenes          int
}

// Defaults returns the options that the flags start from.
func Defaults() Options {
	return Options{Cohort: cohort.Defaults(), Model: stepwiseModel, TopGenes: 200}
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
	job := &Job{Seed: d.Seed, TopGenes: o.TopGenes}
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
	if o.Cohort.Samples != "" {
		groups, err := readComparison(l, o, miRNA.Design, s)
		if err != nil {
			return nil, err
		}
		job.Comparison = jobs.Attach(d, groups)
	}
	return job, nil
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
		{(o.Cohort.Samples == "") != (o.Cohort.Contrast == ""), "--samples and --contrast go together, as in --samples sheet.tsv --contrast er_status:positive:negative"},
		{o.Cohort.Samples == "" && (len(o.GeneSets) > 0 || o.TopGenes != Defaults().TopGenes), "--gene-sets and --top-genes need two groups: add --samples and --contrast"},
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
	if j.Folds, err = parseFolds(o.Folds, len(miRNA.Samples)); err != nil {
		return s, err
	}
	if j.Model = o.Model; j.Model == stepwiseModel {
		j.PEnter = *cmp.Or(o.PEnter, new(0.05/float64(len(miRNA.Features))))
	}
	s = study{miRNA.Samples, miRNA.Features, mRNA.Features, packed(miRNA.Rows()...), packed(mRNA.Rows()...), make([]int32, len(mRNA.Features))}
	for gene := range s.Row {
		s.Row[gene] = int32(gene)
	}
	if len(o.Targets) > 0 {
		known, err := knowledge.Targets.Edges(l, o.Targets, miRNA.Known(), mRNA.Known())
		if err != nil {
			return s, err
		}
		j.Known = jobs.Attach(d, known)
	}
	return s, nil
}

func parseFolds(text string, samples int) (int, error) {
	switch text {
	case "":
		return min(defaultFolds, samples), nil
	case "loo", "LOO":
		return samples, nil
	}
	folds, err := strconv.Atoi(text)
	if err != nil || folds < 2 || folds > samples {
		return 0, mistake.Errorf("--folds is %q; it must be loo, or a number from 2 to the %d samples", text, samples)
	}
	return folds, nil
}

func readComparison(l *input.Loader, o Options, design cohort.Design, s study) (c comparison, err error) {
	members := func(group float64) []int {
		return seq.Where(len(design.Group), func(i int) bool { return design.Group[i] == group })
	}
	c = comparison{Case: design.Contrast.Case, Control: design.Contrast.Control, Cases: members(cohort.Case), Controls: members(cohort.Control)}
	if len(s.Genes) > 0 {
		var sets knowledge.Sets
		sets, err = knowledge.GeneSets(l, o.GeneSets, knowledge.Features{In: "the predicted genes", Names: seq.Pick(s.Genes, s.compared())})
		c.SetNames, c.Sets = sets.Names, sets.Members
	}
	return c, err
}
