package scheduler

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"strconv"
	"strings"
	"time"

	"mirgrid/jobs/mistake"
	"mirgrid/storage"
)

// State is how a job stands.
type State string

// The states of a job. The last three are outcomes.
const (
	Running State = "running"
	// Stopped is an unfinished job that Redis does not hold: it was wiped, or
	// an embedded run was interrupted.
	Stopped   State = "stopped"
	Done      State = "done"
	Failed    State = "failed"
	Cancelled State = "cancelled"
)

const (
	// outcomeTime is how long Redis keeps its copy of an outcome.
	outcomeTime = 7 * 24 * time.Hour
	// outcomePatience bounds the wait for the store, which must not hold up a cancel.
	outcomePatience = 2 * time.Second
)

// Outcome is how a job ended.
type Outcome struct {
	Format int   `json:"Format"`
	State  State `json:"State"`
	// Error says why it failed, and BadInput that the cause is the user's input.
	Error    string    `json:"Error"`
	BadInput bool      `json:"BadInput"`
	Ended    time.Time `json:"Ended"`
	// Work holds an entry for each of the manifest's steps.
	Work []Work `json:"Work"`
	// Kernels names the vector kernels that the workers ran.
	Kernels []string `json:"Kernels"`
}

// Work is how far a job has come in one step.
type Work struct {
	// Done counts the stored shards, and Computed those that this job ran itself.
	Done     int `json:"Done"`
	Computed int `json:"Computed"`
	// Seconds is the time that the computed ones took, added up.
	Seconds float64 `json:"Seconds"`
}

// Err returns the error of a job that was not done.
func (o Outcome) Err() error {
	switch {
	case o.State == Done:
		return nil
	case o.State == Cancelled:
		return errors.New("the job was cancelled")
	case o.BadInput:
		return mistake.Errorf("%s", o.Error)
	}
	return errors.New(o.Error)
}

// work reads the ledger's counters.
func (l ledger) work(j *job) (work []Work, kernels []string) {
	for step, done := range j.count(l.done) {
		computed, _ := strconv.Atoi(l.tally["computed:"+strconv.Itoa(step)])
		micros, _ := strconv.Atoi(l.tally["micros:"+strconv.Itoa(step)])
		work = append(work, Work{done, computed, float64(micros) / 1e6})
	}
	for field := range l.tally {
		if name, found := strings.CutPrefix(field, "kernels:"); found {
			kernels = append(kernels, name)
		}
	}
	slices.Sort(kernels)
	return work, kernels
}

// end records the outcome of a running job, and stops it.
func (c *Cluster) end(ctx context.Context, j *job, outcome Outcome) error {
	l, err := c.readLedger(ctx, j)
	if err != nil || !l.active {
		return err
	}
	return c.record(ctx, j, l, outcome)
}

func (c *Cluster) record(ctx context.Context, j *job, l ledger, outcome Outcome) error {
	outcome.Format, outcome.Ended = recordFormat, time.Now().UTC()
	outcome.Work, outcome.Kernels = l.work(j)
	saving, cancel := context.WithTimeout(ctx, outcomePatience)
	defer cancel()
	if outcome.State == Done {
		outcome.Kernels = c.kernelsOfResult(saving, j, outcome.Kernels)
	}
	// If the store is full or away, the copy in Redis serves.
	_ = storage.Save(saving, c.store, outcomeKey(j.ID), outcome)
	return c.stop(ctx, j, l, outcome)
}

// kernelsOfResult keeps the kernels beside the result, for a later job that
// finds it stored and runs none.
func (c *Cluster) kernelsOfResult(ctx context.Context, j *job, ran []string) []string {
	key := j.Steps[len(j.Steps)-1].Key + "kernels"
	if len(ran) == 0 {
		ran, _ = storage.Load[[]string](ctx, c.store, key)
	} else {
		_ = storage.Save(ctx, c.store, key, ran)
	}
	return ran
}

// stopScript takes the outcome and its time in Redis.
var stopScript = script(`
	redis.call("SET", outcome, ARGV[2], "EX", ARGV[3])
	redis.call("DEL", tally, done, claims)
	return redis.call("SREM", jobs, job)`)

// stop takes a job out of Redis. Workers drop its shards at their next beat.
func (c *Cluster) stop(ctx context.Context, j *job, l ledger, outcome Outcome) error {
	encoded, err := storage.Encode(outcome)
	if err != nil {
		return err
	}
	if err := c.run(ctx, stopScript, j.ID, encoded, int(outcomeTime.Seconds())).Err(); err != nil {
		return err
	}
	c.writeHistory(ctx, j.status(outcome, nil))
	c.redis.Publish(ctx, endChannel, j.ID)
	// Workers would drop these too, but an autoscaler should not start any for them.
	for _, claim := range j.claims(l) {
		if claim.worker == "" && c.queues.DeleteTask(ShardQueue, claim.ID) != nil {
			_ = c.queues.DeleteTask(UrgentQueue, claim.ID)
		}
	}
	return nil
}

// Cancel stops a job. What it has finished stays in the store, for Resume.
func (c *Cluster) Cancel(ctx context.Context, id string) error {
	j, err := c.job(ctx, id)
	if err != nil {
		return err
	}
	l, err := c.readLedger(ctx, j)
	if err != nil {
		return err
	}
	if !l.active {
		outcome, err := c.Outcome(ctx, id)
		if err != nil || (outcome != nil && outcome.State == Cancelled) {
			return err
		}
		if outcome != nil {
			return fmt.Errorf("job %s is not running: it is %s", id, outcome.State)
		}
		if l.done, _, err = j.survey(ctx, c.store); err != nil {
			return err
		}
	}
	return c.record(ctx, j, l, Outcome{State: Cancelled})
}

// adoptOutcome stops a job that the store says was cancelled: by a process
// with another embedded Redis, or after the snapshot that Redis has restored.
func (c *Cluster) adoptOutcome(ctx context.Context, j *job) error {
	ctx, cancel := context.WithTimeout(ctx, outcomePatience)
	defer cancel()
	outcome, err := c.storedOutcome(ctx, j.ID)
	if err != nil || outcome == nil || outcome.State != Cancelled {
		return nil // an outage of the store is reported by the shards
	}
	return c.stop(ctx, j, ledger{}, *outcome)
}

// Outcome returns nil for a job that has not ended.
func (c *Cluster) Outcome(ctx context.Context, id string) (*Outcome, error) {
	encoded, err := c.redis.Get(ctx, jobKey+id+endedKey).Bytes()
	if err == nil {
		outcome := new(Outcome)
		return outcome, storage.Decode(encoded, outcome)
	}
	if unlessNil(err) != nil {
		return nil, err
	}
	return c.storedOutcome(ctx, id)
}

func (c *Cluster) storedOutcome(ctx context.Context, id string) (*Outcome, error) {
	outcome, err := storage.Load[*Outcome](ctx, c.store, outcomeKey(id))
	if storage.IsLost(err) {
		return nil, nil
	}
	return outcome, err
}

func (c *Cluster) forgetOutcome(ctx context.Context, id string) error {
	return errors.Join(c.store.Delete(ctx, outcomeKey(id)), c.redis.Del(ctx, jobKey+id+endedKey).Err())
}
