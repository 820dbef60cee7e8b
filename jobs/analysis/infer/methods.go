package infer

import (
	"context"
	"math"
	"slices"

	"mirgrid/jobs"
	"mirgrid/jobs/internal/stat/measure"
)

// method is one way to score pairs.
type method struct {
	name string
	grid grid
	// symmetric gives (a, b) and (b, a) one score, the larger if they differ.
	symmetric bool
	plan      func(*ensemble, *method) patches
	// about completes "Each ordered pair of features was scored by …", and citation is its source.
	about, citation string
}

// methods is in the order of the columns of edges.tsv.
var methods = []*method{
	{"pearson", correlationGrid, true, planPearson, "absolute Pearson correlation", ""},
	{"spearman", correlationGrid, true, planSpearman, "absolute Spearman correlation", ""},
	{"dcor", correlationGrid, true, planDcor, "distance correlation (Székely et al. 2007)",
		"Székely GJ, Rizzo ML, Bakirov NK (2007). Measuring and testing dependence by correlation of distances. Annals of Statistics 35:2769–2794."},
	{"clr", clrGrid, true, planCLR, "CLR (Faith et al. 2007)",
		"Faith JJ, et al. (2007). Large-scale mapping and validation of Escherichia coli transcriptional regulation from a compendium of expression profiles. PLoS Biology 5:e8."},
	{"mrnetb", informationGrid, true, planMRNETB, "MRNETB (Meyer et al. 2010)",
		"Meyer PE, Marbach D, Roy S, Kellis M (2010). Information-theoretic inference of gene networks using backward elimination. BIOCOMP, 700–705."},
	{"genie3", importanceGrid, false, planGenie3, "GENIE3's random forests (Huynh-Thu et al. 2010)",
		"Huynh-Thu VA, Irrthum A, Wehenkel L, Geurts P (2010). Inferring regulatory networks from expression data using tree-based methods. PLoS ONE 5:e12776."},
	{"boost", boostGrid, false, planBoost, "gradient boosting (after Sławek and Arodz 2013)",
		"Sławek J, Arodz T (2013). ENNET: inferring large gene regulatory networks from expression data using gradient boosting. BMC Systems Biology 7:106."},
}

// MethodNames lists every method.
func MethodNames() []string {
	names := make([]string, len(methods))
	for i, m := range methods {
		names[i] = m.name
	}
	return names
}

func methodIndex(name string) int { return slices.Index(MethodNames(), name) }

// CPU seconds, for shard bounds and --dry-run.
const (
	multiplyAddSeconds = 4e-11 // in float64
	logarithmSeconds   = 6e-9
	// passSeconds is for making, storing or reading one pair's code.
	passSeconds = 4e-9
)

func (s shape) correlationSeconds() float64 {
	return float64(s.Samples)*multiplyAddSeconds + 2*passSeconds
}

func planPearson(e *ensemble, m *method) patches {
	return e.scoreStage(m, e.correlationScoring(measure.Pearson))
}

// planSpearman scores the ρ that q tests. A resample has no q, and takes the plain ρ of its values.
func planSpearman(e *ensemble, m *method) patches {
	s := e.correlationScoring(measure.Spearman)
	if e.resample == 0 {
		s.needs, s.shared = e.ranks, e.Shape.ranksBytes()
		s.layout = e.Shape.tiled(e.Shape.correlationSeconds() + e.gapSeconds())
		s.build = func(ctx context.Context, r *jobs.Reader, _ dataset) (scorer, error) {
			ranks, err := e.readRanks(ctx, r)
			return ranks.Absolute, err
		}
	}
	return e.scoreStage(m, s)
}

func (e *ensemble) correlationScoring(prepare func([][]float64) measure.Correlation) scoring {
	return scoring{
		layout: e.Shape.tiled(e.Shape.correlationSeconds()), shared: e.Shape.matrixBytes(),
		build: func(_ context.Context, _ *jobs.Reader, d dataset) (scorer, error) {
			return prepare(d.rows).Absolute, nil
		},
	}
}

func planDcor(e *ensemble, m *method) patches {
	n := float64(e.Shape.Samples)
	seconds := n*n/4*multiplyAddSeconds + 2*passSeconds
	switch {
	case e.Shape.Sparse:
		seconds = n*5e-11 + 4*passSeconds
	case n > measure.ProductSamples:
		seconds = n * math.Log2(n) * 3e-9
	}
	return e.scoreStage(m, scoring{
		layout: e.Shape.tiled(seconds), shared: 3 * e.Shape.matrixBytes(),
		build: func(_ context.Context, _ *jobs.Reader, d dataset) (scorer, error) {
			return measure.NewDistances(d.rows).Correlations, nil
		},
	})
}

func planCLR(e *ensemble, m *method) patches {
	s := e.Shape
	perPair, involved := s.correlationSeconds()+logarithmSeconds, s.involved()
	seconds := (float64(s.Samples)*multiplyAddSeconds + logarithmSeconds) * float64(involved) * float64(s.Background)
	bands := jobs.ShardsFor(involved, seconds)
	backgrounds := jobs.Define(e.stage("clr.background", bands, nil, jobs.Cost{Seconds: seconds, Memory: 3*s.matrixBytes() + 2048*int64(s.Background)}, e.Values),
		func(ctx context.Context, r *jobs.Reader, band int) ([]measure.Background, error) {
			type prepared struct {
				spearman        measure.Correlation
				involved, among []int
			}
			p, err := share(ctx, r, e, s.matrixBytes(), func(d dataset) (prepared, error) {
				return prepared{measure.Spearman(d.rows), d.involved(), d.Background}, nil
			})
			if err != nil {
				return nil, err
			}
			return p.spearman.Backgrounds(ctx, cut(p.involved, jobs.Split(involved, bands, band)), p.among)
		})
	return e.scoreStage(m, scoring{
		layout: s.tiled(perPair), shared: s.matrixBytes(), needs: backgrounds,
		build: func(ctx context.Context, r *jobs.Reader, d dataset) (scorer, error) {
			inOrder, err := jobs.Concat(ctx, r, backgrounds)
			if err != nil {
				return nil, err
			}
			spearman, byFeature := measure.Spearman(d.rows), make([]measure.Background, s.Features)
			for i, feature := range d.involved() {
				byFeature[feature] = inOrder[i]
			}
			return func(ctx context.Context, targets, sources []int) ([]float64, error) {
				return spearman.CLR(ctx, byFeature, targets, sources)
			}, nil
		},
	})
}

func planMRNETB(e *ensemble, m *method) patches {
	const cellSeconds = 1e-10
	cells := int64(e.Shape.Sources) * int64(e.Shape.Sources)
	perTarget := float64(cells)*cellSeconds + float64(e.Shape.Sources)*(e.Shape.correlationSeconds()+logarithmSeconds)
	return e.scoreStage(m, scoring{
		layout: e.Shape.banded(perTarget), shared: 2*cells + e.Shape.matrixBytes(),
		build: func(ctx context.Context, _ *jobs.Reader, d dataset) (scorer, error) {
			mrnetb, err := measure.NewMRNETB(ctx, measure.Spearman(d.rows), d.Sources)
			return func(ctx context.Context, targets, _ []int) ([]float64, error) { return mrnetb.Scores(ctx, targets) }, err
		},
	})
}
