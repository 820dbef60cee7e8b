package differential

import (
	"slices"
	"strings"

	"mirgrid/jobs"
	"mirgrid/jobs/input"
	"mirgrid/jobs/internal/cohort"
	"mirgrid/jobs/internal/contrast"
	"mirgrid/jobs/internal/stat/linear"
	"mirgrid/jobs/mistake"
)

// TestOptions lets the commands share the flags of the test.
type TestOptions = contrast.Options

// Options are the flags of `mirgrid differential`.
type Options struct {
	MiRNA, MRNA []string
	Cohort      cohort.Options
	Test        TestOptions
	GeneSets    []string
	// Along is a column of numbers. With it, the groups' slopes are compared in place of their means.
	Along string
}

// Defaults returns the options that the flags start from.
func Defaults() Options { return Options{Cohort: cohort.Defaults(), Test: contrast.Defaults()} }

// Prepare reads and checks all input, and returns the job.
func Prepare(d *jobs.Draft, l *input.Loader, o Options) (jobs.Job, error) {
	switch {
	case len(o.MiRNA)+len(o.MRNA) == 0:
		return nil, mistake.Errorf("differential needs a matrix: --mrna, --mirna or both")
	case o.Cohort.Contrast == "":
		return nil, mistake.Errorf("differential needs --contrast, such as group:tumour:normal, and --samples, the sheet that has that column")
	}
	if err := o.Test.Check(); err != nil {
		return nil, err
	}
	o.Cohort.MinSamples = 2 * cohort.MinGroup
	if o.Along != "" {
		// As a covariate, the column is checked and its samples without a value are left out.
		o.Cohort.Covariates = slices.Concat([]string{o.Along + ":number"}, slices.DeleteFunc(slices.Clone(o.Cohort.Covariates), func(column string) bool {
			return strings.EqualFold(column, "none") || strings.EqualFold(column, o.Along)
		}))
		o.Cohort.KeepRepeats = true
	}

	job := &Job{Along: o.Along, Thresholds: o.Test.Thresholds}
	if len(o.MiRNA) > 0 {
		mirna, err := cohort.MiRNA(l, o.MiRNA, o.Cohort)
		if err != nil {
			return nil, err
		}
		if err := job.add(d, l, contrast.MiRNA, mirna, o); err != nil {
			return nil, err
		}
	}
	if len(o.MRNA) == 0 {
		if len(o.GeneSets) > 0 {
			l.Notef("--gene-sets: tested no pathway, since that takes --mrna")
		}
		return job, nil
	}
	mrna, err := cohort.MRNA(l, o.MRNA, o.Cohort)
	if err != nil {
		return nil, err
	}
	pathways, err := contrast.ReadPathways(l, o.GeneSets, nil, mrna.Known())
	if err != nil {
		return nil, err
	}
	if len(o.GeneSets) > 0 {
		job.Pathways = jobs.Attach(d, pathways)
	}
	for _, p := range pathways {
		job.Members += len(p.Genes)
	}
	return job, job.add(d, l, contrast.MRNA, mrna, o)
}

// add attaches a matrix with its model.
func (j *Job) add(d *jobs.Draft, l *input.Loader, kind string, c *cohort.Cohort, o Options) (err error) {
	j.Groups = contrast.GroupsOf(c.Design)
	model, about := contrast.Model(c.Design), samples{Group: c.Group, Tracks: tracks(c)}
	if c.Blocked {
		about.Patients = c.Patients
	}
	var slopes []linear.Design
	if o.Along != "" {
		about.Along = c.Covariates[0].Numbers
		if model, slopes, err = slopeModels(c); err != nil {
			return err
		}
	}
	m := Matrix{About: jobs.Attach(d, about)}
	m.Comparison, err = contrast.New(d, l, kind, c, model, o.Test.Surrogates, slopes...)
	j.Matrices = append(j.Matrices, m)
	return err
}
