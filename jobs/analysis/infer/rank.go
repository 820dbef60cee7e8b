package infer

import (
	"context"
	"slices"

	"mirgrid/jobs"
	"mirgrid/jobs/internal/seq"
	"mirgrid/storage"
)

// rankings describes each method's scores, over a tile or over all pairs.
type rankings struct {
	Counts []storage.Array[int64]
	// Sample holds the codes of a few thousand pairs, to show how the methods agree.
	Sample []codes
}

// rankStage counts the codes of each tile, and adds the counts up.
func (e *ensemble) rankStage() jobs.Output[rankings] {
	const sampled = 20_000
	stride, voting := e.Shape.pairs()/sampled|1, e.scores[:len(e.Methods)]
	counts := defineTiles(e, "count", len(voting), float64(len(voting)), jobs.Cost{}, e.withScores(),
		func(ctx context.Context, r *jobs.Reader, t tile, _ int) (counted rankings, err error) {
			diagonal, sample, copies := t.diagonal(), t.every(stride), int64(1)
			if t.mirrored {
				copies = 2
			}
			for _, p := range voting {
				gathered, err := t.gather(ctx, r, p)
				if err != nil {
					return counted, err
				}
				counts := make([]int64, levels)
				for _, code := range gathered {
					counts[code] += copies
				}
				counts[0] -= int64(len(diagonal))
				counted.Counts, counted.Sample = append(counted.Counts, counts), append(counted.Sample, seq.Pick(gathered, sample))
			}
			return counted, nil
		})

	cost := jobs.Cost{Seconds: float64(counts.Shards()*len(voting)*levels) * passSeconds, Memory: 32 * levels * int64(len(voting))}
	return jobs.Define(e.stage("rank", 1, nil, cost, counts), func(ctx context.Context, r *jobs.Reader, _ int) (rankings, error) {
		total := rankings{Counts: make([]storage.Array[int64], len(voting)), Sample: make([]codes, len(voting))}
		for shard := range counts.Shards() {
			part, err := counts.Read(ctx, r, shard)
			if err != nil {
				return total, err
			}
			for m := range voting {
				total.Counts[m] = addCounts(total.Counts[m], part.Counts[m])
				total.Sample[m] = append(total.Sample[m], part.Sample[m]...)
			}
		}
		return total, nil
	})
}

// every lists the places of one pair in each stride, of the tile and of any transpose that it stands for.
func (t tile) every(stride int) (places []int) {
	for place := 0; place < t.size(); place += stride {
		if t.sources[place/len(t.targets)] != t.targets[place%len(t.targets)] {
			places = append(places, place)
		}
		if t.mirrored {
			places = append(places, place%len(t.sources)*len(t.targets)+place/len(t.sources))
		}
	}
	return places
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
