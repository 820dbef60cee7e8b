package infer

import (
	"context"
	"slices"

	"mirgrid/jobs"
	"mirgrid/jobs/internal/stat/measure"
	"mirgrid/storage"
)

// rankings describes each of an ensemble's scores, over a tile or over all pairs.
type rankings struct {
	Counts []storage.Array[int64]
	// Sample holds the codes of a few thousand pairs, to show how the methods agree.
	Sample []codes
	// Q is the q-value at each level of Spearman's ρ, where the test holds.
	Q storage.Array[float64]
}

// rankStage counts the codes of each tile, and adds the counts up.
func (e *ensemble) rankStage() jobs.Output[rankings] {
	const sampled = 20_000
	stride := e.Shape.pairs()/sampled | 1
	counts := defineTiles(e, "count", nil, float64(len(e.scores)), jobs.Cost{}, e.withScores(),
		func(ctx context.Context, r *jobs.Reader, t tile, _ int) (counted rankings, err error) {
			diagonal := t.diagonal()
			for _, p := range e.scores {
				gathered, err := t.gather(ctx, r, p)
				if err != nil {
					return counted, err
				}
				counts, sample := make([]int64, levels), codes{}
				for _, code := range gathered {
					counts[code]++
				}
				counts[0] -= int64(len(diagonal))
				for i := 0; i < len(gathered); i += stride {
					if _, unranked := slices.BinarySearch(diagonal, i); !unranked {
						sample = append(sample, gathered[i])
					}
				}
				counted.Counts, counted.Sample = append(counted.Counts, counts), append(counted.Sample, sample)
			}
			return counted, nil
		})

	withQ := e.resample == 0 && e.hasQ()
	cost := jobs.Cost{Seconds: float64(counts.Shards()*len(e.scores)*levels) * passSeconds, Memory: 32 * levels * int64(len(e.scores))}
	return jobs.Define(e.stage("rank", 1, withQ, cost, counts), func(ctx context.Context, r *jobs.Reader, _ int) (rankings, error) {
		total := rankings{Counts: make([]storage.Array[int64], len(e.scores)), Sample: make([]codes, len(e.scores))}
		for shard := range counts.Shards() {
			part, err := counts.Read(ctx, r, shard)
			if err != nil {
				return total, err
			}
			for m := range e.scores {
				total.Counts[m] = addCounts(total.Counts[m], part.Counts[m])
				total.Sample[m] = append(total.Sample[m], part.Sample[m]...)
			}
		}
		if withQ {
			total.Q = qValues(total.Counts[e.spearman], e.Shape)
		}
		return total, nil
	})
}

// addCounts adds a histogram to total, which may be nil.
func addCounts(total, counts []int64) []int64 {
	if total == nil {
		return slices.Clone(counts)
	}
	for level, count := range counts {
		total[level] += count
	}
	return total
}

// meanRanks returns the rank at each level, from 1 for the best pair. Ties take their mean rank.
func meanRanks(counts []int64) []float64 {
	ranks, better := make([]float64, len(counts)), int64(0)
	for level, count := range slices.Backward(counts) {
		ranks[level] = float64(2*better+count+1) / 2
		better += count
	}
	return ranks
}

// qValues is Benjamini and Hochberg's procedure on a histogram of |ρ|: the least
// p·N/(pairs at least as strong), among a level and all weaker ones.
func qValues(counts []int64, s shape) []float64 {
	q, least, test := make([]float64, len(counts)), 1.0, measure.SpearmanTest(s.Samples)
	pairs, asStrong := float64(s.pairs()), float64(s.pairs())
	for level, count := range counts {
		if count > 0 {
			least = min(least, test(correlationGrid.value(uint16(level)))*pairs/asStrong)
			asStrong -= float64(count)
		}
		q[level] = least
	}
	return q
}
