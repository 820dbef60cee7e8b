package targets

import (
	"slices"
	"strings"

	"mirgrid/jobs"
	"mirgrid/jobs/input"
	"mirgrid/jobs/internal/cohort"
	"mirgrid/jobs/internal/contrast"
	"mirgrid/jobs/internal/knowledge"
	"mirgrid/jobs/internal/seq"
	"mirgrid/jobs/internal/stat/measure"
	"mirgrid/jobs/internal/stat/sites"
	"mirgrid/jobs/mistake"
	"mirgrid/jobs/report"
)

// leastSamples must be left to correlate, once the covariates have taken theirs.
const leastSamples = 5

// Options are the command's flags.
type Options struct {
	MiRNA, MRNA, Targets, GeneSets []string // paths
	Cohort                         cohort.Options
}

// Defaults returns the options of a command line with no flags.
func Defaults() Options { return Options{Cohort: cohort.Defaults()} }

// Prepare reads and checks the input.
func Prepare(d *jobs.Draft, l *input.Loader, o Options) (jobs.Job, error) {
	switch {
	case len(o.MiRNA) == 0 || len(o.MRNA) == 0:
		return nil, mistake.Errorf("--mirna and --mrna are needed: the expression of miRNAs and of genes in the same samples. For genes alone, use enrich")
	case len(o.Targets) == 0:
		return nil, mistake.Errorf("--targets is needed: a table of miRNAs and their target genes, such as TargetScan's or miRTarBase's")
	}
	o.Cohort.AdjustPooled, o.Cohort.MinSamples = true, leastSamples
	mirna, mrna, err := cohort.Paired(l, o.MiRNA, o.MRNA, o.Cohort)
	if err != nil {
		return nil, err
	}
	job := &Job{Size: size{MiRNAs: len(mirna.Features), Genes: len(mrna.Features), Samples: len(mrna.Samples)}}
	pooled := len(o.Cohort.Covariates) == 1 && strings.EqualFold(o.Cohort.Covariates[0], "none")
	if err := job.attachStudy(d, mirna, mrna, pooled); err != nil {
		return nil, err
	}
	if err := job.attachKnowledge(d, l, o, mirna, mrna); err != nil {
		return nil, err
	}
	if mrna.Group != nil {
		c := &comparisons{Groups: contrast.GroupsOf(mrna.Design)}
		if c.MiRNA, err = contrast.New(d, l, contrast.MiRNA, mirna, contrast.Model(mirna.Design), contrast.Auto); err != nil {
			return nil, err
		}
		c.MRNA, err = contrast.New(d, l, contrast.MRNA, mrna, contrast.Model(mrna.Design), contrast.Auto)
		job.Changes = c
	}
	return job, err
}

// attachStudy makes the contrast's groups a covariate of the correlations, unless they are to be
// pooled. Its patients are no covariate, since the differences between them are what correlates.
func (j *Job) attachStudy(d *jobs.Draft, mirna, mrna *cohort.Cohort, pooled bool) error {
	s := study{
		MiRNAs: matrix{mirna.Features, mirna.Measured()}, Genes: matrix{mrna.Features, mrna.Measured()},
		Labels: make([]string, len(mrna.Samples)),
	}
	adjusted := *mrna
	adjusted.Blocked, adjusted.Group = false, nil
	if i := slices.IndexFunc(mrna.Covariates, func(v cohort.Covariate) bool { return v.Numbers == nil }); i >= 0 {
		s.Labels = mrna.Covariates[i].Values
	}
	if mrna.Group != nil {
		s.Groups, s.Labels = [][]int{mrna.Members(cohort.Case), mrna.Members(cohort.Control)}, slices.Repeat([]string{mrna.Contrast.Control}, len(mrna.Samples))
		for _, sample := range s.Groups[0] {
			s.Labels[sample] = mrna.Contrast.Case
		}
		if !pooled {
			adjusted.Covariates = append([]cohort.Covariate{{Column: mrna.Contrast.Column, Values: s.Labels}}, mrna.Covariates...)
		}
	}
	j.AdjustedFor = adjusted.CovariateNames()
	s.Design = adjusted.RankDesign()
	if test := measure.NewRanker(s.Design).Test; test.Samples-test.Lost < leastSamples {
		return mistake.Errorf("the covariates leave %d of the %d samples to correlate, and at least %d are needed; give fewer, or --covariates none",
			test.Samples-test.Lost, test.Samples, leastSamples)
	}
	j.Study = jobs.Attach(d, s)
	return nil
}

func (j *Job) attachKnowledge(d *jobs.Draft, l *input.Loader, o Options, mirna, mrna *cohort.Cohort) error {
	tables, err := knowledge.Targets.Read(l, o.Targets)
	if err != nil {
		return err
	}
	var c candidates
	if c.Own, err = tables.Match(l, mirna.Known(), mrna.Known()); err != nil {
		return err
	}
	if j.Size.Pairs = knowledge.Count(c.Own); j.Size.Pairs == 0 {
		return mistake.Errorf("--targets: none of its pairs has both its miRNA in %s and its gene in %s; give a fuller table", mirna.Name, mrna.Name)
	}
	unlogged := *l // the log has these names already
	families, err := tables.Families(&unlogged, mrna.Known())
	if err != nil {
		return err
	}
	knowledge.NoteFew(l, families)
	c.Families = knowledge.TargetsOf(families)
	j.Candidates, j.Size.Families, j.Size.FamilyPairs = jobs.Attach(d, c), len(families), knowledge.Count(c.Families)
	few := seq.Where(len(c.Own), func(i int) bool { return len(c.Own[i].To) > 0 && len(c.Own[i].To) < sites.LeastTargets })
	l.NoteItems(mirna.Name, "ranked only the pairs of", "miRNA", "with fewer than "+report.Count(sites.LeastTargets, "measured target"), seq.Pick(mirna.Features, few))

	sets, err := knowledge.GeneSets(l, o.GeneSets, mrna.Known())
	if len(sets.Names) > 0 {
		j.GeneSets, j.Size.Members = jobs.Attach(d, sets), len(slices.Concat(sets.Members...))
	}
	return err
}
