// Package modules finds, for each miRNA, a small set of genes whose expression
// tells its level: MIMRMS, by mutual information and nearest neighbours.
package modules

import (
	"context"
	"math"
	"slices"

	"mirgrid/jobs"
	"mirgrid/jobs/internal/knowledge"
	"mirgrid/jobs/internal/stat"
	"mirgrid/storage"
)

// Analysis is the modules job.
var Analysis = jobs.Analysis{Name: "modules", Version: 1, New: func() jobs.Job { return new(job) }}

// The ways to select genes.
const (
	mimrms = "mimrms"
	mrmr   = "mrmr"
	linear = "linear"
)

type job struct {
	Search search                     `json:"search"`
	PPI    jobs.Input[interactome]    `json:"ppi,omitempty"`
	Sets   jobs.Input[knowledge.Sets] `json:"gene_sets,omitempty"`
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
}

// module is one miRNA's selected genes, and how well each prefix of them tells its level.
type module struct {
	Picks        []pick
	Correlations []float64
	Accuracy     []float64
	Majority     float64
}

// size is the length of the shortest prefix with the best accuracy.
func (m module) size() int { return slices.Index(m.Accuracy, slices.Max(m.Accuracy)) + 1 }

func (m module) accuracy() float64 { return slices.Max(m.Accuracy) }

// gain is rounded, so that modules that gain as many samples tie.
func (m module) gain() float64 { return math.Round((m.accuracy()-m.Majority)*1e9) / 1e9 }

// standsOut says whether the gain exceeds three standard errors of the majority's
// share. Choosing genes and size on the same samples seldom gains that much.
func (m module) standsOut(samples int) bool {
	return m.gain() > 3*math.Sqrt(m.Majority*(1-m.Majority)/float64(samples))
}

func (m module) genes() []int {
	genes := make([]int, m.size())
	for i := range genes {
		genes[i] = m.Picks[i].Gene
	}
	return genes
}

// Plan selects genes, then classifies with them, in shards of miRNAs.
func (j *job) Plan() jobs.Output[jobs.Result] {
	s := j.Search
	selecting, classifying, reporting := s.costs()
	shards := jobs.ShardsFor(s.MiRNACount, max(selecting.Seconds, classifying.Seconds))
	picks := jobs.Define(jobs.Stage{
		Name: "select", Shards: shards, Needs: jobs.Needs(s.MiRNAs, s.Genes), Params: s, Cost: selecting,
	}, func(ctx context.Context, r *jobs.Reader, shard int) ([][]pick, error) {
		return s.selectGenes(ctx, r, jobs.Split(s.MiRNACount, shards, shard))
	})
	modules := jobs.Define(jobs.Stage{
		Name: "classify", Shards: shards, Needs: jobs.Needs(s.MiRNAs, s.Genes, picks), Params: s, Cost: classifying,
	}, func(ctx context.Context, r *jobs.Reader, shard int) ([]module, error) {
		selected, err := picks.Read(ctx, r, shard)
		if err != nil {
			return nil, err
		}
		return s.classify(ctx, r, jobs.Split(s.MiRNACount, shards, shard), selected)
	})
	return jobs.Define(jobs.Stage{
		Name: "report", Shards: 1, Needs: jobs.Needs(s.MiRNAs, s.Genes, j.PPI, j.Sets, modules), Cost: reporting,
	}, func(ctx context.Context, r *jobs.Reader, _ int) (jobs.Result, error) {
		return j.report(ctx, r, modules)
	})
}

func (s search) costs() (selecting, classifying, reporting jobs.Cost) {
	picks, n := float64(s.MiRNACount*s.Size), float64(s.Samples)
	values := int64(s.MiRNACount+s.GeneCount) * int64(s.Samples)
	perGene := 2e-8 + 2e-11*n
	if s.Method == linear {
		perGene = 4e-10 * n / float64(s.Size)
	}
	cost := func(seconds float64, bytesPerValue, bytesPerPick int64) jobs.Cost {
		return jobs.Cost{Seconds: seconds, Memory: bytesPerValue*values + 32<<20, Stored: bytesPerPick * int64(picks)}
	}
	selecting = cost(picks*float64(s.GeneCount)*perGene+1e-8*float64(values), 20, 45)
	classifying = cost(picks*n*(6e-8+2.5e-10*n), 16, 65)
	reporting = cost(2e-6*picks, 16, 150)
	reporting.Output = reporting.Stored
	return selecting, classifying, reporting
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
		return chooser, int64(s.Samples) * int64(s.GeneCount+8*len(chooser.standardised)), nil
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
		levels, standardised := discretise(mirna), stat.Standardised(mirna)
		m := module{Picks: selected[i], Majority: majorityShare(levels)}
		values := make([][]float64, len(m.Picks))
		for rank, p := range m.Picks {
			values[rank] = stat.Standardised(genes.Rows[p.Gene])
			m.Correlations = append(m.Correlations, correlation(values[rank], standardised))
		}
		for _, correct := range leaveOneOut(ctx, values, levels) {
			m.Accuracy = append(m.Accuracy, float64(correct)/float64(s.Samples))
		}
		modules[i] = m
	}
	return modules, nil
}
