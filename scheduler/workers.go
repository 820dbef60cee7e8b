package scheduler

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"slices"
	"time"

	"github.com/redis/go-redis/v9"
)

// WorkerInfo is what a live worker says of itself.
type WorkerInfo struct {
	// Name is its host, its process id and a random word.
	Name    string `json:"name"`
	Version string `json:"version"`
	Threads int    `json:"threads"`
	// Busy is how many shards it holds.
	Busy int `json:"busy"`
	// Memory is its --memory, or else what it has available, in bytes. 0 is no limit.
	Memory int64 `json:"memory"`
	// Architecture is its processor's, such as "amd64".
	Architecture string `json:"architecture,omitempty"`
	// Store is the identity of its store.
	Store string `json:"store,omitempty"`
	// Unwell says why it takes no shard at all.
	Unwell string `json:"unwell,omitempty"`
	// Refuses says, by job, why it leaves that job to others.
	Refuses map[string]string `json:"refuses,omitempty"`
}

// WhyNot says, in words that follow its name, why the worker does not take a
// job's shards. It is empty if it does.
func (w WorkerInfo) WhyNot(job string) string {
	if w.Unwell != "" {
		return "is unwell: " + w.Unwell
	}
	return w.Refuses[job]
}

// Runs reports whether the worker takes the shards of a job.
func (w WorkerInfo) Runs(job string) bool { return w.WhyNot(job) == "" }

// Fits reports whether the worker takes a shard that needs this --memory.
func (w WorkerInfo) Fits(need int64) bool { return w.Memory == 0 || w.Memory >= need }

func slotsFor(job string, workers []WorkerInfo) (slots int) {
	for _, w := range workers {
		if w.Runs(job) {
			slots += w.Threads
		}
	}
	return slots
}

// Beat says that a worker lives and holds these tasks, and returns the ids of
// the running jobs. Redis times the leases, so the workers' clocks need not agree.
func (c *Cluster) Beat(ctx context.Context, w WorkerInfo, held []Task) ([]string, error) {
	w.Store = c.identity()
	info, err := json.Marshal(w)
	if err != nil {
		return nil, err
	}
	pipe := c.redis.Pipeline()
	pipe.Set(ctx, workerKey+w.Name, info, leaseTime)
	pipe.SAdd(ctx, workersKey, w.Name)
	pipe.ZRem(ctx, lostKey, w.Name)
	for _, task := range held {
		pipe.Set(ctx, leaseKey+task.ID, 1, leaseTime)
	}
	active := pipe.SMembers(ctx, activeKey)
	_, err = pipe.Exec(ctx)
	return active.Val(), err
}

// Leave takes a worker off the list at once.
func (c *Cluster) Leave(ctx context.Context, worker string) error {
	return errors.Join(c.redis.SRem(ctx, workersKey, worker).Err(), c.redis.Del(ctx, workerKey+worker).Err())
}

// Workers lists the live workers by name.
func (c *Cluster) Workers(ctx context.Context) ([]WorkerInfo, error) {
	workers := []WorkerInfo{}
	names, err := c.redis.SMembers(ctx, workersKey).Result()
	if err != nil || len(names) == 0 {
		return workers, err
	}
	slices.Sort(names)
	infos, err := c.redis.MGet(ctx, prefixed(workerKey, names)...).Result()
	for i, info := range infos {
		var w WorkerInfo
		if text, alive := info.(string); alive && json.Unmarshal([]byte(text), &w) == nil {
			workers = append(workers, w)
		} else if c.redis.SRem(ctx, workersKey, names[i]).Val() == 1 {
			c.redis.ZAdd(ctx, lostKey, redis.Z{Member: names[i], Score: float64(time.Now().Unix())})
			c.redis.ZRemRangeByRank(ctx, lostKey, 0, -lostWorkers-1)
		}
	}
	return workers, err
}

// LostWorkers lists up to lostWorkers, from the last lostTime.
const (
	lostWorkers = 5
	lostTime    = 24 * time.Hour
)

// LostWorker is one that fell silent without leaving.
type LostWorker struct {
	Name    string
	Noticed time.Time
}

// LostWorkers lists those that were lost lately, the latest first.
func (c *Cluster) LostWorkers(ctx context.Context) (lost []LostWorker, err error) {
	members, err := c.redis.ZRevRangeWithScores(ctx, lostKey, 0, -1).Result()
	for _, member := range members {
		if noticed := time.Unix(int64(member.Score), 0); time.Since(noticed) < lostTime {
			lost = append(lost, LostWorker{fmt.Sprint(member.Member), noticed})
		}
	}
	return lost, err
}

func prefixed(prefix string, names []string) []string {
	keys := make([]string, len(names))
	for i, name := range names {
		keys[i] = prefix + name
	}
	return keys
}
