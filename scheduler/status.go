package scheduler

import (
	"context"
	"fmt"
	"slices"
	"time"

	"mirgrid/jobs"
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
	Origin    Origin    `json:"origin,omitzero"`
	// Inputs lists the paths of the files that it read.
	Inputs []string `json:"inputs,omitempty"`
	// Unreadable says that Error is why nothing else is known of the job.
	Unreadable bool `json:"unreadable,omitempty"`
	// Progress adds up the stages.
	Progress
	// Fraction is the share of the CPU time that is behind it, from 0 to 1.
	Fraction float64 `json:"fraction"`
	// SecondsLeft is the wall time until it ends, with the other jobs' turns; 0 if unknown.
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
	j, err := c.readJob(ctx, id)
	if err != nil {
		return Status{}, err
	}
	now, err := c.readActivity(ctx)
	if err != nil {
		return Status{}, err
	}
	return c.status(ctx, j, now)
}

func (c *Cluster) status(ctx context.Context, j *job, now activity) (Status, error) {
	l, err := c.readLedger(ctx, j)
	if err != nil {
		return Status{}, err
	}
	if l.active {
		return c.runningStatus(j, l, now), nil
	}
	outcome, err := c.Outcome(ctx, j.ID)
	if err != nil {
		return Status{}, err
	}
	if outcome != nil {
		return j.status(*outcome, nil), nil
	}
	if l.done, _, err = j.survey(ctx, c.store); err != nil {
		return Status{}, err
	}
	standing := Outcome{State: Stopped}
	if standing.Work, _ = l.work(j); c.isLocked(j.ID) {
		standing.State = Running
	}
	return j.status(standing, nil), nil
}

func (c *Cluster) runningStatus(j *job, l ledger, now activity) Status {
	running, claims := map[int]int{}, j.claims(l)
	for _, claim := range claims {
		if slices.ContainsFunc(now.workers, func(w WorkerInfo) bool { return w.Name == claim.worker }) {
			running[claim.Step]++
		}
	}
	work, _ := l.work(j)
	s := j.status(Outcome{State: Running, Work: work}, running)
	switch s.Workers = now.workers; {
	case len(s.Workers) == 0:
		s.Waiting = "no worker is alive; start one with `mirgrid worker`"
	case slotsFor(j.ID, s.Workers) == 0:
		s.Waiting = fmt.Sprintf("no worker can run this job: %s %s", s.Workers[0].Name, s.Workers[0].WhyNot(j.ID))
	case s.Running == 0 && len(claims) > 0:
		s.Waiting = c.pauseOf(claims[0].Task)
	}
	if s.Waiting == "" {
		s.SecondsLeft = now.secondsLeft(j.ID, j.backlog(work, now))
	}
	return s
}

// pauseOf says so if a task waits in a queue that someone has paused.
func (c *Cluster) pauseOf(t Task) string {
	for _, queue := range []string{ShardQueue, UrgentQueue} {
		if _, err := c.queues.GetTaskInfo(queue, t.ID); err != nil {
			continue
		}
		if info, err := c.queues.GetQueueInfo(queue); err == nil && info.Paused {
			return fmt.Sprintf("the queue %q is paused; resume it on the dashboard's Queues page", queue)
		}
	}
	return ""
}

// status takes the number of running shards of each step.
func (j *job) status(outcome Outcome, running map[int]int) Status {
	outcome.Work = outcome.Work[:min(len(outcome.Work), len(j.Steps))]
	s := Status{
		ID: j.ID, Analysis: j.Run.Analysis, Command: j.Run.Command, Submitted: j.Submitted, Origin: j.Origin,
		State: outcome.State, Error: outcome.Error, Ended: outcome.Ended, Fraction: j.fraction(outcome.Work), Workers: []WorkerInfo{},
	}
	for _, file := range j.Run.Inputs.Files {
		s.Inputs = append(s.Inputs, file.Path)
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
	return s
}
