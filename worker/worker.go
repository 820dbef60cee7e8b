// Package worker runs shards for a cluster, within its threads and memory. It
// knows no analysis by name.
package worker

import (
	"context"
	"crypto/rand"
	"fmt"
	"os"
	"runtime"
	"sync"
	"time"

	lru "github.com/hashicorp/golang-lru/v2"
	"github.com/hibiken/asynq"
	"github.com/redis/go-redis/v9"
	"golang.org/x/sync/semaphore"

	"mirgrid/jobs"
	"mirgrid/scheduler"
)

const (
	// stopTime is how long a stopping worker waits for its shards to notice and
	// be handed back. After that their leases see to them.
	stopTime = 3 * time.Second
	// knownPlans is how many jobs' plans a worker keeps.
	knownPlans = 64
)

// Config describes a worker.
type Config struct {
	Analyses []jobs.Analysis
	// Threads is how many shards run at once, at least 1.
	Threads int
	// Memory bounds the process, in bytes, and a shard that needs more is
	// refused. With 0 the bound is AvailableMemory, and it aims for less.
	Memory int64
	// IdleExit is how long it must have had no job to work on for Idle to fire;
	// 0 is never.
	IdleExit time.Duration
	// Version is mirgrid's, for the list of workers.
	Version string
	// Isolate, if set, has another process call Try with a task whose shard may be
	// what kills workers. It returns an error only if that process crashed.
	Isolate func(context.Context, scheduler.Task) error
}

// Architecture names the workers whose shards are the same to the last bit.
// Go fuses multiplications and additions on some processors only.
var Architecture = runtime.GOARCH

// Worker runs shards until it is stopped.
type Worker struct {
	cluster *scheduler.Cluster
	config  Config
	name    string

	server  *asynq.Server
	redis   redis.UniversalClient
	threads *semaphore.Weighted
	memory  *budget
	cache   *jobs.Cache
	plans   *lru.Cache[string, *jobs.Plan]

	// stopping ends the shards, and stopped what must outlast them.
	stopping, stopped context.Context
	stop, finish      context.CancelFunc
	duties            sync.WaitGroup
	idle              chan struct{}
	idleOnce          sync.Once

	mu      sync.Mutex
	held    map[*attempt]bool
	known   map[string]bool   // the jobs that were running when last seen
	refuses map[string]string // why it leaves a job to others
	fault   string            // why it is unwell
	busyAt  time.Time
}

func newWorker(cluster *scheduler.Cluster, config Config) *Worker {
	host, _ := os.Hostname()
	w := &Worker{
		cluster: cluster, config: config, name: fmt.Sprintf("%s:%d:%.4s", host, os.Getpid(), rand.Text()),
		threads: semaphore.NewWeighted(int64(config.Threads)), memory: newBudget(config.Memory, config.Threads),
		idle: make(chan struct{}), busyAt: time.Now(),
		held: map[*attempt]bool{}, known: map[string]bool{}, refuses: map[string]string{},
	}
	w.cache = jobs.NewCache(w.memory.cache)
	w.plans, _ = lru.New[string, *jobs.Plan](knownPlans)
	return w
}

// Try computes and stores one task's shard, and tells the scheduler nothing.
func Try(ctx context.Context, cluster *scheduler.Cluster, config Config, task scheduler.Task) error {
	w := newWorker(cluster, config)
	plan, err := w.plan(ctx, task.Job)
	if err != nil {
		return err
	}
	w.memory.limitHeap(MemoryFor(plan.Steps[task.Step].Cost.Memory))
	return w.compute(ctx, task, plan)
}

// Start joins the cluster and begins to take shards. ctx bounds only the joining.
func Start(ctx context.Context, cluster *scheduler.Cluster, config Config) (*Worker, error) {
	w := newWorker(cluster, config)
	w.examine(ctx)
	if _, err := w.beat(ctx); err != nil {
		return nil, err
	}
	w.stopping, w.stop = context.WithCancel(context.Background())
	w.stopped, w.finish = context.WithCancel(context.Background())
	w.redis = cluster.RedisConnOpt().MakeRedisClient().(redis.UniversalClient)
	w.server = newServer(w.redis, config.Threads)
	repairs := make(chan []string, 1)
	w.duties.Go(func() { w.keepBeating(repairs) })
	w.duties.Go(func() { w.keepRepairing(repairs) })
	w.duties.Go(w.keepExamining)
	return w, w.server.Start(asynq.HandlerFunc(w.handle))
}

// Name is how the worker appears in a job's status.
func (w *Worker) Name() string { return w.name }

// Idle is closed once the worker has had nothing to do for Config.IdleExit.
func (w *Worker) Idle() <-chan struct{} { return w.idle }

// Stop hands the running shards back to the cluster, and leaves it.
func (w *Worker) Stop() {
	w.stop()
	// Closing the connections ends whatever waits on a Redis that has gone.
	overdue := time.AfterFunc(stopTime, func() {
		w.finish()
		_ = w.redis.Close()
	})
	defer overdue.Stop()
	w.server.Shutdown()
	w.duties.Wait()
	_ = w.cluster.Leave(w.stopped, w.name)
	w.finish()
	_ = w.redis.Close()
}
