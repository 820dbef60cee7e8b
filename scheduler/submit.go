package scheduler

import (
	"context"
	"errors"
	"sync/atomic"

	"golang.org/x/sync/errgroup"

	"mirgrid/jobs"
	"mirgrid/storage"
)

// Submit stores a job with its inputs, and starts it from whatever the store
// already holds. The job then needs nothing more of this process.
func (c *Cluster) Submit(ctx context.Context, m *Manifest, draft *jobs.Draft) error {
	if err := c.announce(ctx, m); err != nil {
		return err
	}
	if err := draft.Upload(ctx, c.store); err != nil {
		return err
	}
	return c.start(ctx, c.remember(m), true)
}

// Rejoin is for a command that may have been given before. If its job is running
// or done, m becomes the stored manifest, with its time and origin. A job that is
// done needs no Submit.
func (c *Cluster) Rejoin(ctx context.Context, m *Manifest) (done bool, err error) {
	running, err := c.redis.SIsMember(ctx, activeKey, m.ID).Result()
	if err != nil {
		return false, err
	}
	outcome, err := c.Outcome(ctx, m.ID)
	if done = outcome != nil && outcome.State == Done; err != nil || (!done && !running) {
		return false, err
	}
	if done {
		if _, err := c.askToBeSpared(ctx, m); err != nil {
			return false, err
		}
	}
	stored, err := c.Manifest(ctx, m.ID)
	if err != nil {
		return false, nil // Submit stores it anew
	}
	*m = *stored
	return done, c.lockJob(m.ID)
}

// Resume starts a job again from what the store holds. One that is done, and
// whose result is whole, stays as it is.
func (c *Cluster) Resume(ctx context.Context, id string) error {
	m, err := c.Manifest(ctx, id)
	if err != nil {
		return err
	}
	outcome, err := c.Outcome(ctx, id)
	if err != nil {
		return err
	}
	if outcome != nil && outcome.State == Done {
		if lost, err := c.dropLostParts(ctx, m); err != nil || !lost {
			return err
		}
	}
	return c.Submit(ctx, m, &jobs.Draft{})
}

// dropLostParts reads a job's whole result, and removes the blocks that are damaged.
func (c *Cluster) dropLostParts(ctx context.Context, m *Manifest) (lost bool, err error) {
	keys, err := m.resultKeys(ctx, c.store)
	if result, isLost := errors.AsType[*jobs.LostError](err); isLost {
		keys, err = []string{result.Key}, nil
	}
	var found atomic.Bool
	group, ctx := errgroup.WithContext(ctx)
	group.SetLimit(largeRequests)
	for _, key := range keys {
		group.Go(func() error {
			if _, err := storage.GetBlock(ctx, c.store, key); !storage.IsLost(err) {
				return err
			}
			found.Store(true)
			return c.store.Delete(ctx, key)
		})
	}
	err = errors.Join(err, group.Wait())
	return found.Load(), err
}

// Recompute restarts a finished job whose download met a lost block.
func (c *Cluster) Recompute(ctx context.Context, id string, lost *jobs.LostError) error {
	if err := c.store.Delete(ctx, lost.Key); err != nil {
		return err
	}
	m, err := c.Manifest(ctx, id)
	if err != nil {
		return err
	}
	return c.Submit(ctx, m, &jobs.Draft{})
}

// Revive starts a job that Redis has forgotten. It leaves alone one that is
// running, has ended or was removed.
func (c *Cluster) Revive(ctx context.Context, id string) error {
	if active, err := c.redis.SIsMember(ctx, activeKey, id).Result(); active || err != nil {
		return err
	}
	if outcome, err := c.Outcome(ctx, id); outcome != nil || err != nil {
		return err
	}
	m, err := c.Manifest(ctx, id)
	if errors.Is(err, ErrUnknownJob) {
		return nil
	}
	if err != nil {
		return err
	}
	c.Notef("Job %s has stopped unfinished: going on from the store.", id)
	return errors.Join(c.lockJob(id), c.start(ctx, c.remember(m), false))
}

// announce stores the job as unfinished, which protects its objects from Clean.
// A Clean that began earlier has not seen that, so it is asked to spare them.
func (c *Cluster) announce(ctx context.Context, m *Manifest) error {
	store := func() error { return errors.Join(c.lockJob(m.ID), storage.Save(ctx, c.store, manifestKey(m.ID), m)) }
	if err := store(); err != nil {
		return err
	}
	if err := c.forgetOutcome(ctx, m.ID); err != nil {
		return err
	}
	if cleaning, err := c.askToBeSpared(ctx, m); err != nil || !cleaning {
		return err
	}
	return store() // it may have removed an earlier run of this very job
}

// startScript takes the bitmap, the store's identity and any architecture.
var startScript = script(`
	if active or redis.call("EXISTS", outcome) == 1 then return 0 end
	redis.call("DEL", tally, claims)
	redis.call("SET", done, ARGV[2])
	redis.call("HSET", tally, "store", ARGV[3])
	if ARGV[4] ~= "" then redis.call("HSET", tally, "architecture", ARGV[4]) end
	return redis.call("SADD", jobs, job)`)

// start copies into Redis which shards are stored, and enqueues the first of
// the others. A run that a user asks for may move to another architecture, or it
// would wait for ever on a cluster that has changed its machines.
func (c *Cluster) start(ctx context.Context, j *job, mayMove bool) error {
	done, architecture, err := j.survey(ctx, c.store)
	if err != nil {
		return err
	}
	now, err := c.readActivity(ctx)
	if err != nil {
		return err
	}
	if mayMove && architecture != "" && onlyOthers(architecture, now.workers) {
		c.Notef("Warning: the stored shards come from %s workers, and none is alive. The rest may differ from theirs in the last digits.", architecture)
		architecture = ""
	}
	if err := c.run(ctx, startScript, j.ID, []byte(done), c.identity(), architecture).Err(); err != nil {
		return err
	}
	c.writeHistory(ctx, Status{ID: j.ID, State: Running})
	if err := c.fitWindow(ctx, j, ledger{done: done}, now); err != nil {
		return err
	}
	return c.advance(ctx, j)
}
