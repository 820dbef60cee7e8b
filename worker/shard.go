package worker

import (
	"context"
	"errors"
	"fmt"
	"runtime/debug"
	"slices"
	"time"

	"github.com/hibiken/asynq"

	"mirgrid/jobs"
	"mirgrid/jobs/record"
	"mirgrid/scheduler"
	"mirgrid/storage"
)

// declinePause gives other workers the time to take what this one declined.
const declinePause = 100 * time.Millisecond

// errStale says that a delivered task is no longer wanted.
var errStale = errors.New("stale task")

// attempt is a task that this worker holds.
type attempt struct {
	scheduler.Task
	cancel context.CancelFunc
	// took and kernels are set if the shard was computed, and not found stored.
	took    time.Duration
	kernels string
}

// handle runs one delivered task, and tells the scheduler what came of it.
func (w *Worker) handle(ctx context.Context, delivered *asynq.Task) error {
	task, err := scheduler.ParseTask(delivered.Payload())
	if err != nil {
		return fmt.Errorf("%w: %w", err, asynq.SkipRetry)
	}
	ctx, cancel := context.WithCancel(ctx)
	defer cancel()
	defer context.AfterFunc(w.stopping, cancel)()
	a := &attempt{Task: task, cancel: cancel}
	defer w.hold(a)()

	switch err = w.run(ctx, a); {
	case err == nil:
		w.report(func(ctx context.Context) error { return w.cluster.Finish(ctx, task, a.took, a.kernels) })
	case errors.Is(err, errStale):
	case errors.Is(err, errRefused):
		w.report(func(ctx context.Context) error { return w.cluster.Decline(ctx, task) })
		time.Sleep(declinePause)
	case ctx.Err() != nil:
		w.report(func(ctx context.Context) error { return w.cluster.HandBack(ctx, task) })
	default:
		w.logFailure(task, err)
		w.report(func(ctx context.Context) error { return w.cluster.Fail(ctx, task, err) })
		// asynq archives it with its error, for the dashboard. Any retry is a new task.
		return fmt.Errorf("%w (%w)", err, asynq.SkipRetry)
	}
	return nil
}

func (w *Worker) logFailure(task scheduler.Task, err error) {
	if _, lost := errors.AsType[*jobs.LostError](err); lost {
		w.cluster.Notef("A stored block is lost, and will be computed again: %v", err)
	} else if crash, ok := errors.AsType[*panicError](err); ok {
		w.cluster.Notef("%v: %v\n%s", task, err, crash.stack)
	} else if !scheduler.Fatal(err) {
		w.cluster.Notef("%v: %v", task, err)
	}
}

// hold keeps a task's lease alive until the returned function is called.
func (w *Worker) hold(a *attempt) (release func()) {
	w.mu.Lock()
	defer w.mu.Unlock()
	w.held[a], w.known[a.Job] = true, true
	return func() {
		w.mu.Lock()
		defer w.mu.Unlock()
		delete(w.held, a)
	}
}

// report repeats a message to the scheduler until Redis takes it. All of them
// are idempotent.
func (w *Worker) report(send func(context.Context) error) {
	for {
		if err := send(w.stopped); err == nil || errors.Is(err, scheduler.ErrUnknownJob) {
			return
		}
		select {
		case <-w.stopping.Done():
			return
		case <-time.After(scheduler.BeatInterval / 2):
		}
	}
}

// run waits for a thread and for memory, and then sees the shard stored.
func (w *Worker) run(ctx context.Context, a *attempt) error {
	plan, err := w.plan(ctx, a.Job)
	if err != nil {
		return err
	}
	if a.Step < 0 || a.Step >= len(plan.Steps) {
		return errStale
	}
	need := plan.Steps[a.Step].Cost.Memory
	if !w.memory.admits(need) {
		return w.refuseSize(ctx, a.Task, MemoryFor(need))
	}
	// asynq frees the slot of a cancelled task while its shard still runs.
	if err := w.threads.Acquire(ctx, 1); err != nil {
		return err
	}
	defer w.threads.Release(1)
	release, err := w.memory.reserve(ctx, need, a.Alone)
	if err != nil {
		return err
	}
	defer release()

	wanted := false
	w.report(func(ctx context.Context) (err error) {
		wanted, err = w.cluster.Begin(ctx, a.Task, w.name)
		return err
	})
	if !wanted {
		return errStale
	}
	return w.compute(ctx, a, plan)
}

// refuseSize leaves a shard to a larger worker, or fails it if there is none.
func (w *Worker) refuseSize(ctx context.Context, task scheduler.Task, need int64) error {
	workers, err := w.cluster.Workers(ctx)
	if err != nil || slices.ContainsFunc(workers, func(other scheduler.WorkerInfo) bool {
		return other.Runs(task.Job) && other.Fits(need)
	}) {
		return errRefused
	}
	err = fmt.Errorf("%w: %v needs %s, and %s has %s", scheduler.ErrTooLarge, task, MemoryFlag(need), w.name, record.Size(w.memory.limit))
	w.cluster.Notef("Refused a shard: %v.", err)
	return err
}

// compute stores the shard's value, unless another job or attempt has.
func (w *Worker) compute(ctx context.Context, a *attempt, plan *jobs.Plan) (err error) {
	defer recoverInto(&err)
	store, key := w.cluster.Store(), jobs.ShardKey(plan.Steps[a.Step].Key, a.Shard)
	if _, err := storage.GetBlock(ctx, store, key); !errors.Is(err, storage.ErrNotFound) && !errors.Is(err, storage.ErrDamaged) {
		return err
	}
	start := time.Now()
	encoded, err := plan.Compute(ctx, store, w.cache, a.Step, a.Shard)
	if err != nil {
		return err
	}
	err = storage.PutBlock(ctx, store, key, encoded)
	a.took, a.kernels = time.Since(start), jobs.Kernels()
	w.mu.Lock()
	defer w.mu.Unlock()
	w.busyAt = time.Now()
	return err
}

// panicError is a bug in an analysis. It fails the shard, and not the worker.
type panicError struct {
	value any
	stack []byte
}

func (e *panicError) Error() string { return fmt.Sprintf("panic: %v", e.value) }

func recoverInto(err *error) {
	if value := recover(); value != nil {
		*err = &panicError{value, debug.Stack()}
	}
}
