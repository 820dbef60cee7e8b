package motifs

import (
	"cmp"
	"slices"

	"mirgrid/jobs"
	"mirgrid/jobs/input"
	"mirgrid/jobs/internal/knowledge/literature"
	"mirgrid/jobs/mistake"
)

const (
	maxRandom = 1_000_000
	// maxNodes makes a matrix of 50 MB.
	maxNodes = 20_000
	maxPaths = 500_000
)

// Options are the flags of the command.
type Options struct {
	Diseases []string // paths
	MiRNAs   []string // names or lists; none means all
	Random   int
	From, To []string
}

// Defaults returns the options of a command line with no flags.
func Defaults() Options { return Options{Random: 1000} }

// Prepare reads the associations and sizes up the random graphs.
func Prepare(d *jobs.Draft, l *input.Loader, o Options) (jobs.Job, error) {
	if o.Random < 0 || o.Random == 1 || o.Random > maxRandom {
		return nil, mistake.Errorf("--random %d: give from 2 to %d random graphs, or 0 for the counts alone", o.Random, maxRandom)
	}
	if len(o.To) > 0 && len(o.From) == 0 {
		return nil, mistake.Errorf("--to needs --from, the disease or miRNA at which the path starts")
	}
	_, table, err := literature.ReadDiseases(l, o.Diseases, o.MiRNAs)
	if err != nil {
		return nil, err
	}
	if len(table.MiRNAs)+len(table.Partners) > maxNodes {
		return nil, mistake.Errorf("--diseases: %d miRNAs and %d diseases are over the limit of %d together; choose some miRNAs with --mirna",
			len(table.MiRNAs), len(table.Partners), maxNodes)
	}
	j := &job{Table: jobs.Attach(d, table), Associations: len(table.Associations)}
	if err := j.resolveEnds(l, o, table); err != nil {
		return nil, err
	}
	j.Null = newNull(d, diseaseTies(table), o.Random)
	return j, nil
}

func (j *job) resolveEnds(l *input.Loader, o Options, table *literature.Table) (err error) {
	if len(o.From) == 0 {
		return nil
	}
	nodes := slices.Concat(table.Partners, table.MiRNAs)
	if j.From, err = l.Resolve("--from", o.From, nodes); err != nil {
		return err
	}
	if j.To, err = l.Resolve("--to", o.To, nodes); err != nil {
		return err
	}
	if paths := len(j.From) * cmp.Or(len(j.To), len(table.Partners)); paths > maxPaths {
		return mistake.Errorf("--from and --to ask for %d paths, over the limit of %d; name fewer", paths, maxPaths)
	}
	return nil
}
