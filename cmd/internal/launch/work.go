package launch

import (
	"context"
	"log"
	"os"
	"time"

	"mirgrid/jobs"
	"mirgrid/jobs/mistake"
	"mirgrid/worker"
)

// Work runs a cluster's shards until ctx ends, or until there has been no job
// for idleExit, if that is not 0.
func Work(ctx context.Context, o Options, analyses []jobs.Analysis, idleExit time.Duration) error {
	switch {
	case o.embedded():
		return mistake.Errorf("a worker needs a cluster: set --redis and --store, or MIRGRID_REDIS and MIRGRID_STORE")
	case idleExit < 0:
		return mistake.Errorf("--idle-exit is %v; give a duration such as 5m, or 0 to stay", idleExit)
	}
	s, err := newSession(o)
	if err != nil {
		return err
	}
	defer s.close()
	config := s.workerConfig(analyses)
	if payload := os.Getenv(isolatedTask); payload != "" {
		s.tryIsolated(ctx, config, payload)
		return nil
	}
	logf := log.New(o.Stderr, "", log.LstdFlags).Printf
	if s.cluster, err = s.open(ctx, logf, true); err != nil {
		return err
	}
	config.IdleExit, config.Isolate = idleExit, s.isolate
	if s.worker, err = worker.Start(ctx, s.cluster, config); err != nil {
		return err
	}
	logf("Worker %s is ready: mirgrid %s, %s kernels, threads: %d.", s.worker.Name(), s.Version, jobs.Kernels(), s.Threads)
	select {
	case <-ctx.Done():
		logf("Stopping, and handing back any running shards.")
	case <-s.worker.Idle():
		logf("Stopping after %v with nothing to do.", idleExit)
	}
	return nil
}
