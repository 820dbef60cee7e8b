package predict

import (
	"cmp"
	"slices"
	"strconv"

	"mirgrid/jobs"
	"mirgrid/jobs/input"
	"mirgrid/jobs/internal/cohort"
	"mirgrid/jobs/internal/seq"
	"mirgrid/jobs/mistake"
)

const (
	defaultTopGenes = 200
	defaultFolds    = 10
	leastSamples    = 6
	// mostMiRNAs keeps their correlations within 1.2 GB.
	mostMiRNAs = 10_000
)

// Options are the command's flags. The zero value of each means its default.
type Options struct {
	MiRNA, MRNA []string // paths
	Matrix      input.MatrixOptions
	// From is the result folder of an earlier run, or the model file in it.
	From string

	Model  string
	Folds  string // a number, or "loo"
	PEnter *float64

	Targets, GeneSets []string // paths
	Samples, Contrast string
	TopGenes          *int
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
	job := &Job{Seed: d.Seed, TopGenes: *cmp.Or(o.TopGenes, new(defaultTopGenes))}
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
	if o.Samples != "" {
		groups, err := readComparison(l, o, s)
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
		{o.From != "" && (o.Model != "" || o.Folds != "" || o.PEnter != nil || len(o.Targets) > 0),
			"--model, --folds, --p-enter and --targets are for training; leave them out with --from"},
		{!slices.Contains([]string{"", stepwiseModel, ridgeModel}, o.Model), "--model is " + strconv.Quote(o.Model) + "; it must be stepwise or ridge"},
		{o.PEnter != nil && o.Model == ridgeModel, "--p-enter is for --model stepwise; ridge keeps every miRNA"},
		{o.PEnter != nil && !(*o.PEnter > 0 && *o.PEnter < 1), "--p-enter must be above 0 and below 1; leave it out for 0.05 divided by the number of miRNAs"},
		{(o.Samples == "") != (o.Contrast == ""), "--samples and --contrast go together, as in --samples sheet.tsv --contrast er_status:positive:negative"},
		{o.Samples == "" && (len(o.GeneSets) > 0 || o.TopGenes != nil), "--gene-sets and --top-genes need two groups: add --samples and --contrast"},
		{o.TopGenes != nil && *o.TopGenes < 1, "--top-genes must be 1 or more"},
	} {
		if rule.broken {
			return mistake.Errorf("%s", rule.message)
		}
	}
	return nil
}

// readMatrices returns them paired, or no mRNA where none is given.
func readMatrices(l *input.Loader, o Options) (miRNA, mRNA *input.Matrix, err error) {
	o.Matrix.MinSamples = leastSamples
	if len(o.MRNA) > 0 {
		return cohort.Paired(l, o.MiRNA, o.MRNA, o.Matrix)
	}
	miRNA, err = cohort.MiRNA(l, o.MiRNA, o.Matrix)
	return miRNA, nil, err
}

func (j *Job) prepareTraining(d *jobs.Draft, l *input.Loader, o Options, miRNA, mRNA *input.Matrix) (s study, err error) {
	if len(miRNA.Features) > mostMiRNAs {
		return s, mistake.Errorf("--mirna has %d features, and the limit is %d; keep the miRNAs that are expressed", len(miRNA.Features), mostMiRNAs)
	}
	if j.Folds, err = parseFolds(o.Folds, len(miRNA.Samples)); err != nil {
		return s, err
	}
	if j.Model = cmp.Or(o.Model, stepwiseModel); j.Model == stepwiseModel {
		j.PEnter = *cmp.Or(o.PEnter, new(0.05/float64(len(miRNA.Features))))
	}
	s = study{miRNA.Samples, miRNA.Features, mRNA.Features, packed(miRNA.Rows()...), packed(mRNA.Rows()...), make([]int32, len(mRNA.Features))}
	for gene := range s.Row {
		s.Row[gene] = int32(gene)
	}
	if len(o.Targets) > 0 {
		known, err := readKnown(l, o.Targets, s)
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

// readKnown lists, for each gene, the miRNAs that the tables say target it, in rising order.
func readKnown(l *input.Loader, paths []string, s study) ([][]int32, error) {
	links, err := input.ReadTargets(l, paths)
	if err != nil {
		return nil, err
	}
	sources, err := l.Match("--mirna", s.MiRNAs, "--targets", links.Sources)
	if err != nil {
		return nil, err
	}
	genes, err := l.Match("--targets", links.Targets, "--mrna", s.Genes)
	if err != nil {
		return nil, err
	}
	known := make([][]int32, len(s.Genes))
	for miRNA, matches := range sources {
		for _, source := range matches {
			for _, link := range links.From(source) {
				for _, gene := range genes[link.Target] {
					known[gene] = append(known[gene], int32(miRNA))
				}
			}
		}
	}
	return known, nil
}

func readComparison(l *input.Loader, o Options, s study) (c comparison, err error) {
	contrast, err := input.ParseContrast(o.Contrast)
	if err != nil {
		return c, err
	}
	sheet, err := input.ReadSheet(l, o.Samples)
	if err != nil {
		return c, err
	}
	listed, sheet, err := input.PairSheet(l, "the matrix", &input.Matrix{Samples: s.Samples}, sheet)
	if err != nil {
		return c, err
	}
	var groups [2][]int
	for i, value := range []string{contrast.Case, contrast.Control} {
		if groups[i], err = contrast.Group(sheet, value); err != nil {
			return c, err
		}
		for k, row := range groups[i] {
			groups[i][k], _ = slices.BinarySearch(s.Samples, listed.Samples[row])
		}
	}
	c = comparison{Case: contrast.Case, Control: contrast.Control, Cases: groups[0], Controls: groups[1]}
	l.Notef("comparing %d %s with %d %s samples", len(c.Cases), c.Case, len(c.Controls), c.Control)
	if len(o.GeneSets) == 0 || len(s.Genes) == 0 {
		return c, nil
	}
	sets, err := input.ReadGeneSets(l, o.GeneSets...)
	if err != nil {
		return c, err
	}
	members, err := l.MatchSets("--gene-sets", sets, "the predicted genes", seq.Pick(s.Genes, s.compared()))
	for i, genes := range members {
		if len(genes) > 0 {
			c.SetNames, c.Sets = append(c.SetNames, sets[i].Name), append(c.Sets, genes)
		}
	}
	return c, err
}
