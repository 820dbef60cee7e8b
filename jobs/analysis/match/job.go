// Package match finds the diseases that a set of miRNAs points to, by a
// maximum-weight matching in the literature's miRNA–disease graph (DISMIRA).
package match

import (
	"cmp"
	"context"
	"slices"

	"mirgrid/jobs"
	"mirgrid/jobs/input"
	"mirgrid/jobs/internal/knowledge/literature"
	"mirgrid/jobs/mistake"
	"mirgrid/jobs/report"
)

// Analysis is the match job.
var Analysis = jobs.Analysis{Name: "match", Version: 3, New: func() jobs.Job { return new(job) }}

// Options are the flags of the command.
type Options struct {
	Diseases []string // paths
	MiRNAs   []string // names or lists; none means all
	Random   int
}

// Defaults returns the options of a command line with no flags.
func Defaults() Options { return Options{Random: literature.DefaultRandom} }

type job struct {
	Table        jobs.Input[*literature.Table] `json:"diseases"`
	Associations int                           `json:"associations"`
	// Diseases names all those of the tables, which are the terms of the two tests:
	// of the papers on the leading disease, and of each disease's miRNAs.
	Diseases jobs.Input[[]string] `json:"all_diseases"`
	Papers   literature.Chance    `json:"papers,omitzero"`
	Ties     literature.Chance    `json:"ties,omitzero"`
}

// Prepare reads the associations of the given miRNAs, or of all.
func Prepare(d *jobs.Draft, l *input.Loader, o Options) (jobs.Job, error) {
	if err := literature.CheckRandom(o.Random); err != nil {
		return nil, err
	}
	whole, table, err := literature.ReadDiseases(l, o.Diseases, o.MiRNAs)
	if err != nil {
		return nil, err
	}
	isCited := func(a literature.Association) bool { return len(a.PMIDs) > 0 }
	whole, cited := whole.Only(isCited), table.Only(isCited)
	if uncited := len(table.Associations) - len(cited.Associations); len(cited.Associations) == 0 {
		return nil, mistake.Errorf("--diseases: none of the %s has a PMID, and the matching weighs them by their papers; "+
			"name the column with --column pmid=NAME", report.Count(uncited, "association"))
	} else if uncited > 0 {
		l.Notef("--diseases: left out %s with no PMID", report.Count(uncited, "association"))
	}
	return &job{
		Table: jobs.Attach(d, cited), Associations: len(cited.Associations), Diseases: jobs.Attach(d, whole.Partners),
		Papers: literature.NewChance(d, "papers", whole.PapersPool(cited.MiRNAs), o.Random),
		Ties:   literature.NewChance(d, "diseases", whole.TiesPool(cited.MiRNAs), o.Random),
	}, nil
}

// Plan draws the random sets in shards. The matching takes milliseconds for the whole of HMDD, and is in the last stage.
func (j *job) Plan() jobs.Output[jobs.Result] {
	papers, ties, n := j.Papers.Define(), j.Ties.Define(), int64(j.Associations)
	cost := jobs.Cost{Seconds: 6e-6 * float64(n), Memory: 32<<20 + 2000*n, Stored: 400 * n, Output: 400 * n}
	return jobs.Define(jobs.Stage{Name: "match", Shards: 1, Needs: slices.Concat(jobs.Needs(j.Table, j.Diseases), papers.Needs(), ties.Needs()), Cost: cost},
		func(ctx context.Context, r *jobs.Reader, _ int) (jobs.Result, error) {
			var table *literature.Table
			var c chance
			var errs [4]error
			table, errs[0] = j.Table.Read(ctx, r)
			c.diseases, errs[1] = j.Diseases.Read(ctx, r)
			c.papers, errs[2] = papers.Read(ctx, r)
			c.ties, errs[3] = ties.Read(ctx, r)
			if err := cmp.Or(errs[:]...); err != nil {
				return jobs.Result{}, err
			}
			return prioritise(ctx, table).result(c), nil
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
