package predict

import (
	"context"
	"math"
	"slices"

	"gonum.org/v1/gonum/floats"

	"mirgrid/jobs"
	"mirgrid/jobs/internal/cohort"
	"mirgrid/jobs/internal/contrast"
	"mirgrid/jobs/internal/seq"
	"mirgrid/jobs/internal/simd"
	"mirgrid/jobs/internal/stat"
	"mirgrid/jobs/internal/stat/linear"
	"mirgrid/storage"
)

// tests are the moderated t-tests of the genes, on real or on predicted values.
type tests struct {
	linear.Changes
	// ranked lists the genes that differ at all, the most differential first.
	ranked []int
}

func newTests(changes linear.Changes) tests {
	keys := make([]float64, len(changes.T))
	for i, t := range changes.T {
		keys[i] = -math.Abs(t)
	}
	return tests{changes, slices.DeleteFunc(stat.Order(keys), func(i int) bool { return changes.T[i] == 0 })}
}

func (d tests) top(k int) []int { return d.ranked[:min(k, len(d.ranked))] }

// shared counts the genes in both top lists that move the same way in both.
func shared(a, b tests, k int) int {
	return seq.CountFunc(seq.Common(a.top(k), seq.Distinct(b.top(k))), func(gene int) bool { return a.T[gene]*b.T[gene] > 0 })
}

// listSizes are the lengths of the lists that overlap.tsv compares.
func (c *comparison) listSizes(genes int) []int {
	return seq.Distinct(slices.DeleteFunc([]int{10, 20, 50, 100, 200, 500, 1000, 2000, c.TopGenes}, func(k int) bool { return k > max(c.TopGenes, genes/2) }))
}

// headlines are what one labelling of the samples gives. Genes move together, and
// predictions follow the real values whatever the groups, so only shuffled groups tell what chance gives.
type headlines struct {
	// Shared has the overlap at each of the listSizes.
	Shared []float64
	// RealSets and PredictedSets have each gene set's sum of t².
	RealSets, PredictedSets storage.Array[float64]
}

// headlines takes real tests that are empty if no gene was measured.
func (c *comparison) headlines(d design, actual, predicted tests) headlines {
	squares := func(t []float64) (sums []float64) {
		for i := 0; i < len(d.Sets.Members) && t != nil; i++ {
			values := seq.Pick(t, d.Sets.Members[i])
			sums = append(sums, simd.Dot(values, values))
		}
		return sums
	}
	h := headlines{RealSets: squares(actual.T), PredictedSets: squares(predicted.T)}
	for _, k := range c.listSizes(len(predicted.T)) {
		h.Shared = append(h.Shared, float64(shared(actual, predicted, k)))
	}
	return h
}

// planShuffles tests counts too on their logs, as voom would take several times as long to draw the same null.
func (s *stages) planShuffles() {
	c, measured, cost := s.Comparison, jobs.Input[contrast.Study](""), s.shuffleCost()
	if c.MRNA != nil {
		measured, cost.Seconds, cost.Memory = c.MRNA.Study, 2*cost.Seconds, cost.Memory+2*c.MRNA.StudyBytes()
	}
	cost.Seconds, cost.Stored = cost.Seconds*float64(c.Permutations), int64(c.Permutations)*(100+16*int64(c.SetCount))
	shards := jobs.ShardsFor(c.Permutations, cost.Seconds)
	s.shuffles = jobs.Define(jobs.Stage{
		Name: "shuffle", Shards: shards, Needs: jobs.Needs(s.Study, c.Design, measured, s.tiles), Params: []any{s.Seed, c.Permutations, c.TopGenes}, Cost: cost,
	}, func(ctx context.Context, r *jobs.Reader, shard int) (all []headlines, err error) {
		in, err := jobs.Shared(ctx, r, func() (testInput, int64, error) {
			in, err := s.readTestInput(ctx, r)
			return in, 8 * int64(len(in.predicted)) * int64(len(in.Columns)), err
		})
		if err != nil {
			return nil, err
		}
		values, err := measured.Read(ctx, r)
		for span := jobs.Split(c.Permutations, shards, shard); span.Len() > 0 && err == nil; span.Start++ {
			var actual, predicted linear.Changes
			model := in.shuffled(s.Seed, span.Start)
			if predicted.T, err = linear.TrendT(ctx, in.predicted, model); err == nil && measured != "" {
				actual.T, err = linear.TrendT(ctx, values.Rows(), model)
			}
			all = append(all, c.headlines(in.design, newTests(actual), newTests(predicted)))
		}
		return all, err
	})
}

// shuffled returns the model with its groups shuffled. It draws again while the
// covariates explain them wholly, which the true groups show is not always so.
func (d design) shuffled(seed uint64, draw int) linear.Design {
	model, random := d.Model, stat.Stream(seed, "predict shuffle", draw)
	for {
		if model.Tested = seq.Pick(d.Model.Tested, cohort.Design{Group: d.Model.Tested, Patients: d.Patients}.Permute(random)); model.Estimable() {
			return model
		}
	}
}

// changedSets returns, for each set, the chance that shuffled groups change any set as much as
// the true groups change this one (Westfall and Young's maximum statistic). sums has each set's
// statistic for the true groups and then for each shuffle; a set is scaled by its own spread among them.
func changedSets(sums [][]float64) []float64 {
	bySet := simd.Transposed(sums)
	for set, values := range bySet {
		bySet[set] = stat.Standardised(values)
	}
	var greatest, p []float64
	for _, z := range simd.Transposed(bySet)[1:] {
		// A shuffle may give the true groups, or their reverse, but for rounding.
		greatest = append(greatest, floats.Max(z)+1e-6)
	}
	for _, z := range bySet {
		p = append(p, stat.PermutationP(z[0], greatest))
	}
	return p
}
