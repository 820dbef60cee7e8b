package scheduler

import (
	"context"
	"encoding/json"
	"errors"
	"math/rand/v2"
	"strconv"
	"strings"
	"time"

	"github.com/hibiken/asynq"
)

// windowScript takes the window and the backlog.
var windowScript = script(`
	if active then redis.call("HSET", tally, "window", ARGV[2], "backlog", ARGV[3]) end
	return 0`)

// fitWindow sizes the job's window for the workers, and states its backlog.
func (c *Cluster) fitWindow(ctx context.Context, j *job, l ledger, now activity) error {
	work, _ := l.work(j)
	backlog, err := json.Marshal(j.backlog(work, now))
	if err != nil {
		return err
	}
	return c.run(ctx, windowScript, j.ID, window(j.ID, now.workers), backlog).Err()
}

// Repair fits a running job's window to the live workers, enqueues again the
// shards whose leases have lapsed, and advances it. Every worker calls it once
// a beat, and one of them does the work.
func (c *Cluster) Repair(ctx context.Context, id string) error {
	j, err := c.job(ctx, id)
	if err != nil {
		return err
	}
	if turn, err := c.redis.SetNX(ctx, jobKey+id+turnKey, 1, BeatInterval*3/4).Result(); err != nil || !turn {
		return err
	}
	now, err := c.readActivity(ctx)
	if err != nil {
		return err
	}
	l, err := c.readLedger(ctx, j)
	if err != nil {
		return err
	}
	return errors.Join(c.fitWindow(ctx, j, l, now), c.replaceLapsed(ctx, j, l), c.advance(ctx, j), c.adoptOutcome(ctx, j))
}

// claim is a shard that is queued or, if it has a worker, running.
type claim struct {
	Task
	worker string
}

func (j *job) claims(l ledger) []claim {
	var claims []claim
	for field, value := range l.claims {
		place, _ := strconv.Atoi(field)
		c := claim{Task: j.task(j.shardAt(place))}
		c.ID, c.worker, _ = strings.Cut(value, " ")
		deaths, _ := strconv.Atoi(l.tally[workerDied.counter+":"+field])
		c.Alone = deaths >= aloneAfter
		claims = append(claims, c)
	}
	return claims
}

// replaceLapsed enqueues again every claimed shard that nobody answers for.
func (c *Cluster) replaceLapsed(ctx context.Context, j *job, l ledger) error {
	claims := j.claims(l)
	if len(claims) == 0 {
		return nil
	}
	keys := make([]string, len(claims))
	for i, claim := range claims {
		keys[i] = leaseKey + claim.ID
	}
	leases, err := c.redis.MGet(ctx, keys...).Result()
	for i, lease := range leases {
		switch {
		case lease != nil:
		case claims[i].worker != "":
			err = errors.Join(err, c.restartOrphan(ctx, j, claims[i]))
		default:
			err = errors.Join(err, c.checkQueued(ctx, j, claims[i].Task))
		}
	}
	return err
}

// restartOrphan restarts a shard whose worker died under it, unless they all do.
func (c *Cluster) restartOrphan(ctx context.Context, j *job, lost claim) error {
	next, deaths, err := c.replace(ctx, j, lost.Task, workerDied)
	switch {
	case err != nil || deaths < 0:
		return err
	case deaths >= maxDeaths:
		return c.fail(ctx, j, "%v has lost %d workers, last %s: they are stopped sooner than it can finish, or their machines run out of memory", lost.Task, deaths, lost.worker)
	}
	c.Notef("Worker %s is gone: restarting %v.", lost.worker, lost.Task)
	if deaths > aloneAfter {
		// Where workers are stopped at regular times, a shard that always starts one
		// lease later may never finish. This one is enqueued when its new lease lapses.
		return c.redis.PExpire(ctx, leaseKey+next.ID, time.Millisecond+rand.N(2*leaseTime)).Err()
	}
	next.Alone = deaths == aloneAfter
	return c.enqueue(ctx, j, UrgentQueue, next)
}

// checkQueued renews the lease of a task that still waits in a queue, and
// replaces one that has vanished.
func (c *Cluster) checkQueued(ctx context.Context, j *job, t Task) error {
	for _, queue := range []string{ShardQueue, UrgentQueue} {
		info, err := c.queues.GetTaskInfo(queue, t.ID)
		if errors.Is(err, asynq.ErrTaskNotFound) || errors.Is(err, asynq.ErrQueueNotFound) {
			continue
		}
		if err != nil {
			return err
		}
		if info.State == asynq.TaskStatePending {
			return c.redis.Set(ctx, leaseKey+t.ID, 1, leaseTime).Err()
		}
	}
	return c.requeue(ctx, j, t, vanished)
}
