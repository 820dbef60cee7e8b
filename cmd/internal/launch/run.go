package launch

import (
	"cmp"
	"context"
	"fmt"
	"os"
	"os/user"
	"slices"

	"mirgrid/cmd/internal/progress"
	"mirgrid/jobs"
	"mirgrid/jobs/mistake"
	"mirgrid/jobs/record"
	"mirgrid/jobs/report"
	"mirgrid/scheduler"
	"mirgrid/scheduler/folder"
	"mirgrid/worker"
)

// Run prepares a job, runs it, writes its result folder and prints its
// findings. prepare reads the user's files into draft, and fills log. The page is empty after
// a dry run, and for a detached job.
func Run(ctx context.Context, o Options, a jobs.Analysis, draft *jobs.Draft, log *record.Log, prepare func() (jobs.Job, error)) (report.Page, error) {
	if err := o.check(); err != nil {
		return report.Page{}, err
	}
	s, err := newSession(o)
	if err != nil {
		return report.Page{}, err
	}
	defer s.close()
	m, err := s.plan(ctx, a, draft, log, prepare)
	if err != nil {
		return report.Page{}, err
	}
	if s.DryRun {
		return report.Page{}, progress.WritePlan(s.Stdout, m.Steps, s.Threads)
	}
	if err := s.join(ctx, []jobs.Analysis{a}, true); err != nil {
		return report.Page{}, err
	}
	if s.Serve != nil {
		stop, err := s.Serve(ctx, s.cluster)
		if err != nil {
			return report.Page{}, err
		}
		defer stop()
	}
	if s.repeated, err = s.cluster.Rejoin(ctx, m); err == nil && !s.repeated {
		err = s.cluster.Submit(ctx, m, draft)
	}
	if err != nil {
		return report.Page{}, err
	}
	// The inputs are stored now, and may be large.
	*draft = jobs.Draft{}
	if !s.repeated {
		s.noteSmallWorkers(ctx, m.Steps)
	}
	if s.Detach {
		s.noteWaiting(ctx, m.ID)
		_, err := fmt.Fprintln(s.Stdout, m.ID)
		return report.Page{}, err
	}
	if s.repeated {
		s.display.Notef("This command has run before, as job %s.", m.ID)
	} else if !s.embedded() {
		s.display.Notef("Submitted job %s.", m.ID)
	}
	return s.collect(ctx, m)
}

// plan reads the inputs, and refuses all that can be refused before the work.
func (s *session) plan(ctx context.Context, a jobs.Analysis, draft *jobs.Draft, log *record.Log, prepare func() (jobs.Job, error)) (*scheduler.Manifest, error) {
	job, err := Interruptibly(ctx, prepare)
	if err != nil {
		return nil, err
	}
	for _, note := range log.Notes {
		s.display.Notef("%s", note.Text)
	}
	if s.Output != "" && !s.Detach {
		if err := folder.Check(s.Output, log.Files); err != nil {
			return nil, err
		}
	}
	m, err := scheduler.NewManifest(a, job, draft.Seed, report.Run{Version: s.Version, Command: recordedCommand(s.Args), Inputs: *log})
	if err != nil || s.DryRun {
		return m, err
	}
	m.Origin = origin()
	return m, s.checkMemory(m.Steps)
}

// origin leaves out what the system does not tell.
func origin() (o scheduler.Origin) {
	if o.User = os.Getenv("USER"); o.User == "" {
		if account, err := user.Current(); err == nil {
			o.User = account.Username
		}
	}
	o.Host, _ = os.Hostname()
	o.Folder, _ = os.Getwd()
	return o
}

// Interruptibly gives up on read at Ctrl-C, as it may be waiting on a pipe.
func Interruptibly[T any](ctx context.Context, read func() (T, error)) (none T, err error) {
	var (
		result T
		done   = make(chan error, 1)
	)
	go func() {
		var err error
		result, err = read()
		done <- err
	}()
	select {
	case err := <-done:
		return result, err
	case <-ctx.Done():
		return none, ctx.Err()
	}
}

// largestNeed returns the stage whose shards take the most memory, and the --memory for it.
func largestNeed(steps []jobs.Step) (stage string, need int64) {
	largest := slices.MaxFunc(steps, func(a, b jobs.Step) int { return cmp.Compare(a.Cost.Memory, b.Cost.Memory) })
	return largest.Name, worker.MemoryFor(largest.Cost.Memory)
}

// checkMemory refuses an embedded job whose largest shard exceeds the memory.
func (s *session) checkMemory(steps []jobs.Step) error {
	limit, err := s.MemoryLimit()
	if stage, need := largestNeed(steps); err == nil && s.embedded() && need > limit {
		return mistake.Errorf("a shard of %s needs %s, and this process may use %s", stage, worker.MemoryFlag(need), record.Size(limit))
	}
	return err
}

// noteSmallWorkers warns now of a shard that would fail the job hours later.
// A larger worker may yet join, so it is no error.
func (s *session) noteSmallWorkers(ctx context.Context, steps []jobs.Step) {
	stage, need := largestNeed(steps)
	workers, _ := s.cluster.Workers(ctx)
	if len(workers) > 0 && !slices.ContainsFunc(workers, func(w scheduler.WorkerInfo) bool { return w.Fits(need) }) {
		s.display.Notef("Warning: the job will fail at %s, unless a worker with %s or more has joined by then.", stage, worker.MemoryFlag(need))
	}
}

// noteWaiting says so if a job that is left alone will get nowhere.
func (s *session) noteWaiting(ctx context.Context, id string) {
	if status, err := s.cluster.Status(ctx, id); err == nil && status.Waiting != "" {
		s.display.Notef("Waiting: %s", status.Waiting)
	}
}
