package scheduler

import (
	"context"
	"encoding/json"
	"time"

	"github.com/redis/go-redis/v9"
)

// What mirgrid keeps in Redis, beside asynq's queues. docs/storage.md lists it.
const (
	activeKey  = "mirgrid:jobs"    // set of the running jobs' ids
	workersKey = "mirgrid:workers" // set of the workers' names
	workerKey  = "mirgrid:worker:" // + name: its WorkerInfo, while it lives
	lostKey    = "mirgrid:lost"    // sorted set of the workers that went silent, by when
	historyKey = "mirgrid:history" // hash from a job's id to its Status
	leaseKey   = "mirgrid:lease:"  // + task id: set while someone answers for it
	jobKey     = "mirgrid:job:"    // + id + one of the following
	tallyKey   = ":tally"          // hash of the window, the backlog and the counters
	doneKey    = ":done"           // bitmap of the stored shards
	claimsKey  = ":claims"         // hash from a shard's place to "task id[ worker]"
	endedKey   = ":outcome"        // the Outcome, for a store too full to take it
	turnKey    = ":turn"           // set by whoever repairs the job this second
	endChannel = "mirgrid:ended"   // published when a job has ended
)

const (
	// BeatInterval is how often a worker renews its leases, learns of cancelled
	// jobs and repairs the others.
	BeatInterval = time.Second
	// leaseTime is how long a silent worker keeps its shards. Less would repeat
	// the work of one that is only slow; more would delay every job after a crash.
	leaseTime = 6 * time.Second
)

// script makes an atomic change to one job's ledger. In the body, job is its
// id, the arguments start at ARGV[2], and active says whether it is running.
func script(body string) *redis.Script {
	return redis.NewScript(`
		local jobs, tally, done, claims, outcome = KEYS[1], KEYS[2], KEYS[3], KEYS[4], KEYS[5]
		local job = ARGV[1]
		local active = redis.call("SISMEMBER", jobs, job) == 1
	` + body)
}

func (c *Cluster) run(ctx context.Context, s *redis.Script, id string, args ...any) *redis.Cmd {
	keys := []string{activeKey, jobKey + id + tallyKey, jobKey + id + doneKey, jobKey + id + claimsKey, jobKey + id + endedKey}
	return s.Run(ctx, c.redis, keys, append([]any{id}, args...)...)
}

// ledger is how a job stands in Redis at one moment.
type ledger struct {
	active bool
	done   bitmap
	claims map[string]string
	tally  map[string]string
}

func (c *Cluster) readLedger(ctx context.Context, j *job) (ledger, error) {
	pipe := c.redis.TxPipeline()
	active := pipe.SIsMember(ctx, activeKey, j.ID)
	done := pipe.GetRange(ctx, jobKey+j.ID+doneKey, 0, -1)
	claims := pipe.HGetAll(ctx, jobKey+j.ID+claimsKey)
	tally := pipe.HGetAll(ctx, jobKey+j.ID+tallyKey)
	_, err := pipe.Exec(ctx)
	return ledger{active.Val(), j.bitmap(done.Val()), claims.Val(), tally.Val()}, err
}

// activity is what a cluster is doing at one moment.
type activity struct {
	workers []WorkerInfo
	running map[string]runningJob
}

type runningJob struct {
	backlog
	// store is the identity of its store.
	store string
}

func (c *Cluster) readActivity(ctx context.Context) (now activity, err error) {
	if now.workers, err = c.Workers(ctx); err != nil {
		return now, err
	}
	ids, err := c.redis.SMembers(ctx, activeKey).Result()
	if err != nil {
		return now, err
	}
	pipe, tallies := c.redis.Pipeline(), map[string]*redis.SliceCmd{}
	for _, id := range ids {
		tallies[id] = pipe.HMGet(ctx, jobKey+id+tallyKey, "backlog", "store")
	}
	if _, err := pipe.Exec(ctx); err != nil {
		return now, err
	}
	now.running = map[string]runningJob{}
	for id, tally := range tallies {
		var job runningJob
		text, _ := tally.Val()[0].(string)
		_ = json.Unmarshal([]byte(text), &job.backlog) // without one, it delays no other
		job.store, _ = tally.Val()[1].(string)
		now.running[id] = job
	}
	return now, nil
}

// listen returns a channel that is ready after each message on a Redis channel,
// until ctx ends. A message can be lost, so listeners keep a timer too.
func (c *Cluster) listen(ctx context.Context, channel string) <-chan struct{} {
	subscription := c.redis.Subscribe(ctx, channel)
	context.AfterFunc(ctx, func() { _ = subscription.Close() })
	ready := make(chan struct{}, 1)
	go func() {
		// Subscribing counts as a message, which covers what was missed before it.
		for range subscription.ChannelWithSubscriptions() {
			select {
			case ready <- struct{}{}:
			default:
			}
		}
	}()
	return ready
}
