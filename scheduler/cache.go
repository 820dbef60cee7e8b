package scheduler

import (
	"context"

	"mirgrid/storage"
)

// growthKey holds the bytes that runs have stored since the last Trim that cleaned.
const growthKey = "growth"

// Trim keeps the intermediate stages of finished jobs within limit bytes, once
// the job m has finished. Those of the oldest jobs go first, and no result does.
// A Clean reads the whole store, so one is run only for each hundredth of limit.
func (c *Cluster) Trim(ctx context.Context, m *Manifest, limit int64) error {
	slack := limit / 100
	growth, err := storage.Load[int64](ctx, c.store, growthKey)
	if err != nil {
		growth = limit // not known
	}
	for _, step := range m.Steps {
		shards, err := c.store.List(ctx, step.Key)
		if err != nil {
			return err
		}
		for _, shard := range shards {
			growth += shard.Size
		}
	}
	if growth > slack {
		if _, err := c.Clean(ctx, CleanOptions{keepBytes: limit - slack}); err != nil {
			return err
		}
		growth = 0
	}
	return storage.Save(ctx, c.store, growthKey, growth)
}
