package infer

import (
	"context"

	"mirgrid/jobs"
	"mirgrid/jobs/internal/seq"
	"mirgrid/jobs/internal/stat"
	"mirgrid/jobs/internal/stat/forest"
	"mirgrid/storage"
)

// groveSeconds is the longest that one shard spends on a batch of targets. Each further
// shard of their trees stores a copy of their scores, so it is longer than most shards.
const groveSeconds = 4 * jobs.ShardSeconds

func planGenie3(e *ensemble, m *method) patches {
	s, estimate := e.Shape, forest.Genie3Seconds
	if s.Sparse {
		estimate = forest.SparseGenie3Seconds
	}
	seconds := estimate(s.Samples, s.Sources, e.Trees)
	if seconds > groveSeconds {
		return planGroves(e, m, seconds)
	}
	return e.scoreStage(m, scoring{
		layout: s.batched(forest.Batch, seconds*forest.BatchShare(s.Targets)), shared: s.forestBytes(), params: []any{e.Trees, e.Seed},
		build: func(ctx context.Context, _ *jobs.Reader, d dataset) (scorer, error) {
			w, err := e.newWood(ctx, d)
			return func(ctx context.Context, targets, _ []int) ([]float64, error) {
				gains, err := w.gains(ctx, targets, e.Trees, 0)
				return forest.Importances(gains, s.Sources), err
			}, err
		},
	})
}

func (s shape) forestBytes() int64 { return s.matrixBytes() + forest.Memory(s.Samples, s.Sources) }

// A wood is an ensemble's matrix, ready for its forests.
type wood struct {
	dataset
	regulators *forest.Regulators
	seed       uint64
}

func (e *ensemble) newWood(ctx context.Context, d dataset) (wood, error) {
	regulators, err := forest.New(ctx, seq.Pick(d.rows, d.Sources))
	return wood{d, regulators, stat.Seed(e.Seed, "genie3", e.resample)}, err
}

// gains grows one grove of each target's trees. A target's own random stream follows its name.
func (w wood) gains(ctx context.Context, features []int, trees, grove int) ([]float64, error) {
	targets, selves := make([]forest.Target, len(features)), placesAmong(w.Sources, features)
	for i, t := range features {
		targets[i] = forest.Target{Values: w.rows[t], Self: selves[i], Seed: stat.Seed(w.seed, w.Names[t], grove)}
	}
	return w.regulators.Gains(ctx, targets, trees, stat.Seed(w.seed, grove))
}

// planGroves is for batches that each take too long for one shard. Several shards
// share a batch's trees, and a second stage adds up their gains.
func planGroves(e *ensemble, m *method, batchSeconds float64) patches {
	s := e.Shape
	groves, batches := jobs.ShardsFor(e.Trees, batchSeconds*jobs.ShardSeconds/groveSeconds), ceilDiv(s.Targets, forest.Batch)
	cost := jobs.Cost{
		Seconds: batchSeconds * forest.BatchShare(s.Targets) * float64(batches),
		Memory:  s.matrixBytes() + s.forestBytes(), Stored: 4 * int64(groves*s.pairs()),
	}
	gains := jobs.Define(e.stage("genie3.trees", groves*batches, []any{e.Trees, e.Seed}, cost, e.Values),
		func(ctx context.Context, r *jobs.Reader, shard int) (storage.Array[float32], error) {
			w, err := share(ctx, r, e, s.forestBytes(), func(d dataset) (wood, error) { return e.newWood(ctx, d) })
			if err != nil {
				return nil, err
			}
			batch, grove := shard/groves, shard%groves
			targets := cut(w.Targets, s.targetsOf(forest.Batch, jobs.Span{Start: batch, End: batch + 1}))
			gains, err := w.gains(ctx, targets, jobs.Split(e.Trees, groves, grove).Len(), grove)
			return seq.Convert[float32](gains), err
		})

	const readSeconds = 1e-3
	layout := s.batched(forest.Batch, float64(groves)*(readSeconds+forest.Batch*float64(s.Sources)*passSeconds))
	cost = jobs.Cost{Seconds: layout.seconds, Memory: layout.memory(), Stored: 2 * layout.pairs()}
	return patches{m, layout.blocks, jobs.Define(e.stage(m.name, len(layout.blocks), nil, cost, gains),
		func(ctx context.Context, r *jobs.Reader, band int) (codes, error) {
			b := layout.blocks[band]
			sums := make([]float64, b.pairs())
			for t := b.targets.Start; t < b.targets.End; t += forest.Batch {
				for grove := range groves {
					part, err := gains.Read(ctx, r, t/forest.Batch*groves+grove)
					if err != nil {
						return nil, err
					}
					for i, gain := range part {
						sums[(t-b.targets.Start)*s.Sources+i] += float64(gain)
					}
				}
			}
			return m.grid.round(forest.Importances(sums, s.Sources)), nil
		})}
}
