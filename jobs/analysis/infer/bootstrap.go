package infer

import (
	"context"

	"mirgrid/jobs"
	"mirgrid/storage"
)

// supportStage repeats the whole inference on each resample of the samples, and
// counts for each selected edge the resamples in which it reaches --min-score.
func (l *edgeList) supportStage() jobs.Output[storage.Array[uint16]] {
	resamples, needs := make([]jobs.Output[[]byte], l.Bootstrap), []jobs.Source{l.selected}
	for i := range resamples {
		resamples[i] = l.keptStage(l.newEnsemble(i + 1))
		needs = append(needs, resamples[i])
	}
	cost := jobs.Cost{Seconds: float64(l.expectedEdges()) * float64(l.Bootstrap) * passSeconds, Stored: 2 * l.expectedEdges()}
	return jobs.Define(l.stage("support", l.selected.Shards(), nil, cost, needs...),
		func(ctx context.Context, r *jobs.Reader, shard int) (storage.Array[uint16], error) {
			selected, err := l.selected.Read(ctx, r, shard)
			if err != nil {
				return nil, err
			}
			support := make([]uint16, len(selected.Keys))
			for _, resample := range resamples {
				kept, err := resample.Read(ctx, r, shard)
				if err != nil {
					return nil, err
				}
				for i, stays := range kept {
					support[i] += uint16(stays)
				}
			}
			return support, nil
		})
}

// keptStage marks with 1 the selected edges that stay above the cut in a resample.
func (l *edgeList) keptStage(resample *ensemble) jobs.Output[[]byte] {
	cost := jobs.Cost{Stored: l.expectedEdges()}
	return defineTiles(resample, "kept", []any{l.voting(), l.MinScore}, float64(1+len(l.Methods)), cost, resample.withVotes(l.selected),
		func(ctx context.Context, r *jobs.Reader, t tile, shard int) ([]byte, error) {
			selected, err := l.selected.Read(ctx, r, shard)
			if err != nil {
				return nil, err
			}
			scores, err := resample.merge(ctx, r, t)
			if err != nil {
				return nil, err
			}
			kept := make([]byte, len(selected.Keys))
			for i, key := range selected.Keys {
				if scores[t.place(key.pair())] >= float32(l.MinScore) {
					kept[i] = 1
				}
			}
			return kept, nil
		})
}
