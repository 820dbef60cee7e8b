// Package modules finds, for each miRNA, a small set of genes whose expression
// tells its level: MIMRMS, by mutual information and nearest neighbours.
package modules

import (
	"context"

	"mirgrid/jobs"
	"mirgrid/jobs/internal/knowledge"
	"mirgrid/storage"
)

// Analysis is the modules job.
var Analysis = jobs.Analysis{Name: "modules", Version: 2, New: func() jobs.Job { return new(job) }}

// The ways to select genes.
const (
	mimrms = "mimrms"
	mrmr   = "mrmr"
	linear = "linear"
)

var methods = []string{mimrms, mrmr, linear}

type job struct {
	Search search             `json:"search"`
	Halves jobs.Input[halves] `json:"halves"`
	// Compare adds the other methods.
	Compare bool                       `json:"compare"`
	PPI     jobs.Input[interactome]    `json:"ppi,omitempty"`
	Sets    jobs.Input[knowledge.Sets] `json:"gene_sets,omitempty"`

	Covariates []string `json:"covariates,omitempty"`
	SetCount   int      `json:"sets,omitempty"`
}

// search is all that the modules depend on. The tests of them come after.
type search struct {
	Method string `json:"method"`
	Size   int    `json:"size"`

	MiRNAs     jobs.Input[profiles] `json:"mirna"`
	Genes      jobs.Input[profiles] `json:"mrna"`
	MiRNACount int                  `json:"mirnas"`
	GeneCount  int                  `json:"genes"`
	Samples    int                  `json:"samples"`
}

// profiles is an expression matrix, a row for each name.
type profiles struct {
	Names []string
	Rows  []storage.Array[float64]
	// Patients is nil where each sample is a patient of its own.
	Patients []int
}

// stages are one method's.
type stages struct {
	method  string
	modules jobs.Output[[]module]
	heldOut jobs.Output[[]heldOut]
}

// Plan gives each method its stages, the chosen method first.
func (j *job) Plan() jobs.Output[jobs.Result] {
	all, needs := []stages{j.Search.plan(j.Halves)}, jobs.Needs(j.Search.MiRNAs, j.Search.Genes, j.PPI, j.Sets)
	for _, method := range methods {
		if rival := j.Search; j.Compare && method != rival.Method {
			rival.Method = method
			all = append(all, rival.plan(j.Halves))
		}
	}
	for _, s := range all {
		needs = append(needs, s.modules, s.heldOut)
	}
	picks := float64(j.Search.MiRNACount * j.Search.Size)
	cost := j.Search.cost(2e-6*picks+float64(len(all)*j.Search.MiRNACount)*(2e-5+1e-7*float64(j.SetCount)), 16, 150)
	cost.Output = cost.Stored
	return jobs.Define(jobs.Stage{Name: "report", Shards: 1, Needs: needs, Cost: cost},
		func(ctx context.Context, r *jobs.Reader, _ int) (jobs.Result, error) { return j.report(ctx, r, all) })
}

// plan selects genes, classifies with them, and repeats both on each half of the patients, in shards of miRNAs.
func (s search) plan(split jobs.Input[halves]) stages {
	selecting, classifying := s.cost(s.selectSeconds(s.Samples), 20, 45), s.cost(s.voteSeconds(s.Samples), 16, 65)
	shards := jobs.ShardsFor(s.MiRNACount, max(selecting.Seconds, classifying.Seconds))
	picks := jobs.Define(jobs.Stage{
		Name: "select_" + s.Method, Shards: shards, Needs: jobs.Needs(s.MiRNAs, s.Genes), Params: s, Cost: selecting,
	}, func(ctx context.Context, r *jobs.Reader, shard int) ([][]pick, error) {
		return s.selectGenes(ctx, r, jobs.Split(s.MiRNACount, shards, shard))
	})
	modules := jobs.Define(jobs.Stage{
		Name: "classify_" + s.Method, Shards: shards, Needs: jobs.Needs(s.MiRNAs, s.Genes, picks), Params: s, Cost: classifying,
	}, func(ctx context.Context, r *jobs.Reader, shard int) ([]module, error) {
		selected, err := picks.Read(ctx, r, shard)
		if err != nil {
			return nil, err
		}
		return s.classify(ctx, r, jobs.Split(s.MiRNACount, shards, shard), selected)
	})
	validating := s.cost(2*(s.selectSeconds(s.Samples/2)+s.voteSeconds(s.Samples/2)), 32, 1)
	parts := jobs.ShardsFor(s.MiRNACount, validating.Seconds)
	return stages{s.Method, modules, jobs.Define(jobs.Stage{
		Name: "validate_" + s.Method, Shards: parts, Needs: jobs.Needs(s.MiRNAs, s.Genes, split), Params: s, Cost: validating,
	}, func(ctx context.Context, r *jobs.Reader, shard int) ([]heldOut, error) {
		return s.validate(ctx, r, split, jobs.Split(s.MiRNACount, parts, shard))
	})}
}

func (s search) selectSeconds(samples int) float64 {
	n := float64(samples)
	perGene := float64(s.Size) * (1.4e-8 + 1.5e-11*n)
	switch s.Method {
	case mrmr:
		perGene /= 2
	case linear:
		perGene = 1e-7 + 4e-10*n
	}
	return float64(s.GeneCount) * (float64(s.MiRNACount)*perGene + 1e-8*n)
}

func (s search) voteSeconds(samples int) float64 {
	return float64(s.MiRNACount*s.Size) * float64(samples) * (1e-7 + 2e-10*float64(samples))
}

func (s search) cost(seconds float64, bytesPerValue, bytesPerPick int64) jobs.Cost {
	values := int64(s.MiRNACount+s.GeneCount) * int64(s.Samples)
	return jobs.Cost{Seconds: seconds, Memory: bytesPerValue*values + 32<<20, Stored: bytesPerPick * int64(s.MiRNACount*s.Size)}
}

func (s search) read(ctx context.Context, r *jobs.Reader) (mirnas, genes profiles, err error) {
	if mirnas, err = s.MiRNAs.Read(ctx, r); err == nil {
		genes, err = s.Genes.Read(ctx, r)
	}
	return mirnas, genes, err
}

func (s search) selectGenes(ctx context.Context, r *jobs.Reader, span jobs.Span) ([][]pick, error) {
	mirnas, genes, err := s.read(ctx, r)
	if err != nil {
		return nil, err
	}
	chooser, err := jobs.Shared(ctx, r, func() (*selector, int64, error) {
		chooser := newSelector(s.Method, genes.Rows)
		return chooser, chooser.bytes(), nil
	})
	if err != nil {
		return nil, err
	}
	var picks [][]pick
	for _, mirna := range mirnas.Rows[span.Start:span.End] {
		picks = append(picks, chooser.choose(ctx, mirna, s.Size))
		if err := ctx.Err(); err != nil {
			return nil, err
		}
	}
	return picks, nil
}

func (s search) classify(ctx context.Context, r *jobs.Reader, span jobs.Span, selected [][]pick) ([]module, error) {
	mirnas, genes, err := s.read(ctx, r)
	if err != nil {
		return nil, err
	}
	modules := make([]module, span.Len())
	for i, mirna := range mirnas.Rows[span.Start:span.End] {
		modules[i] = newModule(ctx, mirna, genes, selected[i])
	}
	return modules, nil
}
