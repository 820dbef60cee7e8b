package infer

import (
	"context"
	"slices"

	"gonum.org/v1/gonum/floats"

	"mirgrid/jobs"
	"mirgrid/jobs/internal/seq"
	"mirgrid/jobs/internal/stat"
	"mirgrid/jobs/internal/stat/forest"
	"mirgrid/storage"
)

// planGenie3 gives each target a random stream of its own.
func planGenie3(e *ensemble, m *method) patches {
	s, estimate := e.Shape, forest.Genie3Seconds
	if s.Sparse {
		estimate = forest.SparseGenie3Seconds
	}
	seconds := estimate(s.Samples, s.Sources, e.Trees)
	if seconds > 2*jobs.ShardSeconds {
		return planGroves(e, m, seconds)
	}
	return e.scoreStage(m, scoring{
		layout: s.banded(seconds), shared: s.forestBytes(), params: []any{e.Trees, e.Seed},
		build: func(ctx context.Context, _ *jobs.Reader, d dataset) (scorer, error) {
			regulators, err := forest.New(ctx, seq.Pick(d.rows, d.Sources))
			return func(ctx context.Context, targets, _ []int) (scores []float64, err error) {
				for _, t := range targets {
					gains, err := regulators.Gains(ctx, d.rows[t], slices.Index(d.Sources, t), e.Trees, stat.Seed(e.Seed, m.name, e.resample, d.Names[t]))
					if err != nil {
						return nil, err
					}
					scores = append(scores, forest.Importances(gains)...)
				}
				return scores, nil
			}, err
		},
	})
}

func (s shape) forestBytes() int64 { return s.matrixBytes() + forest.Memory(s.Samples, s.Sources) }

// planGroves is for targets that each take too long for one shard. Several shards
// share a target's trees, and a second stage adds up their gains.
func planGroves(e *ensemble, m *method, targetSeconds float64) patches {
	type prepared struct {
		dataset
		regulators *forest.Regulators
	}
	s, groves := e.Shape, jobs.ShardsFor(e.Trees, targetSeconds/2)
	cost := jobs.Cost{Seconds: targetSeconds * float64(s.Targets), Memory: s.matrixBytes() + s.forestBytes(), Stored: 8 * int64(groves*s.Targets*s.Sources)}
	gains := jobs.Define(e.stage("genie3.trees", groves*s.Targets, []any{e.Trees, e.Seed}, cost, e.Values),
		func(ctx context.Context, r *jobs.Reader, shard int) (storage.Array[float64], error) {
			p, err := share(ctx, r, e, s.forestBytes(), func(d dataset) (prepared, error) {
				regulators, err := forest.New(ctx, seq.Pick(d.rows, d.Sources))
				return prepared{d, regulators}, err
			})
			if err != nil {
				return nil, err
			}
			t, grove := p.Targets[shard/groves], shard%groves
			return p.regulators.Gains(ctx, p.rows[t], slices.Index(p.Sources, t), jobs.Split(e.Trees, groves, grove).Len(), stat.Seed(e.Seed, m.name, e.resample, p.Names[t], grove))
		})

	const readSeconds = 1e-3
	layout := s.banded(float64(groves) * (readSeconds + float64(s.Sources)*passSeconds))
	cost = jobs.Cost{Seconds: layout.seconds, Memory: layout.memory(), Stored: 2 * layout.pairs()}
	return patches{m, layout.blocks, jobs.Define(e.stage(m.name, len(layout.blocks), nil, cost, gains),
		func(ctx context.Context, r *jobs.Reader, band int) (codes, error) {
			var scores []float64
			for t := layout.blocks[band].targets.Start; t < layout.blocks[band].targets.End; t++ {
				sum := make([]float64, s.Sources)
				for grove := range groves {
					part, err := gains.Read(ctx, r, t*groves+grove)
					if err != nil {
						return nil, err
					}
					floats.Add(sum, part)
				}
				scores = append(scores, forest.Importances(sum)...)
			}
			return m.grid.round(scores), nil
		})}
}
