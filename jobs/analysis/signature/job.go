// Package signature finds what several networks share. For the diseases of a
// study table that is miRsig (Nalluri 2017, chapter 5), judged against shuffled
// names. For networks of expression it is the shared edges, and those that a
// test of the difference finds particular to one.
package signature

import (
	"context"
	"slices"

	"mirgrid/jobs"
	"mirgrid/jobs/internal/network"
	"mirgrid/storage"
)

// Analysis is the signature job.
var Analysis = jobs.Analysis{Name: "signature", Version: 2, New: func() jobs.Job { return new(job) }}

// job is one of two kinds.
type job struct {
	Classes *classJob  `json:"study,omitempty"`
	Cohorts *cohortJob `json:"cohorts,omitempty"`
}

func (j *job) Plan() jobs.Output[jobs.Result] {
	if j.Cohorts != nil {
		return j.Cohorts.plan()
	}
	return j.Classes.plan()
}

// classJob finds the signatures of classes of diseases.
type classJob struct {
	// Names lists the diseases of all classes, sorted, and Diseases follows it.
	Names    []string                         `json:"diseases"`
	Diseases jobs.Input[[]network.Disease]    `json:"scores"`
	Reports  jobs.Input[storage.Array[int32]] `json:"reports"`
	Pairs    int                              `json:"pairs"`
	Classes  []class                          `json:"classes"`
	MinScore float64                          `json:"min_score"`
	Seed     uint64                           `json:"seed"`
}

type class struct {
	Name     string   `json:"name"`
	Diseases []string `json:"diseases"`
}

func (c class) members(all []network.Disease) []network.Disease {
	return slices.DeleteFunc(slices.Clone(all), func(d network.Disease) bool { return !slices.Contains(c.Diseases, d.Name) })
}

func (j *classJob) plan() jobs.Output[jobs.Result] {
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
	shuffled := j.shuffleStage()
	stage = jobs.Stage{
		Name: "report", Shards: 1, Needs: jobs.Needs(j.Diseases, checks, shuffled),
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
		nulls, err := shuffled.ReadAll(ctx, r)
		if err != nil {
			return jobs.Result{}, err
		}
		var signatures []signature
		for k, c := range j.Classes {
			s := findSignature(c.Name, c.members(diseases), j.MinScore)
			for _, shard := range nulls {
				s.shuffled = append(s.shuffled, shard[k]...)
			}
			signatures = append(signatures, s)
		}
		return j.result(diseases, signatures, all), nil
	})
}
