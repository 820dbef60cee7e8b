package worker

import (
	"context"
	"errors"
	"fmt"
	"slices"

	"mirgrid/jobs"
	"mirgrid/scheduler"
)

// errRefused says that the worker leaves a whole job to others.
var errRefused = errors.New("left for another worker")

// plan returns the stages of a job, or else errRefused or errUnwell.
func (w *Worker) plan(ctx context.Context, id string) (*jobs.Plan, error) {
	if plan, found := w.plans.Get(id); found {
		return plan, nil
	}
	plan, err := w.buildPlan(ctx, id)
	if ctx.Err() != nil {
		return nil, ctx.Err()
	}
	if errors.Is(err, errUnwell) {
		return nil, err
	}
	if w.setRefusal(id, err); err != nil {
		return nil, errRefused
	}
	w.plans.Add(id, plan)
	return plan, nil
}

// checkArchitecture refuses a job for as long as it is bound to another.
func (w *Worker) checkArchitecture(id string) {
	bound, err := w.cluster.Architecture(w.stopping, id)
	switch {
	case err != nil:
	case bound == "" || bound == Architecture:
		w.setRefusal(id, nil)
	default:
		w.setRefusal(id, fmt.Errorf("is %s, and the run is on %s, which rounds differently; start such a worker, or cancel and resume the job", Architecture, bound))
	}
}

// setRefusal notes why the worker leaves a job to others, or with nil that it does not.
func (w *Worker) setRefusal(id string, reason error) {
	w.mu.Lock()
	defer w.mu.Unlock()
	if reason == nil {
		delete(w.refuses, id)
	} else if w.refuses[id] != reason.Error() {
		w.refuses[id] = reason.Error()
		w.cluster.Notef("Leaving job %s for another worker: this one %v", id, reason)
	}
}

// buildPlan words its errors to follow the worker's name.
func (w *Worker) buildPlan(ctx context.Context, id string) (plan *jobs.Plan, err error) {
	defer recoverInto(&err)
	m, err := w.cluster.Manifest(ctx, id)
	if err != nil && !w.examine(ctx) {
		return nil, errUnwell
	}
	if errors.Is(err, scheduler.ErrUnknownJob) {
		return nil, errors.New("does not find the job in its store; check its --store")
	}
	if err != nil {
		return nil, fmt.Errorf("cannot read the job: %w", err)
	}
	name := m.Run.Analysis
	i := slices.IndexFunc(w.config.Analyses, func(a jobs.Analysis) bool { return a.Name == name })
	if i < 0 {
		return nil, fmt.Errorf("has no analysis %s; the job comes from mirgrid %s", name, m.Run.Version)
	}
	analysis := w.config.Analyses[i]
	if analysis.Version != m.Algorithm {
		return nil, fmt.Errorf("has algorithm version %d of %s, and the job needs version %d, from mirgrid %s; "+
			"finish it with that mirgrid, or start it anew with the workers' own: %s", analysis.Version, name, m.Algorithm, m.Run.Version, m.Run.Command)
	}
	if plan, err = analysis.Plan(m.Params); err != nil {
		return nil, fmt.Errorf("cannot plan the job: %w", err)
	}
	if !slices.EqualFunc(plan.Steps, m.Steps, func(a, b jobs.Step) bool { return a.Key == b.Key }) {
		return nil, fmt.Errorf("plans other stages than mirgrid %s did", m.Run.Version)
	}
	return plan, nil
}
