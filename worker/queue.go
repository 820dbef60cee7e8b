package worker

import (
	"context"
	"errors"
	"time"

	"github.com/hibiken/asynq"
	"github.com/redis/go-redis/v9"

	"mirgrid/scheduler"
)

// pollInterval is how often an idle worker asks for a task; a stage waits about
// half of it. Less would cost idle CPU, most of all on the embedded Redis.
const pollInterval = 40 * time.Millisecond

func newServer(client redis.UniversalClient, threads int) *asynq.Server {
	client.AddHook(pauseOnRefusal{})
	return asynq.NewServerFromRedisClient(client, asynq.Config{
		Concurrency: threads,
		Queues:      map[string]int{scheduler.UrgentQueue: 2, scheduler.ShardQueue: 1}, StrictPriority: true,
		TaskCheckInterval: pollInterval,
		ShutdownTimeout:   stopTime,
		// No task is delayed or retained, so these have little to find.
		DelayedTaskCheckInterval: time.Minute, JanitorInterval: time.Hour,
		// asynq logs an outage several times a second; the heartbeat says it once.
		LogLevel: asynq.FatalLevel,
	})
}

// pauseOnRefusal is a Redis hook. asynq repeats a failed poll at once, which
// would flood a Redis that is out of memory or has another password.
type pauseOnRefusal struct{}

func (pauseOnRefusal) ProcessHook(next redis.ProcessHook) redis.ProcessHook {
	return func(ctx context.Context, cmd redis.Cmder) error {
		err := next(ctx, cmd)
		if err != nil && cmd.Name() == "evalsha" && !errors.Is(err, redis.Nil) && !redis.HasErrorPrefix(err, "NOSCRIPT") {
			time.Sleep(scheduler.BeatInterval / 4)
		}
		return err
	}
}

func (pauseOnRefusal) DialHook(next redis.DialHook) redis.DialHook { return next }

func (pauseOnRefusal) ProcessPipelineHook(next redis.ProcessPipelineHook) redis.ProcessPipelineHook {
	return next
}
