package worker

import (
	"context"
	"slices"
	"strings"
	"time"

	"mirgrid/scheduler"
	"mirgrid/storage"
)

// probeTime is how long the store may be away before the worker counts as
// unwell. Less would give up finished shards to a short outage.
const probeTime = 5 * time.Second

// examine tries the store, and reports whether the worker is well. An unwell one
// takes no shard, and what goes wrong on it is not held against any.
func (w *Worker) examine(ctx context.Context) (well bool) {
	probing, cancel := context.WithTimeout(ctx, probeTime)
	defer cancel()
	fault := ""
	if err := w.cluster.ProbeStore(probing); err != nil {
		cause, _, _ := strings.Cut(err.Error(), "\n") // the rest is the deadline
		fault = "it cannot use its store: " + cause
	}
	if ctx.Err() != nil {
		return false
	}
	w.mu.Lock()
	defer w.mu.Unlock()
	if fault != "" && w.fault == "" {
		w.cluster.Notef("This worker is unwell, and takes no shards until that passes: %s", fault)
	} else if fault == "" && w.fault != "" {
		w.cluster.Notef("This worker is well again.")
	}
	w.fault = fault
	return fault == ""
}

func (w *Worker) isWell() bool {
	w.mu.Lock()
	defer w.mu.Unlock()
	return w.fault == ""
}

// keepExamining tries the store again for as long as there is doubt of it.
func (w *Worker) keepExamining() {
	for w.pause(scheduler.BeatInterval) {
		if (!w.isWell() || storage.Outage(w.cluster.Store()) != nil) && !w.examine(w.stopping) {
			w.yieldShards()
		}
	}
}

// yieldShards hands back the shards that another worker can run. If the store
// is away for all, they stay, and are stored when it is back.
func (w *Worker) yieldShards() {
	workers, _ := w.cluster.Workers(w.stopping)
	w.mu.Lock()
	defer w.mu.Unlock()
	for a := range w.held {
		if slices.ContainsFunc(workers, func(other scheduler.WorkerInfo) bool { return other.Name != w.name && other.Runs(a.Job) }) {
			a.cancel()
		}
	}
}

// awaitHealth keeps one of asynq's slots taken while the worker is unwell.
func (w *Worker) awaitHealth() {
	for !w.isWell() {
		if !w.pause(scheduler.BeatInterval / 4) {
			return
		}
	}
}

// pause sleeps, and reports whether the worker goes on.
func (w *Worker) pause(d time.Duration) bool {
	select {
	case <-w.stopping.Done():
		return false
	case <-time.After(d):
		return true
	}
}
