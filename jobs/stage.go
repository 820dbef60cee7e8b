package jobs

import (
	"context"
	"fmt"
)

// Stage is a set of shards that can run side by side once its Needs are done.
type Stage struct {
	// Name is short, lower-case and without "/" or "-", as it is part of task ids.
	Name string
	// Shards is how many there are, each of about 1 to 10 seconds. It depends
	// on the input's size and never on the workers.
	Shards int
	// Needs lists every input and stage that the shards read.
	Needs []Source
	// Params, as JSON, is everything else that the shards depend on. Left nil
	// it is the whole job, which is always safe; narrow it to let a run with
	// other parameters reuse the stage.
	Params any
	// Method, if set, takes the place of the analysis's name and version in the
	// key, so that several analyses share the stage. It holds a version of its
	// own, and Params must be set with it.
	Method string
	// Cost is what --dry-run states and what `worker --memory` goes by.
	Cost Cost

	key string
	run func(ctx context.Context, r *Reader, shard int) (any, error)
}

// Cost estimates a stage, within a factor of two.
type Cost struct {
	// Seconds is the CPU time of all shards together.
	Seconds float64 `json:"seconds"`
	// Memory is the peak of one shard, with the values that it reads, in bytes.
	Memory int64 `json:"memory"`
	// Stored is what all shards add to the store, in bytes.
	Stored int64 `json:"stored"`
	// Output is how much of that ends up in the result folder, in bytes.
	Output int64 `json:"output"`
}

// Source is something that a stage reads: an Input or an Output.
type Source interface {
	// source returns the stage behind an Output, or the key of an Input.
	source() (stage *Stage, input string)
}

// Needs lists sources. An absent optional one, nil or the zero value, is left out.
func Needs(sources ...Source) []Source {
	var present []Source
	for _, s := range sources {
		if s == nil {
			continue
		}
		if stage, input := s.source(); stage != nil || input != "" {
			present = append(present, s)
		}
	}
	return present
}

// Output is a stage whose shards each store one T.
type Output[T any] struct{ stage *Stage }

// Define joins a stage to the function that computes its shards.
func Define[T any](stage Stage, run func(ctx context.Context, r *Reader, shard int) (T, error)) Output[T] {
	stage.run = func(ctx context.Context, r *Reader, shard int) (any, error) { return run(ctx, r, shard) }
	return Output[T]{&stage}
}

func (o Output[T]) source() (*Stage, string) { return o.stage, "" }

// Shards is the number of shards; 0 for an absent stage.
func (o Output[T]) Shards() int {
	if o.stage == nil {
		return 0
	}
	return o.stage.Shards
}

// Key is where a shard's value is stored. It is known once shards run.
func (o Output[T]) Key(shard int) string { return ShardKey(o.stage.key, shard) }

// Read returns one shard's value.
func (o Output[T]) Read(ctx context.Context, r *Reader, shard int) (T, error) {
	return read[T](ctx, r, o.stage.key, o.Key(shard))
}

// ReadAll returns every shard's value, in order.
func (o Output[T]) ReadAll(ctx context.Context, r *Reader) ([]T, error) {
	values := make([]T, o.Shards())
	for shard := range values {
		var err error
		if values[shard], err = o.Read(ctx, r, shard); err != nil {
			return nil, err
		}
	}
	return values, nil
}

// ShardKey is where one shard of the stage with the given key is stored.
func ShardKey(stageKey string, shard int) string { return fmt.Sprintf("%s%06d", stageKey, shard) }
