package jobs

import (
	"context"
	"slices"
)

// Concat returns the items of all of a stage's shards, in order, or nil for an absent stage.
func Concat[T any](ctx context.Context, r *Reader, stage Output[[]T]) ([]T, error) {
	shards, err := stage.ReadAll(ctx, r)
	return slices.Concat(shards...), err
}
