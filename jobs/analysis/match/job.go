// Package match finds the diseases that a set of miRNAs points to, by a
// maximum-weight matching in the literature's miRNA–disease graph (DISMIRA).
package match

import (
	"context"

	"slices"

	"mirgrid/jobs"
	"mirgrid/jobs/input"
	"mirgrid/jobs/internal/knowledge/literature"
	"mirgrid/jobs/mistake"
	"mirgrid/jobs/report"
)

// Analysis is the match job.
var Analysis = jobs.Analysis{Name: "match", Version: 1, New: func() jobs.Job { return new(job) }}

// Options are the flags of the command.
type Options struct {
	Diseases []string // paths
	MiRNAs   []string // none means all
}

// Defaults returns the options of a command line with no flags.
func Defaults() Options { return Options{} }

type job struct {
	Table        jobs.Input[*literature.Table] `json:"diseases"`
	Associations int                           `json:"associations"`
}

// Prepare reads the associations of the given miRNAs, or of all.
func Prepare(d *jobs.Draft, l *input.Loader, o Options) (jobs.Job, error) {
	table, err := literature.ReadDiseases(l, o.Diseases, o.MiRNAs)
	if err != nil {
		return nil, err
	}
	cited := table.Only(func(a literature.Association) bool { return len(a.PMIDs) > 0 })
	if uncited := len(table.Associations) - len(cited.Associations); len(cited.Associations) == 0 {
		return nil, mistake.Errorf("--diseases: none of the %s has a PMID, and the matching weighs them by their papers; "+
			"name the column with --column pmid=NAME", report.Count(uncited, "association"))
	} else if uncited > 0 {
		l.Notef("--diseases: left out %s with no PMID", report.Count(uncited, "association"))
	}
	return &job{jobs.Attach(d, cited), len(cited.Associations)}, nil
}

// Plan has one shard: the whole of HMDD takes milliseconds.
func (j *job) Plan() jobs.Output[jobs.Result] {
	n := int64(j.Associations)
	cost := jobs.Cost{Seconds: 6e-6 * float64(n), Memory: 32<<20 + 2000*n, Stored: 400 * n, Output: 400 * n}
	return jobs.Define(jobs.Stage{Name: "match", Shards: 1, Needs: jobs.Needs(j.Table), Cost: cost},
		func(ctx context.Context, r *jobs.Reader, _ int) (jobs.Result, error) {
			table, err := j.Table.Read(ctx, r)
			if err != nil {
				return jobs.Result{}, err
			}
			return prioritise(ctx, table).result(), nil
		})
}

// priorities is a matching and the diseases that follow from it.
type priorities struct {
	table    *literature.Table
	matching []literature.Association // heaviest first
	diseases []literature.Total       // by falling summed weight
	weakest  int                      // the least summed weight of a matched disease
	partner  map[int]string           // the miRNA matched to a disease
}

// prioritise matches miRNAs to diseases, and adds every disease whose summed
// weight exceeds that of the weakest matched one.
func prioritise(ctx context.Context, table *literature.Table) priorities {
	// Of the heaviest matchings, take one whose diseases have the greatest summed
	// weights. One paper is worth more than all those sums together.
	totals := table.Totals(nil)
	summed, paper := make([]int, len(table.Partners)), int64(1)
	for _, total := range totals {
		summed[total.Partner], paper = total.Count, paper+int64(total.Count)
	}
	rows := make([][]offer, len(table.MiRNAs))
	for _, a := range table.Associations {
		rows[a.MiRNA] = append(rows[a.MiRNA], offer{a.Partner, paper*int64(len(a.PMIDs)) + int64(summed[a.Partner])})
	}
	matched := maxWeightMatching(ctx, rows, len(table.Partners))

	p := priorities{table: table, weakest: totals[0].Count, partner: map[int]string{}}
	for _, a := range table.Associations {
		if matched[a.MiRNA] == a.Partner {
			p.matching, p.partner[a.Partner] = append(p.matching, a), table.MiRNAs[a.MiRNA]
			p.weakest = min(p.weakest, summed[a.Partner])
		}
	}
	slices.SortStableFunc(p.matching, func(a, b literature.Association) int { return len(b.PMIDs) - len(a.PMIDs) })
	p.diseases = slices.DeleteFunc(totals, func(t literature.Total) bool { return t.Count <= p.weakest && p.partner[t.Partner] == "" })
	return p
}
