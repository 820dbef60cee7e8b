package loops

import (
	"cmp"
	"fmt"
	"slices"

	"mirgrid/jobs"
	"mirgrid/jobs/input"
	"mirgrid/jobs/internal/cohort"
	"mirgrid/jobs/internal/contrast"
	"mirgrid/jobs/internal/seq"
	"mirgrid/jobs/mistake"
)

// Options are the flags of `mirgrid loops`.
type Options struct {
	MRNA, MiRNA []string
	Cohort      cohort.Options
	Test        contrast.Options
	// Permutations is the number of shuffles behind each baseline.
	Permutations int

	Targets, TFGene, TFMiRNA []string
	GeneSets, PathwayEdges   []string
	// Rescue names lists of the miRNAs that their targets may add. Empty means all.
	Rescue []string
	// Agree is the number of target tables that must hold a pair.
	Agree int
	// Pathways names those whose type III loops are wanted. Empty means the deregulated ones.
	Pathways []string

	Selection
}

// Defaults returns the options of the paper.
func Defaults() Options {
	return Options{
		Cohort: cohort.Defaults(), Test: contrast.Defaults(), Permutations: 200, Agree: 1, Selection: Selection{Top: 5_000_000},
	}
}

// maxListed is the most loops that are listed, even with --top 0: one shard sorts them all.
const maxListed = 100_000_000

// Prepare reads and checks all input, and returns the job.
func Prepare(d *jobs.Draft, l *input.Loader, o Options) (jobs.Job, error) {
	if err := o.check(); err != nil {
		return nil, err
	}
	o.Top = cmp.Or(o.Top, maxListed)
	o.Cohort.MinSamples = 2 * cohort.MinGroup
	mirna, err := cohort.MiRNA(l, o.MiRNA, o.Cohort)
	if err != nil {
		return nil, err
	}
	mrna, err := cohort.MRNA(l, o.MRNA, o.Cohort)
	if err != nil {
		return nil, err
	}

	job := &Job{Groups: contrast.GroupsOf(mrna.Design), Thresholds: o.Test.Thresholds, Agree: o.Agree, Shuffles: Shuffles{o.Permutations, d.Seed}, Selection: o.Selection}
	if job.MRNA, err = contrast.New(d, l, contrast.MRNA, mrna, contrast.Model(mrna.Design), o.Test.Surrogates); err != nil {
		return nil, err
	}
	if job.MiRNA, err = contrast.New(d, l, contrast.MiRNA, mirna, contrast.Model(mirna.Design), o.Test.Surrogates); err != nil {
		return nil, err
	}
	reg, err := readRegulation(l, o, mirna.Known(), mrna.Known())
	if err != nil {
		return nil, err
	}
	job.Regulation = jobs.Attach(d, reg)
	job.Links, job.PathwayEdges = reg.size()
	job.Possible = reg.possibleLoops()
	job.Involving, err = resolve(l, o.Involving, slices.Concat(reg.MiRNAs, reg.Genes))
	return job, err
}

func (o Options) check() error {
	for _, required := range []struct {
		given bool
		flag  string
	}{
		{len(o.MiRNA) > 0, "--mirna, the miRNA matrix"},
		{len(o.MRNA) > 0, "--mrna, the mRNA matrix"},
		{o.Cohort.Samples != "", "--samples, the sample sheet"},
		{o.Cohort.Contrast != "", "--contrast, such as group:tumour:normal"},
		{len(o.Targets) > 0, "--targets, a table of miRNAs' targets such as TargetScan or miRTarBase"},
		{len(o.TFGene) > 0, "--tf-gene, a table of TFs' genes such as TRRUST"},
	} {
		if !required.given {
			return mistake.Errorf("loops needs %s", required.flag)
		}
	}
	switch {
	case o.Agree < 1 || o.Agree > len(o.Targets):
		return mistake.Errorf("--agree must be from 1 to the number of --targets tables, which is %d, not %d", len(o.Targets), o.Agree)
	case o.Permutations < 10 || o.Permutations > 10_000:
		return mistake.Errorf("--permutations must be from 10 to 10000, not %d", o.Permutations)
	case o.Top < 0 || o.Top > maxListed:
		return mistake.Errorf("--top must be a number of loops up to %d, or 0 for all, not %d", maxListed, o.Top)
	case o.Exclusive && len(o.Involving) == 0:
		return mistake.Errorf("--exclusive needs the molecules' names in --involving")
	}
	return o.Test.Check()
}

// resolve returns the measured molecules that the names of --involving stand for.
func resolve(l *input.Loader, typed, measured []string) ([]string, error) {
	if len(typed) == 0 {
		return nil, nil
	}
	places, err := l.Resolve("--involving", typed, measured)
	if err != nil {
		return nil, fmt.Errorf("%w (a loop holds only molecules that are in the matrices)", err)
	}
	return seq.Pick(measured, places), nil
}
