package enrich

import (
	"fmt"
	"math"
	"slices"
	"strings"

	"mirgrid/jobs"
	"mirgrid/jobs/input"
	"mirgrid/jobs/internal/knowledge"
	"mirgrid/jobs/mistake"
	"mirgrid/jobs/record"
	"mirgrid/jobs/report"
	"mirgrid/storage"
)

const (
	leastGenes = 10 // of a signature
	// mostFamilies keeps the eleven matrices of correlations within 1.5 GB.
	mostFamilies = 4000
)

// Options are the command's arguments and flags.
type Options struct {
	Signatures, Targets, PPI, Background []string // paths
	// Lambda is nil to choose λ by cross-validation.
	Lambda *float64
}

// Defaults returns the options of a command line with no flags.
func Defaults() Options { return Options{} }

// files is what the user gave.
type files struct {
	sets       []input.GeneSet
	targets    *input.Links
	background []string
}

// Prepare reads and checks the input.
func Prepare(d *jobs.Draft, l *input.Loader, o Options) (jobs.Job, error) {
	job := &Job{Seed: d.Seed}
	if o.Lambda != nil {
		if job.Lambda = *o.Lambda; !(job.Lambda > 0) || math.IsInf(job.Lambda, 0) {
			return nil, mistake.Errorf("--lambda is %g; it must be above 0, such as 0.004. Leave it out to choose it by cross-validation", job.Lambda)
		}
	}
	f, err := read(l, o)
	if err != nil {
		return nil, err
	}
	u, err := newUniverse(l, f, o.PPI)
	if err != nil {
		return nil, err
	}
	signatures, err := usableSignatures(l, o, f.sets, u.Genes)
	if err != nil {
		return nil, err
	}
	job.Universe, job.Signatures = jobs.Attach(d, u), jobs.Attach(d, signatures)
	job.Size = size{len(signatures), len(u.Genes), len(u.Families), knowledge.Count(u.Partners) / 2}
	l.Notef("%s, %s × %s of miRNAs", report.Count(len(signatures), "signature"), report.Count(len(u.Genes), "gene"), report.Count(len(u.Families), "family"))
	return job, nil
}

func read(l *input.Loader, o Options) (f files, err error) {
	if len(o.Targets) == 0 {
		return f, mistake.Errorf("--targets is needed: a table of miRNAs and their target genes, such as TargetScan's or miRTarBase's")
	}
	err = l.Together(func(l *input.Loader) (err error) {
		f.targets, err = input.ReadFamilyTargets(l, o.Targets)
		return err
	}, func(l *input.Loader) (err error) {
		if f.sets, err = input.ReadGeneSets(l, o.Signatures...); err == nil && len(o.Background) > 0 {
			f.background, err = input.ReadMeasured(l, o.Background...)
		}
		return err
	})
	return f, err
}

func newUniverse(l *input.Loader, f files, ppi []string) (u universe, err error) {
	u.Genes = f.targets.Targets
	place := make([][]int, len(u.Genes)) // of each target in the universe
	for i := range place {
		place[i] = []int{i}
	}
	if f.background != nil {
		u.Genes = f.background
		if place, err = l.Match("--targets", f.targets.Targets, "--background", u.Genes); err != nil {
			return u, err
		}
	}
	if u.Families = newFamilies(l, f.targets, place); len(u.Families) > mostFamilies {
		return u, mistake.Errorf("--targets has %d miRNAs with different targets, and the limit is %d; keep one species, or group them with --families",
			len(u.Families), mostFamilies)
	}
	if len(ppi) > 0 {
		u.Partners, err = knowledge.Interactions(l, ppi, knowledge.Features{In: "the analysis", Names: u.Genes})
	}
	return u, err
}

// newFamilies joins the miRNAs whose targets in the universe are the same,
// since a regression would share one effect out among them.
func newFamilies(l *input.Loader, links *input.Links, place [][]int) (families []family) {
	byTargets := map[string]int{}
	var idle, joined []string
	for source, name := range links.Sources {
		var targets storage.Array[int32]
		for _, link := range links.From(source) {
			for _, gene := range place[link.Target] {
				targets = append(targets, int32(gene))
			}
		}
		slices.Sort(targets)
		targets = slices.Compact(targets)
		switch i, seen := byTargets[string(targets.Bytes())]; {
		case len(targets) == 0:
			idle = append(idle, name)
		case seen:
			families[i].MiRNAs, joined = append(families[i].MiRNAs, name), append(joined, name)
		default:
			byTargets[string(targets.Bytes())] = len(families)
			families = append(families, family{[]string{name}, targets})
		}
	}
	if len(idle) > 0 {
		l.Note("left out "+report.Count(len(idle), "miRNA")+" with no target in the background", idle)
	}
	if len(joined) > 0 {
		l.Note("joined "+report.Count(len(joined), "miRNA")+" to another with exactly the same targets", joined)
	}
	return families
}

func usableSignatures(l *input.Loader, o Options, sets []input.GeneSet, genes []string) (usable []signature, err error) {
	from, in := strings.Join(o.Signatures, ", "), "--targets"
	if len(o.Background) > 0 {
		in = "--background"
	}
	matched, err := knowledge.MatchSets(l, from, sets, knowledge.Features{In: in, Names: genes})
	if err != nil {
		return nil, err
	}
	var skipped []string
	members, best := matched.Members, 0
	for i, set := range sets {
		if len(members[i]) > len(members[best]) {
			best = i
		}
		if len(members[i]) < leastGenes || len(members[i]) == len(genes) {
			skipped = append(skipped, set.Name)
		} else {
			usable = append(usable, signature{set.Name, len(set.Genes), members[i]})
		}
	}
	switch {
	case len(usable) == 0 && len(members[best]) == len(genes) && len(genes) >= leastGenes:
		return nil, mistake.Errorf("%s: %s holds every gene of %s, so nothing sets it apart; give --background with all the genes that were measured",
			from, sets[best].Name, in)
	case len(usable) == 0:
		return nil, mistake.Errorf("%s: only %d of the %s of %s matched %s, and at least %d are needed. It has %s; %s has %s",
			from, len(members[best]), report.Count(len(sets[best].Genes), "gene"), sets[best].Name, in, leastGenes,
			record.Examples(sets[best].Genes), in, record.Examples(genes))
	case len(skipped) > 0:
		l.Note(fmt.Sprintf("skipped %s with fewer than %d of the genes of %s, or with all of them", report.Count(len(skipped), "set"), leastGenes, in), skipped)
	}
	return usable, nil
}
