// Package signature finds the miRNA interactions that all diseases of a class
// share (miRsig; Nalluri 2017, chapter 5), and checks each disease's network
// against the papers that report two miRNAs together.
package signature

import (
	"context"
	"slices"

	"mirgrid/jobs"
	"mirgrid/jobs/internal/network"
)

// Analysis is the signature job.
var Analysis = jobs.Analysis{Name: "signature", Version: 1, New: func() jobs.Job { return new(job) }}

type job struct {
	// Names lists the diseases of all classes, sorted, and Diseases follows it.
	Names    []string                      `json:"diseases"`
	Diseases jobs.Input[[]network.Disease] `json:"scores"`
	Pairs    int                           `json:"pairs"`
	Classes  []class                       `json:"classes"`
	MinScore float64                       `json:"min_score"`
}

type class struct {
	Name     string   `json:"name"`
	Diseases []string `json:"diseases"`
}

func (j *job) Plan() jobs.Output[jobs.Result] {
	pairs := int64(j.Pairs)
	// Shard 0 pools the diseases, and the others take one each.
	stage := jobs.Stage{
		Name: "check", Shards: 1 + len(j.Names), Needs: jobs.Needs(j.Diseases), Params: j.MinScore,
		Cost: jobs.Cost{Seconds: 3e-7 * float64(pairs), Memory: 32 * pairs, Stored: 30_000 * int64(len(j.Names))},
	}
	checks := jobs.Define(stage, func(ctx context.Context, r *jobs.Reader, shard int) (check, error) {
		diseases, err := j.Diseases.Read(ctx, r)
		if err != nil {
			return check{}, err
		}
		if shard > 0 {
			diseases = diseases[shard-1 : shard]
		}
		return coCitation(diseases, j.MinScore), nil
	})
	stage = jobs.Stage{
		Name: "report", Shards: 1, Needs: jobs.Needs(j.Diseases, checks),
		Cost: jobs.Cost{Seconds: 1e-6 * float64(pairs), Memory: 600 * pairs, Stored: 100 * pairs, Output: 100 * pairs},
	}
	return jobs.Define(stage, func(ctx context.Context, r *jobs.Reader, _ int) (jobs.Result, error) {
		diseases, err := j.Diseases.Read(ctx, r)
		if err != nil {
			return jobs.Result{}, err
		}
		all, err := checks.ReadAll(ctx, r)
		if err != nil {
			return jobs.Result{}, err
		}
		var signatures []signature
		for _, c := range j.Classes {
			members := slices.DeleteFunc(slices.Clone(diseases), func(d network.Disease) bool { return !slices.Contains(c.Diseases, d.Name) })
			signatures = append(signatures, findSignature(c.Name, members, j.MinScore))
		}
		return j.result(diseases, signatures, all), nil
	})
}
