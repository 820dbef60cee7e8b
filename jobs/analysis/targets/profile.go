package targets

import (
	"context"
	"errors"
	"math"
	"slices"

	"gonum.org/v1/gonum/floats"
	"gonum.org/v1/gonum/mat"

	"mirgrid/jobs"
	"mirgrid/jobs/internal/simd"
	"mirgrid/jobs/internal/stat"
	"mirgrid/jobs/internal/stat/linear"
	"mirgrid/jobs/internal/stat/sites"
	"mirgrid/storage"
)

// profileStage stores, for each of the candidates' sets, how high its genes are in each sample.
//
// Tissue mix and batch drive most correlations. They are the leading components of
// C = YᵀY, so both matrices are multiplied by M^−½, with M = C + (C's mean eigenvalue)·I.
// The sum of a miRNA x's correlations with a set's genes y, weighted by w, is then
// proportional to x·p, where p = M⁻¹ Σ w y / √(yᵀM⁻¹y) is the set's profile. So no miRNA
// is ever correlated with every gene. Each profile has length 1, which gives all sets
// one null, however much their genes move together.
func (j *Job) profileStage() jobs.Output[storage.Array[float64]] {
	stage := jobs.Stage{Name: "profile", Shards: 1, Needs: jobs.Needs(j.Study, j.Candidates), Params: j.Size.MiRNAs, Cost: j.profileCost()}
	return jobs.Define(stage, func(ctx context.Context, r *jobs.Reader, _ int) (storage.Array[float64], error) {
		s, c, err := j.inputs(ctx, r)
		if err != nil {
			return nil, err
		}
		score, _ := s.scorer()
		genes := make([][]float64, len(s.Genes.Features))
		for g := 0; g < len(genes) && ctx.Err() == nil; g++ {
			genes[g] = score(s.Genes.filled(g))
		}
		damping, err := damp(ctx, genes, len(s.Labels))
		if err != nil {
			return nil, err
		}
		sets, load := c.sets(len(genes))
		profiles := simd.Product(sites.ColumnScores(ctx, load, sets, genes), damping)
		for profile := range slices.Chunk(profiles, len(damping)) {
			toUnit(profile)
		}
		return profiles, nil
	})
}

// scorer returns a function that gives a feature's normal scores, less the
// covariates and of length 1, and the degrees of freedom that are left in them.
func (s study) scorer() (score func(values []float64) []float64, df int) {
	samples := len(s.Labels)
	model, normalScores := linear.Intercept(samples).With(s.Design.Terms...), stat.NormalScorer(samples)
	return func(values []float64) []float64 {
		scores := normalScores(values)
		if model.Remove(scores); linear.Squares(scores) < 1e-12 {
			clear(scores)
		}
		toUnit(scores)
		return scores
	}, samples - len(model)
}

func toUnit(x []float64) {
	if squares := linear.Squares(x); squares > 0 {
		floats.Scale(1/math.Sqrt(squares), x)
	}
}

// damp returns M⁻¹, and divides each gene by its length after damping.
func damp(ctx context.Context, genes [][]float64, samples int) ([][]float64, error) {
	products, err := linear.CrossProduct(ctx, len(genes), samples, func(g int, row []float64) { copy(row, genes[g]) })
	if err != nil {
		return nil, err
	}
	for i := range products {
		products[i][i] += float64(len(genes)) / float64(samples) // each gene adds 1 to the trace
	}
	var factors mat.Cholesky
	var inverse mat.SymDense
	if !factors.Factorize(mat.NewSymDense(samples, slices.Concat(products...))) || factors.InverseTo(&inverse) != nil {
		return nil, errors.New("the samples' covariance has no inverse")
	}
	damping := simd.Reshape(mat.DenseCopyOf(&inverse).RawMatrix().Data, samples)
	for block := range slices.Chunk(genes, 512) {
		for g, damped := range simd.Reshape(simd.Product(block, damping), len(block)) {
			if squares := simd.Dot(damped, block[g]); squares > 0 {
				floats.Scale(1/math.Sqrt(squares), block[g])
			}
		}
		if err := ctx.Err(); err != nil {
			return nil, err
		}
	}
	return damping, nil
}
