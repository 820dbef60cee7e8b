package scheduler

import (
	"context"
	"errors"
	"fmt"
	"time"
)

// progressInterval is how often Wait looks at a job.
const progressInterval = 500 * time.Millisecond

// Wait returns a job's outcome, and calls progress while it runs. It outlasts
// an outage of Redis, and starts the job again if Redis comes back without it.
func (c *Cluster) Wait(ctx context.Context, id string, progress func(Status)) (Outcome, error) {
	j, err := c.job(ctx, id)
	if err != nil {
		return Outcome{}, err
	}
	ctx, cancel := context.WithCancel(ctx)
	defer cancel()
	ended := c.listen(ctx, endChannel)
	var outage time.Time
	for {
		outcome, err := c.pollOutcome(ctx, j, progress)
		switch {
		case outcome != nil:
			return *outcome, nil
		case ctx.Err() != nil || errors.Is(err, ErrUnknownJob):
			return Outcome{}, errors.Join(err, ctx.Err())
		case err == nil:
			outage = time.Time{}
		case outage.IsZero():
			outage = time.Now()
			c.Notef("Waiting for the cluster: %v", err)
		case time.Since(outage) > outagePatience:
			return Outcome{}, fmt.Errorf("gave up waiting for job %s: %w", id, err)
		}
		select {
		case <-ctx.Done():
		case <-ended:
		case <-time.After(progressInterval):
		}
	}
}

// pollOutcome returns the job's outcome, or nil while it has none.
func (c *Cluster) pollOutcome(ctx context.Context, j *job, progress func(Status)) (*Outcome, error) {
	l, err := c.readLedger(ctx, j)
	if err != nil {
		return nil, err
	}
	if l.active {
		now, err := c.readActivity(ctx)
		if err == nil {
			progress(c.runningStatus(j, l, now))
		}
		return nil, err
	}
	if outcome, err := c.Outcome(ctx, j.ID); outcome != nil || err != nil {
		return outcome, err
	}
	if _, err := c.Manifest(ctx, j.ID); err != nil {
		return nil, err
	}
	return nil, c.Revive(ctx, j.ID)
}
