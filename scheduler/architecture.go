package scheduler

import (
	"context"
	"errors"
	"slices"

	"mirgrid/storage"
)

// Processors of different architectures round differently, so the first worker
// to begin one of a job's shards binds the run to its own. Each stage is marked
// in the store, which binds a later run that resumes or shares it.
const architectureMark = "on-"

// ErrOtherArchitecture is returned to a worker that the run is not bound to.
var ErrOtherArchitecture = errors.New("the job runs on another architecture")

// Architecture returns the one that a running job is bound to, if any.
func (c *Cluster) Architecture(ctx context.Context, id string) (string, error) {
	architecture, err := c.redis.HGet(ctx, jobKey+id+tallyKey, "architecture").Result()
	return architecture, unlessNil(err)
}

// MarkStage records on which architecture the stage with this key is computed.
func MarkStage(ctx context.Context, store storage.Store, stage, architecture string) error {
	return store.Put(ctx, stage+architectureMark+architecture, nil)
}

// onlyOthers reports whether workers are alive, but none of this architecture.
func onlyOthers(architecture string, workers []WorkerInfo) bool {
	return len(workers) > 0 && !slices.ContainsFunc(workers, func(w WorkerInfo) bool { return w.Architecture == architecture })
}
