package launch

import (
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"os/exec"
	"time"

	"mirgrid/scheduler"
	"mirgrid/worker"
)

// isolatedTask, in the environment of `mirgrid worker`, holds the one task that it is to try.
const isolatedTask = "MIRGRID_ISOLATED_TASK"

// isolate runs the worker's own command again, to try one task. That tells a
// crash, which the worker outlives, from the loss of the machine, which it does not.
func (s *session) isolate(ctx context.Context, task scheduler.Task) error {
	program, err := os.Executable()
	if err != nil {
		return nil // the worker computes the shard itself
	}
	child := exec.CommandContext(ctx, program, s.Args...)
	child.Env, child.Stderr = append(os.Environ(), isolatedTask+"="+string(task.Payload())), s.Stderr
	if _, err := child.StdinPipe(); err != nil { // it closes if this process dies
		return nil
	}
	exit, crashed := errors.AsType[*exec.ExitError](child.Run())
	if !crashed {
		return nil
	}
	// Whoever stops a machine's processes reaches them one at a time.
	select {
	case <-ctx.Done():
		return ctx.Err()
	case <-time.After(time.Second):
	}
	return fmt.Errorf("it crashes the process that runs it (%w); see that worker's log, and whether it ran out of memory", exit)
}

// tryIsolated is the other side of isolate. It reports no error, so that only a
// crash ends the process with one.
func (s *session) tryIsolated(ctx context.Context, config worker.Config, payload string) {
	ctx, cancel := context.WithCancel(ctx)
	defer cancel()
	go func() {
		_, _ = io.Copy(io.Discard, os.Stdin)
		cancel()
	}()
	task, err := scheduler.ParseTask([]byte(payload))
	if err == nil {
		s.cluster, err = s.open(ctx, nil, false)
	}
	if err == nil {
		_ = worker.Try(ctx, s.cluster, config, task)
	}
}
