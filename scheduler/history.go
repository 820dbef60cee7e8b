package scheduler

import (
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"maps"
	"slices"

	"golang.org/x/sync/errgroup"

	"mirgrid/storage"
)

// The history is a copy in Redis of each job's Status, so that a list of jobs
// costs the store no request for each. Whoever starts, ends or removes a job
// writes it, and Jobs mends it. An embedded cluster has none: its store is near.

// completeField is set in a history that lists every job, to the store's identity.
const completeField = "complete"

// Jobs returns how every job in the store stands, the newest first. It reads
// only those on which the history disagrees with a listing of the store.
func (c *Cluster) Jobs(ctx context.Context) ([]Status, error) {
	// The history is read first, or a job submitted meanwhile would seem removed.
	history, _, err := c.readHistory(ctx)
	if err != nil {
		return nil, err
	}
	hasOutcome, err := c.storedJobs(ctx)
	if err != nil {
		return nil, err
	}
	for id, s := range history {
		ended, stored := hasOutcome[id]
		if !stored {
			c.redis.HDel(ctx, historyKey, id)
		}
		if !stored || s.Unreadable || ended == (s.State == Stopped) {
			delete(history, id)
		}
	}
	all, err := c.describe(ctx, slices.Collect(maps.Keys(hasOutcome)), history)
	if err == nil && !c.Embedded() {
		c.redis.HSet(ctx, historyKey, completeField, c.identity())
	}
	return all, err
}

// KnownJobs is like Jobs, but trusts a complete history. It misses only what was
// done to the store behind this Redis's back since the last call of Jobs.
func (c *Cluster) KnownJobs(ctx context.Context) ([]Status, error) {
	history, complete, err := c.readHistory(ctx)
	if err != nil {
		return nil, err
	}
	if !complete {
		return c.Jobs(ctx)
	}
	return c.describe(ctx, slices.Collect(maps.Keys(history)), history)
}

func (c *Cluster) readHistory(ctx context.Context) (history map[string]Status, complete bool, err error) {
	fields, err := c.redis.HGetAll(ctx, historyKey).Result()
	history = map[string]Status{}
	for id, text := range fields {
		if s := (Status{}); id != completeField && json.Unmarshal([]byte(text), &s) == nil {
			history[id] = s
		}
	}
	identity, found := fields[completeField]
	return history, found && (identity == "" || c.identities == nil || slices.Contains(c.identities, identity)), err
}

// writeHistory may fail, since Jobs mends the history.
func (c *Cluster) writeHistory(ctx context.Context, s Status) {
	if text, err := json.Marshal(s); err == nil && !c.Embedded() {
		c.redis.HSet(ctx, historyKey, s.ID, text)
	}
}

// describe returns the status of these jobs and of the running ones, from the
// history where that will do.
func (c *Cluster) describe(ctx context.Context, ids []string, history map[string]Status) ([]Status, error) {
	now, err := c.readActivity(ctx)
	if err != nil {
		return nil, err
	}
	ids = slices.AppendSeq(ids, maps.Keys(now.running))
	slices.Sort(ids)
	ids = slices.Compact(ids)
	all := make([]Status, len(ids))
	group, ctx := errgroup.WithContext(ctx)
	group.SetLimit(storage.Requests)
	for i, id := range ids {
		_, running := now.running[id]
		if s, found := history[id]; found && !running && s.State != Running {
			all[i] = s
			continue
		}
		group.Go(func() (err error) {
			all[i], err = c.describeAnew(ctx, id, now)
			return err
		})
	}
	if err := group.Wait(); err != nil {
		return nil, err
	}
	all = slices.DeleteFunc(all, func(s Status) bool { return s.ID == "" })
	slices.SortStableFunc(all, func(a, b Status) int { return b.Submitted.Compare(a.Submitted) })
	return all, nil
}

// describeAnew returns the zero Status for a job that was removed. It fails only
// in an outage, so that one unreadable job does not hide the others.
func (c *Cluster) describeAnew(ctx context.Context, id string, now activity) (s Status, err error) {
	_, running := now.running[id]
	read := c.readJob
	if running {
		read = c.job // from memory
	}
	j, err := read(ctx, id)
	if err == nil {
		s, err = c.status(ctx, j, now)
	}
	switch {
	case errors.Is(err, ErrUnknownJob):
		return Status{}, c.redis.HDel(ctx, historyKey, id).Err()
	case ctx.Err() != nil || errors.Is(err, storage.ErrUnavailable):
		return s, cmp.Or(err, ctx.Err())
	case err != nil && running:
		s = Status{ID: id, State: Running, Error: err.Error(), Unreadable: true}
	case err != nil:
		s = Status{ID: id, State: Failed, Error: err.Error(), Unreadable: true}
	}
	if !running {
		c.writeHistory(ctx, s)
	}
	return s, nil
}
