package infer

import (
	"context"
	"slices"

	"mirgrid/jobs"
	"mirgrid/jobs/internal/seq"
	"mirgrid/jobs/internal/stat/forest"
	"mirgrid/storage"
)

// planBoost fits each target, and then weighs each source's importances by how
// much of the whole network it explains.
func planBoost(e *ensemble, m *method) patches {
	s := e.Shape
	layout, pairs := s.banded(forest.BoostSeconds(s.Samples, s.Sources, s.Targets)), float64(s.pairs())
	fits := defineScores(e, "boost.fit", scoring{
		layout: layout, shared: s.matrixBytes() + forest.BoostMemory(s.Samples, s.Sources, s.Targets),
		build: func(ctx context.Context, _ *jobs.Reader, d dataset) (scorer, error) {
			curves, err := forest.NewCurves(ctx, seq.Pick(d.rows, d.Sources), s.Targets)
			return func(ctx context.Context, targets, _ []int) ([]float64, error) {
				return curves.Boost(ctx, seq.Pick(d.rows, targets), placesAmong(d.Sources, targets))
			}, err
		},
	}, func(importances []float64) storage.Array[float64] { return importances })

	cost := jobs.Cost{Seconds: 2 * pairs * passSeconds, Memory: layout.memory()}
	parts := jobs.ShardsFor(fits.Shards(), cost.Seconds)
	reaches := jobs.Define(e.stage("boost.reach", parts, nil, cost, fits), func(ctx context.Context, r *jobs.Reader, part int) (forest.Reach, error) {
		reach, bands := forest.NewReach(s.Sources), jobs.Split(fits.Shards(), parts, part)
		for band := bands.Start; band < bands.End; band++ {
			importances, err := fits.Read(ctx, r, band)
			if err != nil {
				return reach, err
			}
			for row := range slices.Chunk(importances, s.Sources) {
				reach.Add(row)
			}
		}
		return reach, nil
	})

	cost = jobs.Cost{Seconds: 3 * pairs * passSeconds, Memory: layout.memory(), Stored: 2 * int64(pairs)}
	return patches{m, layout.blocks, jobs.Define(e.stage(m.name, fits.Shards(), nil, cost, fits, reaches),
		func(ctx context.Context, r *jobs.Reader, band int) (codes, error) {
			f, err := e.Features.Read(ctx, r)
			if err != nil {
				return nil, err
			}
			importances, err := fits.Read(ctx, r, band)
			if err != nil {
				return nil, err
			}
			summed, err := reaches.ReadAll(ctx, r)
			if err != nil {
				return nil, err
			}
			hubs, scores := forest.NewHubs(summed...), make([]float64, 0, len(importances))
			for t, self := range placesAmong(f.Sources, cut(f.Targets, layout.blocks[band].targets)) {
				scores = hubs.Scores(scores, importances[t*s.Sources:][:s.Sources], self)
			}
			return m.grid.round(scores), nil
		})}
}

// placesAmong returns each target's place among the sources, or -1.
func placesAmong(sources, targets []int) []int {
	places := make([]int, len(targets))
	for i, target := range targets {
		places[i] = slices.Index(sources, target)
	}
	return places
}
