package predict

import (
	"context"
	"slices"

	"mirgrid/jobs"
	"mirgrid/jobs/internal/cohort"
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

// foldSamples lists the samples of each of so many folds. A patient's are in one.
func (j *Job) foldSamples(s study, count int) [][]int {
	if count == 0 {
		return nil
	}
	folds := make([][]int, count)
	for sample, fold := range (cohort.Design{Patients: s.Patients}).Folds(count, stat.Stream(j.Seed, "predict folds"), make([]int, j.Samples)) {
		folds[fold] = append(folds[fold], sample)
	}
	return folds
}

func (j *Job) newLearner(miRNAs, known [][]float64) (learner, error) {
	if j.Model == ridgeModel {
		return newRidge(miRNAs, known)
	}
	return newStepwise(miRNAs, known, j.PEnter), nil
}

// validate predicts the genes in some of the folds, each from the other folds alone.
func (j *Job) validate(ctx context.Context, s study, genes, folds jobs.Span) (tile, error) {
	miRNAs := s.miRNAs()
	if j.oneByOne() {
		return leaveOneOut(ctx, newStepwise(miRNAs, s.holdOut(nil).Known, j.PEnter), s, genes), nil
	}
	some, rows := j.foldSamples(s, j.Folds)[folds.Start:folds.End], make([][]float32, genes.Len())
	for _, held := range some {
		f := newFold(s, miRNAs, held)
		model, err := j.newLearner(f.miRNAs, f.Known)
		if err != nil {
			return tile{}, err
		}
		f.predict(ctx, s, genes, []learner{model}, func(_, gene, _ int, value float64) {
			rows[gene-genes.Start] = append(rows[gene-genes.Start], float32(value))
		})
	}
	return tile{slices.Concat(some...), slices.Concat(rows...)}, ctx.Err()
}

// oneByOne says whether validation can take stepwise's short cut.
func (j *Job) oneByOne() bool {
	return j.Model == stepwiseModel && j.Folds == j.Samples && j.Covariates == nil
}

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

// fold has the miRNAs of a training set, adjusted and scaled anew, and its held-out samples on that scale.
type fold struct {
	stat.Holdout
	miRNAs, samples [][]float64
}

func newFold(s study, miRNAs [][]float64, held []int) fold {
	f := fold{Holdout: s.holdOut(held)}
	train, test := f.StandardiseRows(miRNAs)
	f.miRNAs, f.samples = train, simd.Transposed(test)
	return f
}

// predict fits the genes by each model, which has the fold's miRNAs, and visits its predictions of the held-out samples in order.
func (f fold) predict(ctx context.Context, s study, genes jobs.Span, models []learner, visit func(model, gene, sample int, value float64)) {
	for first, block := range s.blocks(ctx, genes) {
		sd := make([]float64, len(block))
		for i, values := range block {
			block[i], _, sd[i] = f.Standardise(values)
		}
		for m, model := range models {
			for i, formula := range model.fit(ctx, first, block) {
				for k, sample := range f.samples {
					visit(m, first+i, f.Held[k], sd[i]*formula.predict(sample))
				}
			}
		}
	}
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
