package scheduler

import (
	"context"
	"encoding/json"
	"slices"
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
	// Refuses says, by job, why it leaves that job to others.
	Refuses map[string]string `json:"refuses,omitempty"`
}

// Runs reports whether the worker takes the shards of a job.
func (w WorkerInfo) Runs(job string) bool { return w.Refuses[job] == "" }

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
	info, err := json.Marshal(w)
	if err != nil {
		return nil, err
	}
	pipe := c.redis.Pipeline()
	pipe.Set(ctx, workerKey+w.Name, info, leaseTime)
	pipe.SAdd(ctx, workersKey, w.Name)
	for _, task := range held {
		pipe.Set(ctx, leaseKey+task.ID, 1, leaseTime)
	}
	active := pipe.SMembers(ctx, activeKey)
	_, err = pipe.Exec(ctx)
	return active.Val(), err
}

// Leave takes a worker off the list at once.
func (c *Cluster) Leave(ctx context.Context, worker string) error {
	return c.redis.Del(ctx, workerKey+worker).Err()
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
		} else {
			c.redis.SRem(ctx, workersKey, names[i])
		}
	}
	return workers, err
}

func prefixed(prefix string, names []string) []string {
	keys := make([]string, len(names))
	for i, name := range names {
		keys[i] = prefix + name
	}
	return keys
}
