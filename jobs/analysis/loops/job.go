// Package loops finds the miRNA and transcription-factor loops that are
// deregulated between two groups of samples (IntegraMiR; Afshar et al. 2014).
package loops

import (
	"context"
	"errors"

	"mirgrid/jobs"
	"mirgrid/jobs/internal/contrast"
	"mirgrid/jobs/report"
)

// Analysis describes the job to the cluster.
var Analysis = jobs.Analysis{Name: "loops", Version: 2, New: func() jobs.Job { return new(Job) }}

// Job is a search for loops.
type Job struct {
	MRNA       contrast.Comparison    `json:"mrna"`
	MiRNA      contrast.Comparison    `json:"mirna"`
	Regulation jobs.Input[regulation] `json:"regulation"`
	// Links and PathwayEdges count the edges of Regulation, for the costs.
	Links        int           `json:"links"`
	PathwayEdges int           `json:"pathway_edges"`
	Possible     possibleLoops `json:"possible_loops"`

	Agree int `json:"agree"`

	contrast.Groups
	contrast.Thresholds
	Shuffles
	Selection
}

// stages are those that the later ones read.
type stages struct {
	regulation  jobs.Input[regulation]
	mrna, mirna jobs.Output[contrast.Result]
	calls       jobs.Output[calls]
	best        jobs.Output[catalogue]
}

// Plan tests the two matrices side by side, decides what is deregulated, searches
// for loops, sets them against shuffled ones, and writes the best of them in parts.
func (j *Job) Plan() jobs.Output[jobs.Result] {
	s := &stages{regulation: j.Regulation, mrna: j.MRNA.Stage(), mirna: j.MiRNA.Stage()}
	s.calls = jobs.Define(jobs.Stage{
		Name: "rescue", Shards: 1, Needs: jobs.Needs(s.regulation, s.mrna, s.mirna), Params: j.Thresholds, Cost: j.rescueCost(),
	}, func(ctx context.Context, r *jobs.Reader, _ int) (calls, error) {
		e, err := s.measured(ctx, r)
		if err != nil {
			return calls{}, err
		}
		return call(j.Thresholds, e.regulation, e.genes, e.mirnas), nil
	})

	shuffled := j.shuffleStage(s)
	s.best = j.mergeStage(j.searchStage(s))
	rows := j.rowStage(s)
	return jobs.Define(jobs.Stage{Name: "report", Shards: 1, Needs: s.needs(shuffled, rows), Cost: j.reportCost()},
		func(ctx context.Context, r *jobs.Reader, _ int) (jobs.Result, error) {
			o, err := s.outcome(ctx, r)
			if err != nil {
				return jobs.Result{}, err
			}
			nulls, err := jobs.Concat(ctx, r, shuffled)
			return j.result(ctx, o, nulls, rows), err
		})
}

// searchStage shares the miRNAs between its shards.
func (j *Job) searchStage(s *stages) jobs.Output[catalogue] {
	cost := j.searchCost()
	shards := shardsFor(j.MiRNA.Features, cost)
	return jobs.Define(jobs.Stage{Name: "search", Shards: shards, Needs: s.needs(), Params: j.Selection, Cost: cost},
		func(ctx context.Context, r *jobs.Reader, shard int) (catalogue, error) {
			e, err := s.evidence(ctx, r)
			if err != nil {
				return catalogue{}, err
			}
			return e.search(ctx, jobs.Split(j.MiRNA.Features, shards, shard), j.Selection)
		})
}

func (j *Job) mergeStage(found jobs.Output[catalogue]) jobs.Output[catalogue] {
	return jobs.Define(jobs.Stage{Name: "merge", Shards: 1, Needs: jobs.Needs(found), Params: j.Top, Cost: j.mergeCost()},
		func(ctx context.Context, r *jobs.Reader, _ int) (all catalogue, err error) {
			for shard := range found.Shards() {
				part, err := found.Read(ctx, r, shard)
				if err != nil {
					return all, err
				}
				if all.join(part); len(all.Loops) > 2*j.Top {
					all.keepBest(j.Top)
				}
			}
			all.keepBest(j.Top)
			return all, nil
		})
}

// partLoops is the most rows in one part of loops.tsv.
const partLoops = 250_000

// rowStage writes loops.tsv, less its header, in parts.
func (j *Job) rowStage(s *stages) jobs.Output[[]byte] {
	parts := 1 + min(j.Top, j.Possible.FeedForward+j.Possible.TypeIII)/partLoops
	return jobs.Define(jobs.Stage{Name: "rows", Shards: parts, Needs: s.needs(), Params: j.Selection, Cost: j.rowCost()},
		func(ctx context.Context, r *jobs.Reader, part int) ([]byte, error) {
			o, err := s.outcome(ctx, r)
			if err != nil {
				return nil, err
			}
			span := jobs.Split(len(o.Loops), parts, part)
			return o.loopTable(o.Loops[span.Start:span.End]).TSV()[len(o.loopTable(nil).TSV()):], nil
		})
}

// needs lists the stages that are defined so far, and more.
func (s *stages) needs(more ...jobs.Source) []jobs.Source {
	return append(jobs.Needs(s.regulation, s.mrna, s.mirna, s.calls, s.best), more...)
}

// measured reads the evidence, less the calls.
func (s *stages) measured(ctx context.Context, r *jobs.Reader) (*evidence, error) {
	reg, regErr := s.regulation.Read(ctx, r)
	mrna, mrnaErr := s.mrna.Read(ctx, r, 0)
	mirna, mirnaErr := s.mirna.Read(ctx, r, 0)
	return &evidence{regulation: &reg, genes: mrna, mirnas: mirna}, errors.Join(regErr, mrnaErr, mirnaErr)
}

func (s *stages) evidence(ctx context.Context, r *jobs.Reader) (*evidence, error) {
	e, err := s.measured(ctx, r)
	if err != nil {
		return nil, err
	}
	e.calls, err = s.calls.Read(ctx, r, 0)
	return e, err
}

func (s *stages) outcome(ctx context.Context, r *jobs.Reader) (*outcome, error) {
	e, err := s.evidence(ctx, r)
	if err != nil {
		return nil, err
	}
	best, err := s.best.Read(ctx, r, 0)
	return &outcome{e, best}, err
}

func (j *Job) result(ctx context.Context, o *outcome, nulls []shuffle, rows jobs.Output[[]byte]) (result jobs.Result) {
	shares, baselines := o.shares(), o.baselines(nulls)
	result.Page = j.page(o, shares, baselines)
	result.AddJoinedTable(o.loopTable(nil), len(o.Loops), rows)
	for _, table := range []*report.Table{
		changeTable(o.mirnas, o.calls.MiRNAs), changeTable(o.genes, o.calls.Genes),
		o.partnerTable(), o.shareTable(shares), o.sharedTargetTable(shares, j.Involving), o.feedbackTable(), o.rescueTable(),
		contrast.PathwayTable(o.Pathways, o.calls.PathwayTests), o.pathwayTargetTable(), baselineTable(baselines),
	} {
		result.AddTable(table)
	}
	surrogates := contrast.SurrogateTable(o.genes, o.mirnas)
	result.AddFile(surrogates.Name, surrogates.TSV())
	whole, first := o.network(ctx)
	if result.AddFile(first.Name, first.GraphML()); len(whole.Edges) > 0 {
		result.Page.Networks = append(result.Page.Networks, whole.Strongest())
	}
	return result
}
