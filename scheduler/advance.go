package scheduler

import (
	"context"
	"errors"
	"slices"
	"strconv"
	"time"

	"github.com/hibiken/asynq"
	"github.com/redis/go-redis/v9"
	"golang.org/x/sync/errgroup"
)

// Workers empty UrgentQueue before they look at ShardQueue.
const (
	// UrgentQueue holds the shards of small jobs, and shards that were lost.
	UrgentQueue = "urgent"
	// ShardQueue holds the rest.
	ShardQueue = "shards"
)

// smallJob is the CPU seconds up to which a job overtakes the others. It would
// otherwise wait its turn again at every stage.
const smallJob = 10

func (j *job) queue() string {
	if j.seconds <= smallJob {
		return UrgentQueue
	}
	return ShardQueue
}

// window is how many of a job's shards may be queued or running: enough that
// no thread waits, and so few that another job's turn comes within a shard's
// time. With no worker alive some are queued, for an autoscaler to see.
func window(id string, workers []WorkerInfo) int {
	slots := slotsFor(id, workers)
	if slots == 0 && len(workers) > 0 {
		return 0
	}
	return max(4, 2*slots)
}

// claimScript takes the leases' prefix and time, and then a place and a task
// id for each shard. It returns the ids of those that it claimed.
var claimScript = script(`
	local claimed = {}
	if not active then return claimed end
	local room = (redis.call("HGET", tally, "window") or 0) - redis.call("HLEN", claims)
	for i = 4, #ARGV, 2 do
		if #claimed >= room then break end
		if redis.call("GETBIT", done, ARGV[i]) == 0 and redis.call("HSETNX", claims, ARGV[i], ARGV[i+1]) == 1 then
			redis.call("SET", ARGV[2] .. ARGV[i+1], 1, "PX", ARGV[3])
			table.insert(claimed, ARGV[i+1])
		end
	end
	return claimed`)

// advance fills the job's window with shards that are missing and ready, or
// ends the job if none is missing. Any number of processes may run it at once.
// It reads one bit a shard from Redis, and nothing from the store.
func (c *Cluster) advance(ctx context.Context, j *job) error {
	pipe := c.redis.TxPipeline()
	window := pipe.HGet(ctx, jobKey+j.ID+tallyKey, "window")
	done := pipe.GetRange(ctx, jobKey+j.ID+doneKey, 0, -1)
	claimed := pipe.HKeys(ctx, jobKey+j.ID+claimsKey)
	if _, err := pipe.Exec(ctx); err != nil {
		return unlessNil(err) // a job with no window is not running
	}
	room, _ := window.Int()
	next, finished := j.ready(j.bitmap(done.Val()), claimed.Val(), room)
	if finished {
		return c.end(ctx, j, Outcome{State: Done})
	}
	return c.claim(ctx, j, next)
}

// ready returns the shards that would fill the window, in the plan's order.
func (j *job) ready(done bitmap, claimed []string, window int) (next []Task, finished bool) {
	counts := j.count(done)
	unfinished := func(step int) bool { return counts[step] < j.Steps[step].Shards }
	taken := slices.Clone(done)
	for _, field := range claimed {
		place, _ := strconv.Atoi(field)
		taken.set(place)
	}
	room := window - len(claimed)
	finished = true
	for step := range j.Steps {
		if !unfinished(step) {
			continue
		}
		finished = false
		if len(next) >= room {
			break
		}
		if slices.ContainsFunc(j.needs[step], unfinished) {
			continue
		}
		for shard := 0; shard < j.Steps[step].Shards && len(next) < room; shard++ {
			if !taken.has(j.place(step, shard)) {
				next = append(next, j.task(step, shard))
			}
		}
	}
	return next, finished
}

// claim enqueues those of the tasks whose shards nobody else has claimed.
func (c *Cluster) claim(ctx context.Context, j *job, tasks []Task) error {
	if len(tasks) == 0 {
		return nil
	}
	args, byID := []any{leaseKey, leaseTime.Milliseconds()}, map[string]Task{}
	for _, task := range tasks {
		args, byID[task.ID] = append(args, task.Place, task.ID), task
	}
	ids, err := c.run(ctx, claimScript, j.ID, args...).StringSlice()
	if err != nil || len(ids) == 0 {
		return err
	}
	tasks = tasks[:0]
	for _, id := range ids {
		tasks = append(tasks, byID[id])
	}
	return c.enqueue(ctx, j, j.queue(), tasks...)
}

// enqueue hands claimed tasks to asynq. If it fails, their leases lapse and
// Repair enqueues them again.
func (c *Cluster) enqueue(ctx context.Context, j *job, queue string, tasks ...Task) error {
	// asynq takes one task a round trip, and a large cluster would wait for that.
	const inARow = 16
	var group errgroup.Group
	for run := range slices.Chunk(tasks, inARow) {
		group.Go(func() error { return c.enqueueInOrder(ctx, j, queue, run) })
	}
	return group.Wait()
}

func (c *Cluster) enqueueInOrder(ctx context.Context, j *job, queue string, tasks []Task) error {
	for _, task := range tasks {
		// Leases do the retrying. asynq's own only clears away what a dead worker held.
		_, err := c.tasks.EnqueueContext(ctx, asynq.NewTask(j.Run.Analysis+":"+task.Stage, task.Payload()),
			asynq.TaskID(task.ID), asynq.Queue(queue), asynq.MaxRetry(3), asynq.Timeout(24*time.Hour))
		if err != nil {
			return err
		}
	}
	// asynq registers a queue once a process, which a wiped Redis forgets.
	return c.redis.SAdd(ctx, "asynq:queues", UrgentQueue, ShardQueue).Err()
}

func unlessNil(err error) error {
	if errors.Is(err, redis.Nil) {
		return nil
	}
	return err
}
