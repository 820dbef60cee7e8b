package scheduler

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"slices"
	"time"

	"golang.org/x/sync/errgroup"

	"mirgrid/jobs"
	"mirgrid/jobs/report"
	"mirgrid/storage"
)

// Status is how a job stands. It is also the output of `status --json`.
type Status struct {
	ID        string    `json:"id"`
	Analysis  string    `json:"analysis"`
	Command   string    `json:"command"`
	State     State     `json:"state"`
	Error     string    `json:"error,omitempty"`
	Submitted time.Time `json:"submitted"`
	Ended     time.Time `json:"ended,omitzero"`
	// Progress adds up the stages.
	Progress
	// Fraction is the share of the CPU time that is behind it, from 0 to 1.
	Fraction float64 `json:"fraction"`
	// SecondsLeft is the wall time that its workers still need; 0 if unknown.
	SecondsLeft float64 `json:"seconds_left"`
	// Waiting says why a running job gets nowhere, such as that no worker is alive.
	Waiting string `json:"waiting,omitempty"`
	// Stages lists the steps in the plan's order, those of one name as one.
	Stages []StageStatus `json:"stages"`
	// Workers lists the live workers, while the job runs.
	Workers []WorkerInfo `json:"workers"`
}

// StageStatus is how a stage stands.
type StageStatus struct {
	Name string `json:"name"`
	Progress
}

// Progress counts shards.
type Progress struct {
	Shards  int `json:"shards"`
	Done    int `json:"done"`
	Running int `json:"running"`
	// Reused is how many of the done ones were found in the store.
	Reused int `json:"reused"`
	// Seconds is the time that the others took, added up.
	Seconds float64 `json:"seconds"`
}

func (p *Progress) add(step jobs.Step, work Work, running int) {
	p.Shards += step.Shards
	p.Done += work.Done
	p.Running += running
	p.Reused += max(0, work.Done-work.Computed)
	p.Seconds += work.Seconds
}

// Status returns how one job stands, or ErrUnknownJob.
func (c *Cluster) Status(ctx context.Context, id string) (Status, error) {
	m, err := c.Manifest(ctx, id)
	if err != nil {
		return Status{}, err
	}
	j := newJob(m)
	l, err := c.readLedger(ctx, j)
	if err != nil {
		return Status{}, err
	}
	if l.active {
		return c.runningStatus(ctx, j, l)
	}
	outcome, err := c.outcome(ctx, id)
	if err != nil {
		return Status{}, err
	}
	if outcome != nil {
		return j.status(*outcome, nil, nil), nil
	}
	if l.done, err = j.survey(ctx, c.store); err != nil {
		return Status{}, err
	}
	standing := Outcome{State: Stopped}
	if standing.Work, _ = l.work(j); c.isLocked(id) {
		standing.State = Running
	}
	return j.status(standing, nil, nil), nil
}

// Jobs returns how every job in the store stands, the newest first.
func (c *Cluster) Jobs(ctx context.Context) ([]Status, error) {
	ids, err := c.storedJobs(ctx)
	if err != nil {
		return nil, err
	}
	all := make([]Status, len(ids))
	group, ctx := errgroup.WithContext(ctx)
	group.SetLimit(storeRequests)
	for i, id := range ids {
		group.Go(func() (err error) {
			switch all[i], err = c.Status(ctx, id); {
			case errors.Is(err, storage.ErrDamaged):
				all[i] = Status{ID: id, State: Failed, Error: err.Error()}
			case !errors.Is(err, ErrUnknownJob):
				return err
			}
			return nil
		})
	}
	if err := group.Wait(); err != nil {
		return nil, err
	}
	all = slices.DeleteFunc(all, func(s Status) bool { return s.ID == "" }) // removed meanwhile
	slices.SortStableFunc(all, func(a, b Status) int { return b.Submitted.Compare(a.Submitted) })
	return all, nil
}

// Result returns a finished job's result, and how it came about.
func (c *Cluster) Result(ctx context.Context, id string) (jobs.Result, report.Run, error) {
	m, err := c.Manifest(ctx, id)
	if err != nil {
		return jobs.Result{}, report.Run{}, err
	}
	result, err := jobs.LoadResult(ctx, c.store, m.Steps)
	return result, m.Run, err
}

func (c *Cluster) runningStatus(ctx context.Context, j *job, l ledger) (Status, error) {
	workers, err := c.Workers(ctx)
	if err != nil {
		return Status{}, err
	}
	alive := map[string]bool{}
	for _, w := range workers {
		alive[w.Name] = true
	}
	running := map[int]int{}
	for _, claim := range j.claims(l.claims) {
		if alive[claim.worker] {
			running[claim.Step]++
		}
	}
	work, _ := l.work(j)
	status := j.status(Outcome{State: Running, Work: work}, running, workers)
	if len(workers) == 0 {
		status.Waiting = "no worker is alive; start one with `mirgrid worker`"
	} else if slotsFor(j.ID, workers) == 0 {
		status.Waiting = fmt.Sprintf("no worker can run this job: %s %s", workers[0].Name, workers[0].Refuses[j.ID])
	}
	return status, nil
}

func (j *job) status(outcome Outcome, running map[int]int, workers []WorkerInfo) Status {
	s := Status{
		ID: j.ID, Analysis: j.Run.Analysis, Command: j.Run.Command, Submitted: j.Submitted,
		State: outcome.State, Error: outcome.Error, Ended: outcome.Ended, Workers: append([]WorkerInfo{}, workers...),
	}
	byName := map[string]int{}
	for i, work := range outcome.Work {
		step := j.Steps[i]
		if _, found := byName[step.Name]; !found {
			byName[step.Name] = len(s.Stages)
			s.Stages = append(s.Stages, StageStatus{Name: step.Name})
		}
		s.Stages[byName[step.Name]].add(step, work, running[i])
		s.add(step, work, running[i])
	}
	behind, ahead := j.forecast(outcome.Work)
	s.Fraction = behind / (behind + ahead)
	if slots := min(slotsFor(j.ID, workers), s.Shards-s.Done); slots > 0 {
		s.SecondsLeft = ahead / float64(slots)
	}
	return s
}

// forecast returns the CPU seconds of the done shards and of the rest. A step
// goes by its own shards once some have run, and until then by its estimate,
// scaled by how the estimates have held so far.
func (j *job) forecast(work []Work) (behind, ahead float64) {
	estimate := func(step int) float64 {
		const least = 0.001
		return max(least, j.Steps[step].Cost.Seconds/float64(cmp.Or(j.Steps[step].Shards, 1)))
	}
	// Both start above 0, so that the first short shards do not set the scale.
	took, expected := float64(jobs.ShardSeconds), float64(jobs.ShardSeconds)
	for step, w := range work {
		took, expected = took+w.Seconds, expected+float64(w.Computed)*estimate(step)
	}
	for step, w := range work {
		each := estimate(step) * took / expected
		if w.Seconds > 0 {
			each = w.Seconds / float64(w.Computed)
		}
		behind += each * float64(w.Done)
		ahead += each * float64(j.Steps[step].Shards-w.Done)
	}
	return behind, ahead
}
