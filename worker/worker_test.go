package worker

import (
	"context"
	"strings"
	"sync/atomic"
	"testing"
	"time"

	"github.com/dustin/go-humanize"
	"github.com/hibiken/asynq"
	"github.com/redis/go-redis/v9"
	"pgregory.net/rapid"

	"mirgrid/jobs"
	"mirgrid/jobs/report"
	"mirgrid/scheduler"
	"mirgrid/scheduler/clustertest"
)

func check(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func embed(t *testing.T) *scheduler.Cluster {
	cluster, err := scheduler.Embed(t.TempDir(), t.Logf)
	check(t, err)
	t.Cleanup(cluster.Close)
	return cluster
}

func TestWorkersShareAJobOfManyStages(t *testing.T) {
	ctx, cluster := t.Context(), embed(t)
	for range 3 {
		w, err := Start(ctx, cluster, Config{Analyses: []jobs.Analysis{clustertest.DrillAnalysis}, Threads: 2})
		check(t, err)
		defer w.Stop()
	}
	control := clustertest.Control(t.TempDir())
	m, err := scheduler.NewManifest(clustertest.DrillAnalysis, &clustertest.Drill{Shards: 17, Rounds: 5, Control: control}, 1, report.Run{})
	check(t, err)
	check(t, cluster.Submit(ctx, m, new(jobs.Draft)))
	outcome, err := cluster.Wait(ctx, m.ID, func(scheduler.Status) {})
	check(t, err)
	check(t, outcome.Err())
	for i, work := range outcome.Work {
		if work.Computed != m.Steps[i].Shards {
			t.Errorf("step %d computed %d of %d shards", i, work.Computed, m.Steps[i].Shards)
		}
	}
	if starts := len(control.Starts("work16")); starts != 5 {
		t.Errorf("a shard of each of 5 rounds started %d times", starts)
	}
}

// pollCounter is a Redis hook that counts asynq's polls of its last queue.
type pollCounter struct {
	*doorbell
	polls atomic.Int32
}

func (c *pollCounter) ProcessHook(next redis.ProcessHook) redis.ProcessHook {
	return func(ctx context.Context, cmd redis.Cmder) error {
		if cmd.Name() == "llen" && cmd.Args()[1] == lastQueue {
			c.polls.Add(1)
		}
		return next(ctx, cmd)
	}
}

// The doorbell knows asynq's polls by their keys, which an upgrade could change.
func TestDoorbellHoldsBackPolls(t *testing.T) {
	client := embed(t).RedisConnOpt().MakeRedisClient().(redis.UniversalClient)
	defer func() { _ = client.Close() }()
	rung, closed, counter := make(chan struct{}), make(chan struct{}), new(pollCounter)
	client.AddHook(&doorbell{rung: rung, closed: closed})
	client.AddHook(counter)
	server, start := newServer(client, 1), time.Now()
	check(t, server.Start(asynq.NotFoundHandler()))
	const rings = 3
	for range rings {
		select {
		case rung <- struct{}{}:
		case <-time.After(time.Minute):
			t.Fatal("asynq does not wait for the bell")
		}
	}
	close(closed)
	server.Shutdown()
	if polls, most := int(counter.polls.Load()), 1+rings+int(time.Since(start)/pollInterval); polls < rings || polls > most {
		t.Errorf("%d polls for %d rings", polls, rings)
	}
}

func TestStatedMemoryIsEnoughWhenTypedBack(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		shard := rapid.Int64Range(0, 1e12).Draw(t, "shard")
		typed, err := humanize.ParseBytes(strings.TrimPrefix(MemoryFlag(MemoryFor(shard)), "--memory "))
		if b := (&budget{strict: true, total: int64(typed)}); err != nil || !b.admits(shard) {
			t.Fatalf("%s refuses %d bytes: %v", MemoryFlag(MemoryFor(shard)), shard, err)
		}
	})
}
