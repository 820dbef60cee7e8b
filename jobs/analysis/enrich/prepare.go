package enrich

import (
	"fmt"
	"math"
	"slices"
	"strings"

	"mirgrid/jobs"
	"mirgrid/jobs/input"
	"mirgrid/jobs/internal/knowledge"
	"mirgrid/jobs/internal/seq"
	"mirgrid/jobs/mistake"
	"mirgrid/jobs/record"
	"mirgrid/jobs/report"
)

const (
	leastGenes = 10 // of a signature
	// mostFamilies keeps the eleven matrices of correlations within 1.5 GB.
	mostFamilies = 4000
)

// Options are the command's arguments and flags.
type Options struct {
	Signatures, Targets, PPI, Background []string // paths
	// Alpha is the lasso's share of the penalty.
	Alpha float64
	// Lambda is nil to choose λ by cross-validation.
	Lambda *float64
}

// Defaults returns the options of a command line with no flags.
func Defaults() Options { return Options{Alpha: 0.6} }

func (o Options) check() error {
	switch {
	case len(o.Targets) == 0:
		return mistake.Errorf("--targets is needed: a table of miRNAs and their target genes, such as TargetScan's or miRTarBase's")
	case !(o.Alpha > 0 && o.Alpha <= 1):
		return mistake.Errorf("--alpha is %g; it must be above 0 and at most 1, which is the lasso", o.Alpha)
	case o.Lambda != nil && (!(*o.Lambda > 0) || math.IsInf(*o.Lambda, 0)):
		return mistake.Errorf("--lambda is %g; it must be above 0, such as 0.004. Leave it out to choose it by cross-validation", *o.Lambda)
	}
	return nil
}

// files is what the user gave.
type files struct {
	sets []input.GeneSet
	// changes has the whole table behind each set, or is nil where they are lists.
	changes    []*input.Changes
	targets    knowledge.Tables
	background []string
}

// Prepare reads and checks the input.
func Prepare(d *jobs.Draft, l *input.Loader, o Options) (jobs.Job, error) {
	if err := o.check(); err != nil {
		return nil, err
	}
	f, err := read(l, o)
	if err != nil {
		return nil, err
	}
	job := &Job{Ranked: f.changes != nil, Alpha: o.Alpha, Seed: d.Seed}
	if o.Lambda != nil {
		job.Lambda = *o.Lambda
	}
	if job.Ranked && (job.Lambda > 0 || o.Alpha != Defaults().Alpha) {
		return nil, mistake.Errorf("--alpha and --lambda set the regression of a list, and %s is a whole table of changes; leave them out", record.Label(o.Signatures...))
	}
	genes := f.genes()
	u := universe{Genes: genes.Names}
	if u.Families, err = f.targets.Families(l, genes); err != nil {
		return nil, err
	}
	if len(u.Families) > mostFamilies {
		return nil, mistake.Errorf("--targets has %d miRNAs with different targets, and the limit is %d; keep one species, or group them with --families",
			len(u.Families), mostFamilies)
	}
	knowledge.NoteFew(l, u.Families)
	var signatures []signature
	if job.Ranked {
		signatures, err = f.rankings(l, o, genes)
	} else if signatures, err = f.lists(l, o, genes); err == nil && len(o.PPI) > 0 {
		u.Partners, err = knowledge.Interactions(l, o.PPI, knowledge.Features{In: "the analysis", Names: u.Genes})
	}
	if err != nil {
		return nil, err
	}
	job.Universe, job.Signatures = jobs.Attach(d, u), jobs.Attach(d, signatures)
	job.Size = size{len(signatures), len(u.Genes), len(u.Families), knowledge.Count(knowledge.TargetsOf(u.Families)), knowledge.Count(u.Partners) / 2}
	l.Notef("%s, %s × %s of miRNAs", report.Count(len(signatures), "signature"), report.Count(len(u.Genes), "gene"), report.Count(len(u.Families), "family"))
	return job, nil
}

func read(l *input.Loader, o Options) (f files, err error) {
	err = l.Together(func(l *input.Loader) (err error) {
		f.targets, err = knowledge.FamilyTargets.Read(l, o.Targets)
		return err
	}, func(l *input.Loader) (err error) {
		if f.sets, f.changes, err = readSignatures(l, o.Signatures); err == nil && len(o.Background) > 0 {
			f.background, err = input.ReadMeasured(l, o.Background...)
		}
		return err
	})
	return f, err
}

// genes returns those that could have been on a list, or in a table.
func (f files) genes() knowledge.Features {
	if f.background != nil {
		return knowledge.Features{In: "--background", Names: f.background}
	}
	if f.changes == nil {
		_, targets := f.targets.Names()
		return knowledge.Features{In: "--targets", Names: targets}
	}
	var measured []string
	for _, c := range f.changes {
		measured = append(measured, c.Names...)
	}
	return knowledge.Features{In: "the table of changes", Names: seq.Distinct(measured)}
}

// lists returns the sets that are large enough to be tested.
func (f files) lists(l *input.Loader, o Options, genes knowledge.Features) (usable []signature, err error) {
	from := strings.Join(o.Signatures, ", ")
	matched, err := knowledge.MatchSets(l, from, f.sets, genes)
	if err != nil {
		return nil, err
	}
	var skipped []string
	for i, set := range f.sets {
		if members := matched.Members[i]; len(members) < leastGenes || len(members) == len(genes.Names) {
			skipped = append(skipped, set.Name)
		} else {
			usable = append(usable, signature{Name: set.Name, Description: set.Description, Listed: len(set.Genes), Genes: members})
		}
	}
	most := len(slices.MaxFunc(matched.Members, func(a, b []int) int { return len(a) - len(b) }))
	largest := f.sets[slices.IndexFunc(matched.Members, func(members []int) bool { return len(members) == most })]
	switch {
	case len(usable) == 0 && most >= leastGenes:
		return nil, mistake.Errorf("%s: %s holds every gene of %s, so nothing sets it apart; give --background with all the genes that were measured",
			from, largest.Name, genes.In)
	case len(usable) == 0:
		return nil, mistake.Errorf("%s: only %d of the %s of %s matched %s, and at least %d are needed. It has %s; %s has %s",
			from, most, report.Count(len(largest.Genes), "gene"), largest.Name, genes.In, leastGenes,
			record.Examples(largest.Genes), genes.In, record.Examples(genes.Names))
	case len(skipped) > 0:
		l.Note(fmt.Sprintf("skipped %s with fewer than %d of the genes of %s, or with all of them", report.Count(len(skipped), "set"), leastGenes, genes.In), skipped)
	}
	return usable, nil
}
