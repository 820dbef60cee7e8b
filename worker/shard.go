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

// errUnwell says that the worker cannot use its store.
var errUnwell = errors.New("the worker is unwell")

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
	defer w.awaitHealth()
	ctx, cancel := context.WithCancel(ctx)
	defer cancel()
	defer context.AfterFunc(w.stopping, cancel)()
	a := &attempt{Task: task, cancel: cancel}
	defer w.hold(a)()

	switch err = w.run(ctx, a); {
	case err == nil:
		w.report(func(ctx context.Context) error { return w.cluster.Finish(ctx, task, a.took, a.kernels) })
	case errors.Is(err, scheduler.ErrStale):
	case errors.Is(err, errRefused) || errors.Is(err, scheduler.ErrOtherArchitecture):
		w.report(func(ctx context.Context) error { return w.cluster.Decline(ctx, task) })
		time.Sleep(declinePause)
	case ctx.Err() != nil || errors.Is(err, errUnwell) || (!scheduler.Fatal(err) && !w.examine(w.stopping)):
		w.report(func(ctx context.Context) error { return w.cluster.HandBack(ctx, task) })
	default:
		if w.logFailure(task, err); !scheduler.Fatal(err) || errors.Is(err, storage.ErrFull) {
			err = fmt.Errorf("on worker %s: %w", w.name, err)
		}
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
		if err := send(w.stopped); err == nil || errors.Is(err, scheduler.ErrUnknownJob) || !w.pause(scheduler.BeatInterval/2) {
			return
		}
	}
}

// run waits for a thread and for memory, and then sees the shard stored.
func (w *Worker) run(ctx context.Context, a *attempt) error {
	if !w.isWell() {
		return errUnwell
	}
	plan, err := w.plan(ctx, a.Job)
	if err != nil {
		return err
	}
	if a.Step < 0 || a.Step >= len(plan.Steps) {
		return scheduler.ErrStale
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

	w.report(func(ctx context.Context) error {
		if err = w.cluster.Begin(ctx, a.Task, w.name, Architecture); errors.Is(err, scheduler.ErrStale) || errors.Is(err, scheduler.ErrOtherArchitecture) {
			return nil // Redis has answered
		}
		return err
	})
	if err != nil {
		return err
	}
	return w.ensureStored(ctx, a, plan)
}

// refuseSize leaves a shard to a larger worker, or fails it if there is none.
func (w *Worker) refuseSize(ctx context.Context, task scheduler.Task, need int64) error {
	workers, err := w.cluster.Workers(ctx)
	if err != nil || slices.ContainsFunc(workers, func(other scheduler.WorkerInfo) bool {
		return other.Refuses[task.Job] == "" && other.Fits(need) // an unwell one may recover
	}) {
		return errRefused
	}
	err = fmt.Errorf("%w: %v needs %s, and %s has %s", scheduler.ErrTooLarge, task, MemoryFlag(need), w.name, record.Size(w.memory.limit))
	w.cluster.Notef("Refused a shard: %v.", err)
	return err
}

// ensureStored stores the shard's value, unless another job or attempt has.
func (w *Worker) ensureStored(ctx context.Context, a *attempt, plan *jobs.Plan) error {
	find := func() error {
		_, err := storage.GetBlock(ctx, w.cluster.Store(), jobs.ShardKey(plan.Steps[a.Step].Key, a.Shard))
		return err
	}
	err := find()
	if !storage.IsLost(err) {
		return err
	}
	start := time.Now()
	if a.Alone && w.config.Isolate != nil {
		if crash := w.config.Isolate(ctx, a.Task); crash != nil {
			return crash
		}
		err = find() // if that process met an error, this one meets it too
	}
	if storage.IsLost(err) {
		err = w.compute(ctx, a.Task, plan)
	}
	a.took, a.kernels = time.Since(start), jobs.Kernels()
	w.mu.Lock()
	defer w.mu.Unlock()
	w.busyAt = time.Now()
	return err
}

func (w *Worker) compute(ctx context.Context, task scheduler.Task, plan *jobs.Plan) (err error) {
	defer recoverInto(&err)
	store, stage := w.cluster.Store(), plan.Steps[task.Step].Key
	if task.Shard == 0 && !w.cluster.Embedded() { // which begins first
		if err := scheduler.MarkStage(ctx, store, stage, Architecture); err != nil {
			return err
		}
	}
	value, err := plan.Compute(ctx, store, w.cache, task.Step, task.Shard)
	if err != nil {
		return err
	}
	return storage.Save(ctx, store, jobs.ShardKey(stage, task.Shard), value)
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
