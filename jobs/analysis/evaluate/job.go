// Package evaluate scores rankings of edges against a gold standard, as the
// DREAM5 challenge did: only the gold standard's pairs count, and those that a
// ranking leaves out come last, in random order.
package evaluate

import (
	"context"
	"strings"

	"mirgrid/jobs"
	"mirgrid/jobs/input"
	"mirgrid/jobs/internal/accuracy"
	"mirgrid/jobs/internal/network"
	"mirgrid/jobs/mistake"
	"mirgrid/jobs/report"
)

// Analysis is the evaluate job.
var Analysis = jobs.Analysis{Name: "evaluate", Version: 1, New: func() jobs.Job { return new(job) }}

// Options are the command's argument and flags.
type Options struct {
	Ranking string // an edge list, or a result folder of infer
	Truth   string
	Score   string // the edge list's column to rank by; "" finds it
}

// Defaults returns the options of a command line with no flags.
func Defaults() Options { return Options{} }

type job struct {
	Methods []method `json:"methods"`
	Trues   int      `json:"true_pairs"`
	Falses  int      `json:"false_pairs"`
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
	g, err := readGold(l, o.Truth)
	if err != nil {
		return nil, err
	}
	rankings, err := readRankings(l, o)
	if err != nil {
		return nil, err
	}
	matches := make([][]int, len(g.nodes))
	if nodes := rankings[0].nodes; len(nodes) > 0 { // an empty list is a ranking too
		if matches, err = l.Match("--truth "+o.Truth, g.nodes, o.Ranking, nodes); err != nil {
			return nil, err
		}
	}
	j := &job{Trues: g.trues, Falses: g.falses}
	var cut []string
	for _, r := range rankings {
		scores, err := g.label(r, matches)
		if err != nil {
			return nil, err
		}
		if ranked := len(scores.True) + len(scores.False); r.ifWhole && ranked < g.trues+g.falses {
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

func readRankings(l *input.Loader, o Options) ([]ranking, error) {
	if !network.IsFolder(o.Ranking) {
		return listRankings(l, o.Ranking, o.Score)
	}
	if o.Score != "" {
		return nil, mistake.Errorf("--score names a column of an edge list, but %s is a folder, whose methods are all scored", o.Ranking)
	}
	return folderRankings(l, o.Ranking)
}

func (j *job) Plan() jobs.Output[jobs.Result] {
	stage := jobs.Stage{Name: "curves", Shards: len(j.Methods)}
	for _, m := range j.Methods {
		stage.Needs = append(stage.Needs, m.Scores)
		stage.Cost.Seconds += 1.2e-7 * float64(m.Ranked)
		stage.Cost.Memory = max(stage.Cost.Memory, 24*int64(m.Ranked))
	}
	curves := jobs.Define(stage, func(ctx context.Context, r *jobs.Reader, shard int) (accuracy.Curve, error) {
		scores, err := j.Methods[shard].Scores.Read(ctx, r)
		return accuracy.Measure(scores, j.Trues, j.Falses), err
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
