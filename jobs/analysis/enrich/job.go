// Package enrich finds the miRNAs whose targets explain a list of genes, by
// elastic-net regression with protein context (Alshalalfa and Alhajj 2013).
package enrich

import (
	"cmp"
	"context"
	"slices"

	"gonum.org/v1/gonum/floats"

	"mirgrid/jobs"
	"mirgrid/jobs/internal/knowledge"
	"mirgrid/jobs/internal/stat"
	"mirgrid/storage"
)

// Analysis is enrich.
var Analysis = jobs.Analysis{Name: "enrich", Version: 1, New: func() jobs.Job { return new(Job) }}

// Job regresses each signature on the miRNA families.
type Job struct {
	Universe   jobs.Input[universe]    `json:"universe"`
	Signatures jobs.Input[[]signature] `json:"signatures"`
	// Lambda is 0 where cross-validation chooses it.
	Lambda float64 `json:"lambda"`
	Seed   uint64  `json:"seed"`
	Size   size    `json:"size"`
}

type size struct {
	Signatures   int `json:"signatures"`
	Genes        int `json:"genes"`
	Families     int `json:"families"`
	Interactions int `json:"interactions"`
}

// universe is what is known of the genes, which are numbered in order of name.
type universe struct {
	Genes    []string
	Families []family
	// Partners holds each gene's protein interactions, or none without --ppi.
	Partners []knowledge.Edges
}

// family is the miRNAs that have exactly the same targets.
type family struct {
	MiRNAs  []string
	Targets storage.Array[int32]
}

type signature struct {
	Name   string
	Listed int // how many genes it had, in the universe or not
	Genes  []int
}

// fit is the regression of one signature.
type fit struct {
	Lambda float64
	Curve  curve
	// Explained is the share of variance that held-out genes confirm; 0 at a given λ.
	Explained float64
	Terms     []term // by falling standardised coefficient
}

// term is a family whose coefficient is not 0.
type term struct {
	_                         struct{} `cbor:",toarray"`
	Family                    int
	Coefficient, Standardised float64
	P, Q                      float64
	Genes                     []int // its direct targets in the signature
}

// Plan implements jobs.Job.
func (j *Job) Plan() jobs.Output[jobs.Result] {
	families, signatures := float64(j.Size.Families), float64(j.Size.Signatures)
	setUp, each := 0.01+2e-11*float64(j.Size.Genes)*families*families, 1e-3+1.2e-7*families*min(families, crowded)
	if j.Lambda > 0 {
		each /= 10
	}
	shards, rows := jobs.ShardsFor(j.Size.Signatures, each*signatures), int64(j.Size.Signatures)*25
	fits := jobs.Define(jobs.Stage{
		Name: "regress", Shards: shards, Needs: jobs.Needs(j.Universe, j.Signatures),
		Cost: jobs.Cost{Seconds: setUp + each*signatures, Memory: j.designBytes() + 32<<20, Stored: 120 * rows},
	}, func(ctx context.Context, r *jobs.Reader, shard int) ([]fit, error) {
		return j.regress(ctx, r, jobs.Split(j.Size.Signatures, shards, shard))
	})
	return jobs.Define(jobs.Stage{
		Name: "report", Shards: 1, Needs: jobs.Needs(j.Universe, j.Signatures, fits),
		Cost: jobs.Cost{Seconds: 0.01 + 3e-6*float64(rows), Memory: 32<<20 + 600*rows, Stored: 150 * rows, Output: 150 * rows},
	}, func(ctx context.Context, r *jobs.Reader, _ int) (jobs.Result, error) {
		u, signatures, err := j.inputs(ctx, r)
		if err != nil {
			return jobs.Result{}, err
		}
		all, err := fits.ReadAll(ctx, r)
		if err != nil {
			return jobs.Result{}, err
		}
		return outcome{j, u, signatures, slices.Concat(all...)}.result(), nil
	})
}

func (j *Job) inputs(ctx context.Context, r *jobs.Reader) (universe, []signature, error) {
	u, err := j.Universe.Read(ctx, r)
	if err != nil {
		return u, nil, err
	}
	signatures, err := j.Signatures.Read(ctx, r)
	return u, signatures, err
}

func (j *Job) folds() int {
	if j.Lambda > 0 {
		return 1
	}
	return folds
}

func (j *Job) designBytes() int64 {
	return 8 * int64(j.folds()+1) * int64(j.Size.Families) * int64(j.Size.Families)
}

// workspace is built once for all the shards on a worker.
type workspace struct {
	*design
	targets    *stat.SetIndex
	signatures []signature
}

func (j *Job) newWorkspace(ctx context.Context, r *jobs.Reader) (w workspace, err error) {
	u, signatures, err := j.inputs(ctx, r)
	if err != nil {
		return w, err
	}
	targets := make([][]int, len(u.Families))
	for i, f := range u.Families {
		for _, gene := range f.Targets {
			targets[i] = append(targets[i], int(gene))
		}
	}
	foldOf := stat.Stream(j.Seed, "enrich folds").Perm(len(u.Genes))
	for gene := range foldOf {
		foldOf[gene] %= j.folds()
	}
	d, err := newDesign(ctx, newContextMatrix(len(u.Genes), targets, u.Partners), foldOf, j.folds())
	return workspace{d, stat.NewSetIndex(len(u.Genes), targets), signatures}, err
}

func (j *Job) regress(ctx context.Context, r *jobs.Reader, span jobs.Span) ([]fit, error) {
	w, err := jobs.Shared(ctx, r, func() (workspace, int64, error) {
		w, err := j.newWorkspace(ctx, r)
		return w, j.designBytes(), err
	})
	if err != nil {
		return nil, err
	}
	var fits []fit
	for _, s := range w.signatures[span.Start:span.End] {
		if err := ctx.Err(); err != nil {
			return nil, err
		}
		fits = append(fits, w.fit(ctx, s.Genes, j.Lambda))
	}
	return fits, nil
}

func (w workspace) fit(ctx context.Context, genes []int, lambda float64) fit {
	net, lambda, errors := w.regress(ctx, genes, lambda)
	f := fit{Lambda: lambda, Curve: errors}
	if len(errors.Error) > 0 {
		f.Explained = max(0, 1-floats.Min(errors.Error)/(net.sdY*net.sdY))
	}
	overlaps := slices.Repeat([]stat.Overlap{{P: 1, Q: 1}}, len(net.b))
	for _, overlap := range w.targets.Test(genes) {
		overlaps[overlap.Set] = overlap
	}
	for family, b := range net.b {
		if o := overlaps[family]; b != 0 {
			f.Terms = append(f.Terms, term{
				Family: family, Coefficient: b / net.sd[family], Standardised: b / net.sdY, P: o.P, Q: o.Q, Genes: o.Genes,
			})
		}
	}
	slices.SortStableFunc(f.Terms, func(a, b term) int { return cmp.Compare(b.Standardised, a.Standardised) })
	return f
}
