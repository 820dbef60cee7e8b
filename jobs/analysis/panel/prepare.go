package panel

import (
	"cmp"

	"mirgrid/jobs"
	"mirgrid/jobs/input"
	"mirgrid/jobs/internal/cohort"
	"mirgrid/jobs/internal/knowledge"
	"mirgrid/jobs/internal/seq"
	"mirgrid/jobs/internal/stat/linear"
	"mirgrid/jobs/mistake"
	"mirgrid/jobs/record"
	"mirgrid/jobs/report"
)

const (
	leastSamples  = folds
	leastPatients = 3
	mostSamples   = 50_000
	mostClasses   = 50
)

// Options are the command's arguments and flags.
type Options struct {
	// Lists are lists of miRNAs, or results of other jobs.
	Lists, MiRNA []string
	Cohort       cohort.Options
	Group        string // a column
	Survival     string // columns, as TIME[,TIME]:EVENT[=VALUE]
	// Permutations is the number of shuffles, and of random panels. With nil it follows from the samples.
	Permutations *int
}

// Defaults returns the options that the flags start from.
func Defaults() Options { return Options{Cohort: cohort.Defaults()} }

func (o Options) check() error {
	switch {
	case len(o.MiRNA) == 0 || o.Cohort.Samples == "":
		return mistake.Errorf("--mirna and --samples are needed: a matrix of miRNA expression, and a sheet that describes its samples")
	case o.Group == "" && o.Survival == "":
		return mistake.Errorf("give --group COLUMN, --survival TIME:EVENT, or both")
	case o.Permutations != nil && (*o.Permutations < 19 || *o.Permutations > 1_000_000):
		return mistake.Errorf("--permutations is %d; it must be from 19, which can give p = 0.05, to 1,000,000", *o.Permutations)
	}
	return nil
}

// Prepare reads and checks the input.
func Prepare(d *jobs.Draft, l *input.Loader, o Options) (jobs.Job, error) {
	if err := o.check(); err != nil {
		return nil, err
	}
	if o.Cohort.MinSamples = leastSamples; o.Group != "" {
		o.Cohort.Needed = []string{o.Group}
	}
	c, err := cohort.MiRNA(l, o.MiRNA, o.Cohort)
	if err != nil {
		return nil, err
	}
	if len(c.Samples) > mostSamples {
		return nil, mistake.Errorf("%d samples paired, and the limit is %d; keep fewer with --where", len(c.Samples), mostSamples)
	}
	panel, err := knowledge.Listed(l, "", o.Lists, c.Known())
	if err != nil {
		return nil, err
	}
	listed := seq.Pick(c.Features, panel)
	l.Note("the panel has "+report.Count(len(listed), "miRNA")+": "+record.Examples(listed), listed)
	job := &Job{MiRNAs: len(panel), Samples: len(c.Samples)}
	if o.Group != "" {
		if job.Diagnosis, err = newDiagnosis(d, l, c, panel, o); err != nil {
			return nil, err
		}
	}
	if o.Survival != "" {
		f, err := newFollowed(l, c, panel, o)
		if err != nil {
			return nil, err
		}
		job.Prognosis = &prognosis{jobs.Attach(d, f), len(panel), len(f.Times), len(f.Cohort.Terms), seq.Count(f.Events, true)}
	}
	return job, nil
}

func newDiagnosis(d *jobs.Draft, l *input.Loader, c *cohort.Cohort, panel []int, o Options) (*diagnosis, error) {
	cells, err := cohort.Labels(c.Sheet, o.Group)
	if err != nil {
		return nil, err
	}
	p, kept, err := newProfiles(l, c, panel, "--group "+o.Group, seq.Places(len(cells)), func(sample int) bool { return cells[sample] != "" })
	if err != nil {
		return nil, err
	}
	g := grouped{Cohort: p, Column: o.Group, Classes: seq.Distinct(seq.Pick(cells, kept))}
	g.ClassOf = seq.Locate(g.Classes, seq.Pick(cells, kept))
	if c.Patients != nil {
		patients := seq.Pick(c.Patients, kept)
		g.Patients = seq.Locate(seq.Distinct(patients), patients)
	}
	if err := g.check(); err != nil {
		return nil, err
	}
	test := &diagnosis{
		Groups: jobs.Attach(d, g), Seed: d.Seed, Permutations: *cmp.Or(o.Permutations, new(defaultPermutations(len(kept)))),
		MiRNAs: len(panel), Measured: len(c.Features), Samples: len(kept), Classes: len(g.Classes),
	}
	if len(panel) < len(c.Features) {
		test.Pool = jobs.Attach(d, c.SelectSamples(kept).Rows())
	}
	return test, nil
}

func (g grouped) check() error {
	if most := min(mostClasses, len(g.ClassOf)/2); len(g.Classes) < 2 || len(g.Classes) > most {
		return mistake.Errorf("--group %s has %s in these samples (%s); choose a column of 2 to %d groups",
			g.Column, report.Count(len(g.Classes), "value"), record.Examples(g.Classes), most)
	}
	if patients := len(seq.Distinct(g.Patients)); g.Patients != nil && patients < leastPatients {
		return mistake.Errorf("--group %s: the samples come from %s, and cross-validation needs %d; give --patient none to hold out single samples",
			g.Column, report.Count(patients, "patient"), leastPatients)
	}
	known, groups := linear.Intercept(len(g.ClassOf)).With(g.Cohort.Terms...), cohort.Covariate{Values: seq.Pick(g.Classes, g.ClassOf)}
	if len(known.With(groups.Terms()...)) == len(known) {
		return mistake.Errorf("--covariates: nothing is left of %q%s, so their effects cannot be told apart; leave a covariate out", g.Column, g.Cohort.adjustment())
	}
	return nil
}
