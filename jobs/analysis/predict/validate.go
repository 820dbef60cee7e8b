package predict

import (
	"context"
	"slices"

	"mirgrid/jobs"
	"mirgrid/jobs/internal/seq"
	"mirgrid/jobs/internal/simd"
	"mirgrid/jobs/internal/stat"
	"mirgrid/storage"
)

// tile holds predictions for a band of genes in some of the samples.
//
// A prediction is a difference from the mean of the training samples, in
// standard deviations of the whole cohort. That mean is kept out because it
// falls whenever the held-out value rises: a gene with no miRNA at all would
// otherwise mirror its real values, and repeat their t-test.
type tile struct {
	Samples []int
	Values  storage.Array[float32] // gene after gene
}

// foldSamples lists the samples of each fold.
func (j *Job) foldSamples() [][]int {
	if j.Folds == 0 {
		return nil
	}
	place := stat.Stream(j.Seed, "predict folds").Perm(j.Samples)
	folds := make([][]int, j.Folds)
	for sample := range place {
		fold := place[sample] % j.Folds
		folds[fold] = append(folds[fold], sample)
	}
	return folds
}

func (j *Job) newLearner(miRNAs [][]float64) (learner, error) {
	if j.Model == ridgeModel {
		return newRidge(miRNAs)
	}
	return newStepwise(miRNAs, j.PEnter), nil
}

// validate predicts the genes in some of the folds, each from the other folds alone.
func (j *Job) validate(ctx context.Context, s study, genes, folds jobs.Span) (t tile, err error) {
	miRNAs := s.miRNAs()
	if j.oneByOne() {
		return leaveOneOut(ctx, newStepwise(miRNAs, j.PEnter), s, genes), nil
	}
	rows := make([][]float32, genes.Len())
	for _, held := range j.foldSamples()[folds.Start:folds.End] {
		predicted, err := j.predictFold(ctx, s, miRNAs, genes, stat.NewHoldout(j.Samples, held))
		if err != nil {
			return t, err
		}
		t.Samples = append(t.Samples, held...)
		for gene, values := range simd.Reshape(predicted, len(rows)) {
			rows[gene] = append(rows[gene], values...)
		}
	}
	t.Values = slices.Concat(rows...)
	return t, nil
}

// oneByOne says whether validation can take stepwise's short cut.
func (j *Job) oneByOne() bool { return j.Model == stepwiseModel && j.Folds == j.Samples }

// leaveOneOut predicts each gene in each sample from a selection and fit on the
// other samples, as a difference from their mean.
func leaveOneOut(ctx context.Context, model *stepwise, s study, genes jobs.Span) tile {
	t, n := newTile(len(s.Samples), genes.Len()), float64(len(s.Samples))
	for _, block := range s.blocks(ctx, genes) {
		for gene, correlations := range model.correlate(block) {
			if ctx.Err() != nil {
				break
			}
			for held, value := range block[gene] {
				model.selector.forward(correlations, held, value)
				// A sample lies further from the others' mean than from the mean of all.
				t.Values = append(t.Values, float32(model.selector.chosen.predict(model.selector.bySample[held])*n/(n-1)))
			}
		}
	}
	return t
}

// predictFold repeats the scaling and the fit on a training set.
func (j *Job) predictFold(ctx context.Context, s study, miRNAs [][]float64, genes jobs.Span, fold stat.Holdout) ([]float32, error) {
	train, held := fold.StandardiseRows(miRNAs)
	model, err := j.newLearner(train)
	if err != nil {
		return nil, err
	}
	samples, predicted := simd.Transposed(held), make([]float32, 0, len(fold.Held)*genes.Len())
	for _, block := range s.blocks(ctx, genes) {
		sd := make([]float64, len(block))
		for i, values := range block {
			block[i], _, sd[i] = fold.Standardise(values)
		}
		for i, f := range model.fit(ctx, block) {
			for _, sample := range samples {
				predicted = append(predicted, float32(sd[i]*f.predict(sample)))
			}
		}
	}
	return predicted, ctx.Err()
}

// apply predicts every sample from saved formulas.
func apply(ctx context.Context, s study, genes []geneModel) tile {
	t, samples := newTile(len(s.Samples), len(genes)), simd.Transposed(s.miRNAs())
	for i := 0; i < len(genes) && ctx.Err() == nil; i++ {
		f := genes[i].formula()
		for _, sample := range samples {
			t.Values = append(t.Values, float32(f.predict(sample)))
		}
	}
	return t
}

// newTile makes room for all samples.
func newTile(samples, genes int) tile {
	return tile{seq.Places(samples), make([]float32, 0, samples*genes)}
}
