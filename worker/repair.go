package worker

import (
	"errors"
	"maps"
	"slices"

	"mirgrid/scheduler"
)

// keepRepairing takes this worker's turn at repairing the running jobs, and
// revives those that it knew and Redis has forgotten.
func (w *Worker) keepRepairing(repairs <-chan []string) {
	lastComplaint := ""
	for {
		select {
		case <-w.stopping.Done():
			return
		case active := <-repairs:
			if !w.isWell() {
				continue // it could not store an outcome
			}
			err := errors.Join(w.repair(active), w.revive(active))
			if err != nil && err.Error() != lastComplaint && w.stopping.Err() == nil {
				lastComplaint = err.Error()
				w.cluster.Notef("Could not look after the jobs: %v", err)
			}
		}
	}
}

func (w *Worker) repair(active []string) (all error) {
	for _, id := range active {
		// These tell the cluster whether this worker counts for the job.
		if _, err := w.plan(w.stopping, id); err == nil {
			w.checkArchitecture(id)
		} else if errors.Is(err, errUnwell) {
			return nil
		}
		if err := w.cluster.Repair(w.stopping, id); !errors.Is(err, scheduler.ErrUnknownJob) {
			all = errors.Join(all, err)
		}
	}
	return all
}

func (w *Worker) revive(active []string) error {
	w.mu.Lock()
	known := slices.Collect(maps.Keys(w.known))
	w.mu.Unlock()
	for _, id := range known {
		if slices.Contains(active, id) {
			continue
		}
		if err := w.cluster.Revive(w.stopping, id); err != nil {
			return err
		}
		w.mu.Lock()
		delete(w.known, id)
		delete(w.refuses, id)
		w.mu.Unlock()
	}
	return nil
}
