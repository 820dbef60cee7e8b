package worker

import (
	"context"
	"maps"
	"slices"
	"time"

	"mirgrid/scheduler"
)

const (
	// beatTime bounds one beat, so that a silent Redis is tried again in time.
	beatTime = 3 * scheduler.BeatInterval
	// settleTime is how long a worker repairs nothing after it was cut off from
	// Redis. The others were perhaps cut off too, and have yet to renew their leases.
	settleTime = 3 * scheduler.BeatInterval
)

// keepBeating beats until the worker stops, and passes on the running jobs to
// be repaired. It never waits for the store.
func (w *Worker) keepBeating(repairs chan<- []string) {
	ticker := time.NewTicker(scheduler.BeatInterval)
	defer ticker.Stop()
	var (
		lastBeat, settled = time.Now(), time.Now()
		cutOff            bool
	)
	for {
		select {
		case <-w.stopping.Done():
			return
		case <-ticker.C:
		}
		active, err := w.beat(w.stopping)
		if err != nil {
			if !cutOff && w.stopping.Err() == nil {
				w.cluster.Notef("Waiting for Redis: %v", err)
			}
			cutOff = true
			w.checkIdle(nil)
			continue
		}
		if cutOff {
			w.cluster.Notef("Redis is back.")
		}
		if cutOff || time.Since(lastBeat) > beatTime {
			settled = time.Now().Add(settleTime)
		}
		lastBeat, cutOff = time.Now(), false
		w.checkIdle(active)
		if lastBeat.After(settled) {
			select {
			case repairs <- active:
			default: // the last round is still waiting for the store
			}
		}
	}
}

// beat renews the worker's leases, and stops the shards of jobs that no longer run.
func (w *Worker) beat(ctx context.Context) (active []string, err error) {
	w.mu.Lock()
	held := slices.Collect(maps.Keys(w.held))
	info := scheduler.WorkerInfo{
		Name: w.name, Version: w.config.Version, Threads: w.config.Threads, Busy: len(held),
		Memory: w.memory.limit, Architecture: Architecture, Unwell: w.fault, Refuses: maps.Clone(w.refuses),
	}
	w.mu.Unlock()
	tasks := make([]scheduler.Task, len(held))
	for i, a := range held {
		tasks[i] = a.Task
	}
	ctx, cancel := context.WithTimeout(ctx, beatTime)
	defer cancel()
	if active, err = w.cluster.Beat(ctx, info, tasks); err != nil {
		return nil, err
	}
	for _, a := range held {
		if !slices.Contains(active, a.Job) {
			a.cancel()
		}
	}
	w.mu.Lock()
	defer w.mu.Unlock()
	for _, id := range active {
		w.known[id] = true
	}
	return active, nil
}

// checkIdle fires Idle. A worker stays for a job that it can run even while it
// has no shard of it, since the next stage or a lost shard may need it.
func (w *Worker) checkIdle(active []string) {
	w.mu.Lock()
	defer w.mu.Unlock()
	if (w.fault == "" || len(w.held) > 0) && slices.ContainsFunc(active, func(id string) bool { return w.refuses[id] == "" }) {
		w.busyAt = time.Now()
	}
	if w.config.IdleExit > 0 && time.Since(w.busyAt) > w.config.IdleExit {
		w.idleOnce.Do(func() { close(w.idle) })
	}
}
