package modules

import (
	"cmp"
	"fmt"
	"slices"

	"mirgrid/jobs"
	"mirgrid/jobs/input"
	"mirgrid/jobs/internal/cohort"
	"mirgrid/jobs/internal/knowledge"
	"mirgrid/jobs/internal/seq"
	"mirgrid/jobs/internal/stat"
	"mirgrid/jobs/mistake"
	"mirgrid/jobs/report"
)

const (
	// With fewer samples, a level holds one or two, and the vote means nothing.
	minSamples = 10
	// minPatients gives each half two.
	minPatients = 4
	// maxSamples is what a tally's 16 bits can count.
	maxSamples = 65_535
	maxSize    = 1000
)

// Options are the flags of the command.
type Options struct {
	MiRNA, MRNA   []string // paths of the matrices
	Cohort        cohort.Options
	Method        string
	Size          int
	PPI, GeneSets []string // paths, for the tests
	// Compare sets the other methods beside the chosen one. With nil, it does so if there are tests to compare them by.
	Compare *bool
}

// Defaults returns the paper's settings.
func Defaults() Options { return Options{Cohort: cohort.Defaults(), Method: mimrms, Size: 50} }

func (o Options) check() error {
	switch {
	case len(o.MiRNA) == 0 || len(o.MRNA) == 0:
		return mistake.Errorf("--mirna and --mrna are both needed: the two expression matrices of the same samples")
	case !slices.Contains(methods, o.Method):
		return mistake.Errorf("--method %q: choose %s, %s or %s", o.Method, mimrms, mrmr, linear)
	case o.Size < 1 || o.Size > maxSize:
		return mistake.Errorf("--size %d: give from 1 to %d genes; the usual is 50", o.Size, maxSize)
	}
	return nil
}

// Prepare reads and pairs the matrices, and reads what the modules are tested against.
func Prepare(d *jobs.Draft, l *input.Loader, o Options) (jobs.Job, error) {
	if err := o.check(); err != nil {
		return nil, err
	}
	o.Cohort.MinSamples = minSamples
	mirna, mrna, err := cohort.Paired(l, o.MiRNA, o.MRNA, o.Cohort)
	if err != nil {
		return nil, err
	}
	if len(mrna.Samples) > maxSamples {
		return nil, mistake.Errorf("%d paired samples are over the limit of %d for modules; give fewer", len(mrna.Samples), maxSamples)
	}
	if patients := len(seq.Distinct(mrna.Patients)); mrna.Patients != nil && patients < minPatients {
		return nil, mistake.Errorf("the samples come from %s, and %d are needed to hold half of them out; give --patient none to take each sample as its own",
			report.Count(patients, "patient"), minPatients)
	}
	mirna.Adjust()
	mrna.Adjust()
	mirnas, err := withLevels(l, &mirna.Matrix)
	if err != nil {
		return nil, err
	}
	genes := profiles{Names: mrna.Features, Patients: mrna.Patients}
	for _, row := range mrna.Rows() {
		genes.Rows = append(genes.Rows, row)
	}
	if o.Size > len(genes.Names) {
		o.Size = len(genes.Names)
		l.Notef("--size: the mRNA matrix has only %s, so all are ranked", report.Count(o.Size, "gene"))
	}
	j := &job{Search: search{
		Method: o.Method, Size: o.Size, MiRNAs: jobs.Attach(d, mirnas), Genes: jobs.Attach(d, genes),
		MiRNACount: len(mirnas.Names), GeneCount: len(genes.Names), Samples: len(mrna.Samples),
	}}
	j.Halves = jobs.Attach(d, halves{mrna.Folds(2, stat.Stream(d.Seed, "modules halves"), make([]int, len(mrna.Samples))), mrna.Terms()})
	j.Compare = *cmp.Or(o.Compare, new(len(o.PPI)+len(o.GeneSets) > 0))
	j.Covariates = mrna.CovariateNames()
	if len(o.PPI) > 0 {
		partners, err := knowledge.Interactions(l, o.PPI, mrna.Known())
		if err != nil {
			return nil, err
		}
		j.PPI = jobs.Attach(d, interactome{partners, knowledge.Count(partners) / 2})
	}
	if len(o.GeneSets) > 0 {
		sets, err := knowledge.GeneSets(l, o.GeneSets, mrna.Known())
		if err != nil {
			return nil, err
		}
		j.Sets, j.SetCount = jobs.Attach(d, sets), len(sets.Names)
	}
	return j, nil
}

// withLevels drops the miRNAs that have the same level in every sample, about
// which no gene can tell anything.
func withLevels(l *input.Loader, m *input.Matrix) (kept profiles, err error) {
	var flat []string
	for i, row := range m.Rows() {
		if majorityShare(discretise(row)) == 1 {
			flat = append(flat, m.Features[i])
		} else {
			kept.Names, kept.Rows = append(kept.Names, m.Features[i]), append(kept.Rows, row)
		}
	}
	if len(kept.Names) == 0 {
		return kept, mistake.Errorf("--mirna: no miRNA has a value beyond its mean ± sd, so there are no levels to tell apart")
	}
	if flat != nil {
		l.Note(fmt.Sprintf("--mirna: dropped %s with no value beyond its mean ± sd", report.Count(len(flat), "miRNA")), flat)
	}
	return kept, nil
}
