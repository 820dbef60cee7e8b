package infer

import (
	"context"

	"mirgrid/jobs"
	"mirgrid/jobs/analysis/infer/forest"
	"mirgrid/storage"
)

// planBoost fits each target, and then weighs each source's importances by how
// much of the whole network it explains.
func planBoost(e *ensemble, m *method) patches {
	fitting := e.targetScoring(forest.BoostSeconds(e.Shape.Samples, e.Shape.Sources),
		func(ctx context.Context, r *forest.Regulators, _ string, target []float64, self int) ([]float64, error) {
			return r.Boost(ctx, target, self)
		})
	layout, sources, pairs := fitting.layout, e.Shape.Sources, float64(e.Shape.pairs())
	fits := defineScores(e, "boost.fit", fitting, func(scores []float64) storage.Array[float64] { return scores })

	hubs := jobs.Define(e.stage("boost.hubs", 1, nil, jobs.Cost{Seconds: 2 * pairs * passSeconds, Memory: layout.memory()}, fits),
		func(ctx context.Context, r *jobs.Reader, _ int) (storage.Array[float64], error) {
			reach := make(forest.Reach, sources)
			for band := range fits.Shards() {
				importances, err := fits.Read(ctx, r, band)
				if err != nil {
					return nil, err
				}
				reach.Add(importances)
			}
			return reach.HubWeights(), nil
		})

	cost := jobs.Cost{Seconds: 3 * pairs * passSeconds, Memory: layout.memory(), Stored: 2 * int64(pairs)}
	return patches{m, layout.blocks, jobs.Define(e.stage(m.name, fits.Shards(), nil, cost, fits, hubs),
		func(ctx context.Context, r *jobs.Reader, band int) (codes, error) {
			importances, err := fits.Read(ctx, r, band)
			if err != nil {
				return nil, err
			}
			weights, err := hubs.Read(ctx, r, 0)
			if err != nil {
				return nil, err
			}
			scores := make([]float64, len(importances))
			for i, importance := range importances {
				scores[i] = importance * weights[i%sources]
			}
			return m.grid.round(scores), nil
		})}
}
