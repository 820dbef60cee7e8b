// Package evaluate scores rankings of edges against a gold standard, as the
// DREAM5 challenge did: only the gold standard's pairs count, and those that a
// ranking leaves out come last, in random order. Against a table of true pairs
// alone, only the pairs that could have been ranked count.
package evaluate

import (
	"context"
	"slices"
	"strings"

	"mirgrid/jobs"
	"mirgrid/jobs/input"
	"mirgrid/jobs/internal/accuracy"
	"mirgrid/jobs/internal/cohort"
	"mirgrid/jobs/internal/seq"
	"mirgrid/jobs/mistake"
	"mirgrid/jobs/report"
)

// Analysis is the evaluate job.
var Analysis = jobs.Analysis{Name: "evaluate", Version: 2, New: func() jobs.Job { return new(job) }}

// Options are the command's argument and flags.
type Options struct {
	Ranking string // an edge list, or a result folder of infer, targets or enrich
	Truth   string
	Score   string // the edge list's column to rank by; "" finds it
}

// Defaults returns the options of a command line with no flags.
func Defaults() Options { return Options{} }

type job struct {
	Methods []method `json:"methods"`
	Trues   int      `json:"true_pairs"`
	Falses  int      `json:"false_pairs"`
	// TrueAlone says that the gold standard lists no false pair.
	TrueAlone bool `json:"true_pairs_alone"`
}

type method struct {
	Name   string                      `json:"name"`
	Scores jobs.Input[accuracy.Scores] `json:"scores"`
	Ranked int                         `json:"ranked_pairs"`
}

// Prepare reads the rankings and the gold standard, and keeps the scores of the gold pairs.
func Prepare(d *jobs.Draft, l *input.Loader, o Options) (jobs.Job, error) {
	if o.Truth == "" {
		return nil, mistake.Errorf("--truth is needed: a file of source, target and 1 or 0")
	}
	rankings, err := readRankings(l, o)
	if err != nil {
		return nil, err
	}
	j := new(job)
	g, err := j.readGold(l, o.Truth, rankings)
	if err != nil {
		return nil, err
	}
	var cut []string
	for _, r := range rankings.methods {
		scores, err := g.label(r)
		if err != nil {
			return nil, err
		}
		if ranked := len(scores.True) + len(scores.False); r.ifWhole && ranked < j.Trues+j.Falses {
			cut = append(cut, r.name)
		} else {
			j.Methods = append(j.Methods, method{r.name, jobs.Attach(d, scores), ranked})
		}
	}
	if cut != nil {
		l.Note(o.Ranking+": left out "+report.Count(len(cut), "column")+" ("+strings.Join(cut, ", ")+"), as the list lacks some gold pairs and so may lack their best; "+
			"give the folder that infer wrote, or choose a column with --score", cut)
	}
	return j, nil
}

// readGold matches the gold standard to the rankings, and counts its pairs.
func (j *job) readGold(l *input.Loader, path string, r *rankings) (g gold, err error) {
	cohort.FollowSpecies(l, seq.Pick(r.nodes, r.sources))
	list, err := input.ReadGold(l, path)
	if err != nil {
		return nil, err
	}
	among := ""
	if j.TrueAlone = !slices.Contains(list.Values[0], 0); j.TrueAlone {
		g, err = newKnown(l, list, r)
		among = " among those that " + r.path + " could rank"
	} else {
		g, err = newLabelled(l, list, r)
	}
	if err != nil {
		return nil, err
	}
	if j.Trues, j.Falses = g.size(); j.Trues == 0 || j.Falses == 0 {
		return nil, mistake.Errorf("%s has %s and %s%s; --truth needs both kinds", path, report.Count(j.Trues, "true pair"), report.Count(j.Falses, "false pair"), among)
	}
	return g, nil
}

// bestPairs are the lengths at which the true pairs are counted.
var bestPairs = []int{100, 1000}

// measured is how well one method did.
type measured struct {
	Curve accuracy.Curve
	// Found counts the true pairs at each of bestPairs.
	Found []float64
}

func (j *job) Plan() jobs.Output[jobs.Result] {
	stage := jobs.Stage{Name: "curves", Shards: len(j.Methods)}
	for _, m := range j.Methods {
		stage.Needs = append(stage.Needs, m.Scores)
		stage.Cost.Seconds += 2.4e-7 * float64(m.Ranked)
		stage.Cost.Memory = max(stage.Cost.Memory, 24*int64(m.Ranked))
	}
	curves := jobs.Define(stage, func(ctx context.Context, r *jobs.Reader, shard int) (measured, error) {
		scores, err := j.Methods[shard].Scores.Read(ctx, r)
		return measured{accuracy.Measure(scores, j.Trues, j.Falses), accuracy.TrueAmongBest(scores, j.Trues, j.Falses, bestPairs...)}, err
	})
	output := 50_000 * int64(len(j.Methods))
	last := jobs.Stage{Name: "report", Shards: 1, Needs: jobs.Needs(curves), Cost: jobs.Cost{Seconds: 0.01, Stored: output, Output: output}}
	return jobs.Define(last, func(ctx context.Context, r *jobs.Reader, _ int) (jobs.Result, error) {
		all, err := curves.ReadAll(ctx, r)
		if err != nil {
			return jobs.Result{}, err
		}
		return j.result(all), nil
	})
}
