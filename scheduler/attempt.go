package scheduler

import (
	"context"
	"errors"
	"fmt"
	"time"

	"mirgrid/jobs"
	"mirgrid/jobs/mistake"
	"mirgrid/storage"
)

// How often one shard may go wrong before its job fails. One more would waste
// a shard's time; one less would let bad luck fail a job.
const (
	maxErrors = 3
	maxLosses = 10
	// A worker's death does not show whose fault it was. From aloneAfter deaths a
	// shard runs alone and in a process of its own, where a crash is an error like
	// any other. Deaths beyond that are the machines', and maxDeaths is generous.
	aloneAfter = 2
	maxDeaths  = 20
)

// beginScript takes a place, a task id, a worker, the lease with its time, and
// the worker's architecture. The lease may have lapsed in the queue, and must
// last until the next beat.
var beginScript = script(`
	if redis.call("HGET", claims, ARGV[2]) ~= ARGV[3] then return "stale" end
	redis.call("HSETNX", tally, "architecture", ARGV[7])
	if redis.call("HGET", tally, "architecture") ~= ARGV[7] then return "elsewhere" end
	redis.call("HSET", claims, ARGV[2], ARGV[3] .. " " .. ARGV[4])
	redis.call("SET", ARGV[5], 1, "PX", ARGV[6])
	return "begun"`)

// ErrStale is returned for a task that has begun before, was given to another
// worker, or whose job has ended.
var ErrStale = errors.New("stale task")

// Begin returns nil if a delivered task should run on this worker, and ErrStale
// or ErrOtherArchitecture if not.
func (c *Cluster) Begin(ctx context.Context, t Task, worker, architecture string) error {
	answer, err := c.run(ctx, beginScript, t.Job, t.Place, t.ID, worker, leaseKey+t.ID, leaseTime.Milliseconds(), architecture).Text()
	switch answer {
	case "stale":
		return ErrStale
	case "elsewhere":
		return ErrOtherArchitecture
	}
	return err
}

// finishScript takes a place, a step, the microseconds and the kernels, which are
// empty for a shard that was found stored. It says whether the window has
// emptied enough to be worth filling.
var finishScript = script(`
	if not active then return 0 end
	redis.call("HDEL", claims, ARGV[2])
	if redis.call("SETBIT", done, ARGV[2], 1) == 0 and ARGV[5] ~= "" then
		redis.call("HINCRBY", tally, "computed:" .. ARGV[3], 1)
		redis.call("HINCRBY", tally, "micros:" .. ARGV[3], ARGV[4])
		redis.call("HSET", tally, "kernels:" .. ARGV[5], 1)
	end
	if redis.call("HLEN", claims) > 0.75 * (redis.call("HGET", tally, "window") or 0) then return 0 end
	return 1`)

// Finish records that the task's shard is stored. kernels is empty if the
// worker found it so.
func (c *Cluster) Finish(ctx context.Context, t Task, took time.Duration, kernels string) error {
	j, err := c.job(ctx, t.Job)
	if err != nil {
		return err
	}
	low, err := c.run(ctx, finishScript, t.Job, t.Place, t.Step, took.Microseconds(), kernels).Bool()
	if err != nil || !low {
		return err
	}
	return c.advance(ctx, j)
}

// ownsClaim starts a script that takes a place and a task id, and stops it if
// the shard has moved on to another task.
const ownsClaim = `
	if string.match(redis.call("HGET", claims, ARGV[2]) or "", "^%S*") ~= ARGV[3] then return -1 end`

var releaseScript = script(ownsClaim + `
	return redis.call("HDEL", claims, ARGV[2])`)

// Decline gives back a task that this worker cannot run, for another to take.
// Like HandBack, it needs nothing of the store.
func (c *Cluster) Decline(ctx context.Context, t Task) error {
	if err := c.run(ctx, releaseScript, t.Job, t.Place, t.ID).Err(); err != nil {
		return err
	}
	if j, known := c.known.Get(t.Job); known {
		return c.advance(ctx, j)
	}
	return nil // the next Repair advances it
}

// retryScript also takes the new task's id, its lease and lease time, a counter
// to raise, and a lease that must have lapsed. It returns the count.
var retryScript = script(ownsClaim + `
	if ARGV[8] ~= "" and redis.call("EXISTS", ARGV[8]) == 1 then return -1 end
	redis.call("HSET", claims, ARGV[2], ARGV[4])
	redis.call("SET", ARGV[5], 1, "PX", ARGV[6])
	if ARGV[7] == "" then return 0 end
	return redis.call("HINCRBY", tally, ARGV[7] .. ":" .. ARGV[2], 1)`)

// reason is why a task is replaced.
type reason struct {
	// counter names the shard's count that it raises, if any.
	counter string
	// lapsed spares a task whose lease was renewed since it was seen to lapse.
	lapsed bool
}

var (
	interrupted = reason{}
	vanished    = reason{lapsed: true}
	shardFailed = reason{counter: "errors"}
	workerDied  = reason{counter: "deaths", lapsed: true}
)

// replace moves a shard's claim to a new task, which it returns with the
// shard's count. The count is -1 if nothing was replaced.
func (c *Cluster) replace(ctx context.Context, j *job, t Task, why reason) (next Task, count int, err error) {
	next = j.task(t.Step, t.Shard)
	next.Alone = t.Alone
	oldLease := ""
	if why.lapsed {
		oldLease = leaseKey + t.ID
	}
	count, err = c.run(ctx, retryScript, t.Job, t.Place, t.ID, next.ID, leaseKey+next.ID, leaseTime.Milliseconds(), why.counter, oldLease).Int()
	return next, count, err
}

// HandBack enqueues again a task that was interrupted through no fault of its own.
func (c *Cluster) HandBack(ctx context.Context, t Task) error {
	if j, known := c.known.Get(t.Job); known {
		return c.requeue(ctx, j, t, interrupted)
	}
	return c.Decline(ctx, t)
}

func (c *Cluster) requeue(ctx context.Context, j *job, t Task, why reason) error {
	next, count, err := c.replace(ctx, j, t, why)
	if err != nil || count < 0 {
		return err
	}
	return c.enqueue(ctx, j, UrgentQueue, next)
}

// ErrTooLarge is the error of a shard that no live worker has the memory for.
var ErrTooLarge = errors.New("not enough memory")

// Fatal reports whether a shard's error fails its job with no second try.
func Fatal(err error) bool {
	return mistake.Is(err) || errors.Is(err, storage.ErrFull) || errors.Is(err, ErrTooLarge)
}

// Fail deals with a task's error: it has a lost block computed again, retries
// the shard, or fails the job.
func (c *Cluster) Fail(ctx context.Context, t Task, cause error) error {
	j, err := c.job(ctx, t.Job)
	if err != nil {
		return err
	}
	if lost, ok := errors.AsType[*jobs.LostError](cause); ok {
		return c.lose(ctx, j, t, lost)
	}
	if Fatal(cause) {
		return c.end(ctx, j, Outcome{State: Failed, Error: cause.Error(), BadInput: mistake.Is(cause)})
	}
	next, count, err := c.replace(ctx, j, t, shardFailed)
	switch {
	case err != nil || count < 0:
		return err
	case count >= maxErrors:
		return c.fail(ctx, j, "%v failed %d times, last %v", t, count, cause)
	}
	return c.enqueue(ctx, j, UrgentQueue, next)
}

func (c *Cluster) fail(ctx context.Context, j *job, format string, args ...any) error {
	return c.end(ctx, j, Outcome{State: Failed, Error: fmt.Sprintf(format, args...)})
}

// loseScript takes a place, and returns how often that shard has been lost.
var loseScript = script(`
	if not active or redis.call("SETBIT", done, ARGV[2], 0) == 0 then return 0 end
	return redis.call("HINCRBY", tally, "losses:" .. ARGV[2], 1)`)

// lose marks as missing the block that a task could not read. The task's shard
// then waits for it like any other.
func (c *Cluster) lose(ctx context.Context, j *job, t Task, lost *jobs.LostError) error {
	// Another reader may have had it computed again by now.
	if _, err := storage.GetBlock(ctx, c.store, lost.Key); err == nil {
		return c.Decline(ctx, t)
	}
	place, isShard := j.placeOf(lost.Key)
	if !isShard {
		return c.fail(ctx, j, "an input is lost from the store (%v); run the job's command again to store it anew", lost)
	}
	losses, err := c.run(ctx, loseScript, j.ID, place).Int()
	if err != nil {
		return err
	}
	if losses >= maxLosses {
		return c.fail(ctx, j, "the store has lost the same block %d times (%v); check its disk, and that all workers use one store", losses, lost)
	}
	return c.Decline(ctx, t)
}
