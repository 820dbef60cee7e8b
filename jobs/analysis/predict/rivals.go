package predict

import (
	"context"
	"slices"

	"mirgrid/jobs"
	"mirgrid/jobs/internal/contrast"
	"mirgrid/jobs/internal/seq"
	"mirgrid/jobs/internal/simd"
	"mirgrid/jobs/internal/stat/linear"
	"mirgrid/storage"
)

// The baselines, beside the mean and the paper's stepwise model.
const (
	anticorrelatedRule = "negative-correlation"
	listedRule         = "predicted-targets"
)

// rivalFolds bounds the folds of the baselines, which have no short cut for leave-one-out.
const rivalFolds = defaultFolds

// rivals names the methods that stand beside the model.
func (j *Job) rivals() (names []string) {
	if j.Model != stepwiseModel {
		names = append(names, stepwiseModel)
	}
	if names = append(names, anticorrelatedRule); j.Pairs.Predicted > 0 {
		names = append(names, listedRule)
	}
	return names
}

// rival is what one of them achieves in some genes.
type rival struct {
	// Squares is the sum of the genes' squared RMSE.
	Squares float64
	Pairs   pairCounts
	// The rest needs two groups. Predicted has the held-out predictions in the design's columns, gene
	// after gene. Targeted lists the genes that a rule pairs with a differential miRNA.
	Predicted storage.Array[float32]
	Targeted  []int
}

func (s *stages) planRivals() {
	var groups jobs.Input[design]
	var miRNATest jobs.Output[contrast.Result]
	if c := s.Comparison; c != nil {
		groups, miRNATest = c.Design, c.MiRNA.Stage()
	}
	bands, cost := s.rivalCost()
	s.baselines = jobs.Define(jobs.Stage{
		Name: "baselines", Shards: bands, Needs: jobs.Needs(s.Study, s.Known, groups, miRNATest), Params: []any{s.rivals(), s.PEnter, s.Folds, s.Seed}, Cost: cost,
	}, func(ctx context.Context, r *jobs.Reader, band int) (_ []rival, err error) {
		t := trial{Job: s.Job, genes: jobs.Split(s.Genes, bands, band)}
		if t.study, err = s.Study.Read(ctx, r); err != nil {
			return nil, err
		}
		edges, err := s.Known.Read(ctx, r)
		if err != nil {
			return nil, err
		}
		if t.known = newKnownPairs(edges, t.genes); groups != "" {
			if t.design, err = groups.Read(ctx, r); err != nil {
				return nil, err
			}
			if t.miRNATest, err = miRNATest.Read(ctx, r, 0); err != nil {
				return nil, err
			}
		}
		return t.run(ctx)
	})
	if groups != "" {
		s.planRivalTests()
	}
}

// planRivalTests compares the groups in each rival's predictions, a shard each.
func (s *stages) planRivalTests() {
	cost := s.testCost()
	cost.Seconds, cost.Memory = cost.Seconds*float64(len(s.rivals())), cost.Memory+s.cellCost(0, 4*int64(len(s.rivals()))).Stored
	s.rivalTests = jobs.Define(jobs.Stage{
		Name: "test_baselines", Shards: len(s.rivals()), Needs: jobs.Needs(s.Comparison.Design, s.baselines), Params: 0, Cost: cost,
	}, func(ctx context.Context, r *jobs.Reader, method int) (linear.Changes, error) {
		d, err := s.Comparison.Design.Read(ctx, r)
		if err != nil {
			return linear.Changes{}, err
		}
		bands, err := s.baselines.ReadAll(ctx, r)
		if err != nil {
			return linear.Changes{}, err
		}
		var rows [][]float64
		for _, band := range bands {
			rows = slices.AppendSeq(rows, slices.Chunk(seq.Convert[float64](band[method].Predicted), len(d.Columns)))
		}
		fit, err := linear.Trend(ctx, rows, d.Model)
		return fit.Changes, err
	})
}

// trial runs the rivals on a band of genes.
type trial struct {
	*Job
	study     study
	genes     jobs.Span
	known     *knownPairs
	design    design
	miRNATest contrast.Result
}

func (t trial) newLearner(method string, miRNAs, known [][]float64) learner {
	switch method {
	case anticorrelatedRule:
		return newAnticorrelated(miRNAs, known)
	case listedRule:
		return newListed(miRNAs, t.known)
	}
	return newStepwise(miRNAs, known, t.PEnter)
}

func (t trial) run(ctx context.Context) ([]rival, error) {
	methods, miRNAs, folds := t.rivals(), t.study.miRNAs(), t.foldSamples(t.study, min(t.Folds, rivalFolds))
	predicted := make([][][]float64, len(methods)) // by method, gene and sample
	for m := range predicted {
		predicted[m] = simd.Rows[float64](t.genes.Len(), t.Samples)
	}
	for _, held := range folds {
		f := newFold(t.study, miRNAs, held)
		var models []learner
		for _, method := range methods {
			models = append(models, t.newLearner(method, f.miRNAs, f.Known))
		}
		f.predict(ctx, t.study, t.genes, models, func(model, gene, sample int, value float64) { predicted[model][gene-t.genes.Start][sample] = value })
	}
	rivals := make([]rival, len(methods))
	for first, block := range t.study.blocks(ctx, t.genes) {
		for i, rest := range t.study.unexplained(block, folds) {
			for m := range rivals {
				values := predicted[m][first-t.genes.Start+i]
				rmse := distance(rest, values)
				rivals[m].Squares += rmse * rmse
				rivals[m].Predicted = append(rivals[m].Predicted, seq.Convert[float32](t.design.columns(values))...)
			}
		}
	}
	for m, method := range methods {
		t.countPairs(ctx, &rivals[m], t.newLearner(method, miRNAs, t.study.holdOut(nil).Known))
	}
	return rivals, ctx.Err()
}

// countPairs counts what a learner names when it sees all samples: a rule's pairs, or a model's negative coefficients.
func (t trial) countPairs(ctx context.Context, r *rival, model learner) {
	for first, block := range t.study.blocks(ctx, t.genes) {
		rule, isRule := model.(pooled)
		if !isRule {
			for i, f := range model.fit(ctx, first, block) {
				for term, value := range f.coefficients {
					if value < 0 {
						r.Pairs.count(t.known.mark(f.miRNA(term), first+i))
					}
				}
			}
			continue
		}
		for i, weights := range rule.choose(first, block) {
			targeted := false
			for miRNA, weight := range weights {
				if weight != 0 {
					r.Pairs.count(t.known.mark(miRNA, first+i))
					targeted = targeted || t.miRNATest.P != nil && t.miRNATest.P[miRNA] < paperP
				}
			}
			if targeted {
				r.Targeted = append(r.Targeted, first+i)
			}
		}
	}
}
