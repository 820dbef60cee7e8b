// Package enrich finds the miRNAs whose targets explain a list of genes, by
// elastic-net regression with protein context (Alshalalfa and Alhajj 2013), or
// a whole table of changes, by forward selection.
package enrich

import (
	"context"

	"mirgrid/jobs"
	"mirgrid/jobs/internal/knowledge"
	"mirgrid/storage"
)

// Analysis is enrich.
var Analysis = jobs.Analysis{Name: "enrich", Version: 2, New: func() jobs.Job { return new(Job) }}

// Job regresses each signature on the miRNA families.
type Job struct {
	Universe   jobs.Input[universe]    `json:"universe"`
	Signatures jobs.Input[[]signature] `json:"signatures"`
	// Ranked is set where the signatures are whole tables of changes, and not lists.
	Ranked bool    `json:"ranked,omitempty"`
	Alpha  float64 `json:"alpha"`
	// Lambda is 0 where cross-validation chooses it.
	Lambda float64 `json:"lambda"`
	Seed   uint64  `json:"seed"`
	Size   size    `json:"size"`
}

type size struct {
	Signatures   int `json:"signatures"`
	Genes        int `json:"genes"`
	Families     int `json:"families"`
	Targets      int `json:"targets"`
	Interactions int `json:"interactions"`
}

// universe is what is known of the genes, which are numbered in order of name.
type universe struct {
	Genes    []string
	Families []knowledge.Family
	// Partners holds each gene's protein interactions, or none without --ppi.
	Partners []knowledge.Edges
}

// signature is a list of genes, or a table of their changes.
type signature struct {
	Name, Description string
	Listed            int // how many genes it had, in the universe or not
	Genes             []int
	// A table has these for each of its Genes. Mean is NaN where it gives none.
	Statistic, LogFC, Mean storage.Array[float64]
}

// fit is the regression of one signature.
type fit struct {
	// Lambda and Curve are a list's.
	Lambda float64
	Curve  curve
	// Explained is the share of variance that held-out genes confirm, or NaN where none were held out.
	Explained float64
	Terms     []term // the strongest first
}

// term is one family's part in a signature.
type term struct {
	_                         struct{} `cbor:",toarray"`
	Family                    int
	Coefficient, Standardised float64
	P, Q                      float64
	Supported                 bool
	Targets                   int // among the genes that could have been listed
	// Genes are its targets in a list, or among the genes that moved furthest its way.
	Genes    []int
	Expected float64 // how many of those chance would give
	Z        float64 // in a table, and NaN in a list
}

// Plan implements jobs.Job.
func (j *Job) Plan() jobs.Output[jobs.Result] {
	name, cost, rows, fitter := "regress", j.listCost(), int64(j.Size.Signatures)*25, j.listFitter
	if j.Ranked {
		name, cost, rows, fitter = "select", j.tableCost(), int64(j.Size.Signatures*j.Size.Families), j.tableFitter
	}
	shards := jobs.ShardsFor(j.Size.Signatures, cost.Seconds)
	cost.Stored = 200 * rows
	fits := jobs.Define(jobs.Stage{Name: name, Shards: shards, Needs: jobs.Needs(j.Universe, j.Signatures), Cost: cost},
		func(ctx context.Context, r *jobs.Reader, shard int) (fits []fit, err error) {
			u, signatures, err := j.inputs(ctx, r)
			if err != nil {
				return nil, err
			}
			fitOne, err := jobs.Shared(ctx, r, func() (fitFunc, int64, error) {
				fitOne, err := fitter(ctx, u)
				return fitOne, cost.Memory, err
			})
			span := jobs.Split(len(signatures), shards, shard)
			for i := span.Start; i < span.End && err == nil; i, err = i+1, ctx.Err() {
				fits = append(fits, fitOne(ctx, signatures[i]))
			}
			return fits, err
		})
	return jobs.Define(jobs.Stage{
		Name: "report", Shards: 1, Needs: jobs.Needs(j.Universe, j.Signatures, fits),
		Cost: jobs.Cost{Seconds: 0.02 + 5e-6*float64(rows), Memory: 32<<20 + 1000*rows, Stored: 300 * rows, Output: 300 * rows},
	}, func(ctx context.Context, r *jobs.Reader, _ int) (jobs.Result, error) {
		u, signatures, err := j.inputs(ctx, r)
		if err != nil {
			return jobs.Result{}, err
		}
		all, err := jobs.Concat(ctx, r, fits)
		if err != nil {
			return jobs.Result{}, err
		}
		return outcome{j, u, signatures, all}.result(), nil
	})
}

// fitFunc fits a signature. It is built once for all the shards on a worker.
type fitFunc func(context.Context, signature) fit

func (j *Job) inputs(ctx context.Context, r *jobs.Reader) (universe, []signature, error) {
	u, err := j.Universe.Read(ctx, r)
	if err != nil {
		return u, nil, err
	}
	signatures, err := j.Signatures.Read(ctx, r)
	return u, signatures, err
}
