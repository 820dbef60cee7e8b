package scheduler

import (
	"context"
	"errors"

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
	return c.start(ctx, c.remember(m))
}

// Resume starts a job again from what the store holds. One that is done stays
// as it is, with its record of the work.
func (c *Cluster) Resume(ctx context.Context, id string) error {
	if outcome, err := c.outcome(ctx, id); err != nil || (outcome != nil && outcome.State == Done) {
		return err
	}
	return c.restart(ctx, id)
}

// Recompute restarts a finished job whose download met a lost block.
func (c *Cluster) Recompute(ctx context.Context, id string, lost *jobs.LostError) error {
	if err := c.store.Delete(ctx, lost.Key); err != nil {
		return err
	}
	return c.restart(ctx, id)
}

func (c *Cluster) restart(ctx context.Context, id string) error {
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
	if outcome, err := c.outcome(ctx, id); outcome != nil || err != nil {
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
	return errors.Join(c.lockJob(id), c.start(ctx, c.remember(m)))
}

// announce stores the job as unfinished, which protects its objects from
// Clean. A Clean that began earlier has not seen that, so it is waited for.
func (c *Cluster) announce(ctx context.Context, m *Manifest) error {
	for {
		if err := c.lockJob(m.ID); err != nil {
			return err
		}
		if err := storage.Save(ctx, c.store, manifestKey(m.ID), m); err != nil {
			return err
		}
		if err := c.forgetOutcome(ctx, m.ID); err != nil {
			return err
		}
		if err := c.awaitCleaners(ctx); err != nil {
			return err
		}
		// It may have been removing an earlier run of this very job.
		if _, err := c.store.Get(ctx, manifestKey(m.ID)); !errors.Is(err, storage.ErrNotFound) {
			return err
		}
	}
}

// startScript takes the bitmap and the window.
var startScript = script(`
	if active or redis.call("EXISTS", outcome) == 1 then return 0 end
	redis.call("DEL", tally, claims)
	redis.call("SET", done, ARGV[2])
	redis.call("HSET", tally, "window", ARGV[3])
	return redis.call("SADD", jobs, job)`)

// start copies into Redis which shards are stored, and enqueues the first of
// the others.
func (c *Cluster) start(ctx context.Context, j *job) error {
	done, err := j.survey(ctx, c.store)
	if err != nil {
		return err
	}
	workers, err := c.Workers(ctx)
	if err != nil {
		return err
	}
	if err := c.run(ctx, startScript, j.ID, []byte(done), window(j.ID, workers)).Err(); err != nil {
		return err
	}
	return c.advance(ctx, j)
}
