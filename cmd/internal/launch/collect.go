package launch

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"path/filepath"

	"mirgrid/jobs"
	"mirgrid/jobs/report"
	"mirgrid/scheduler"
	"mirgrid/scheduler/folder"
)

// maxSameLoss is how often a download has one block computed again before it
// blames the store.
const maxSameLoss = 3

// collect waits for a job, writes its result folder and prints its findings.
func (s *session) collect(ctx context.Context, m *scheduler.Manifest) (report.Page, error) {
	losses := map[string]int{}
	for {
		outcome, err := s.wait(ctx, m.ID)
		if err != nil {
			return report.Page{}, err
		}
		if s.repeated && len(losses) == 0 { // this command has computed nothing
			for i, work := range outcome.Work {
				outcome.Work[i] = scheduler.Work{Done: work.Done}
			}
		}
		page, err := folder.Write(ctx, s.Output, s.cluster.Store(), m, outcome)
		if err == nil {
			s.summarise(page, m, outcome)
			s.trimCache(ctx, m)
		}
		lost, isLost := errors.AsType[*jobs.LostError](err)
		if !isLost || losses[lost.Key] >= maxSameLoss {
			return page, err
		}
		losses[lost.Key]++
		s.display.Notef("A stored block is lost, and will be computed again: %v", lost)
		if err := s.cluster.Recompute(ctx, m.ID, lost); err != nil {
			return report.Page{}, err
		}
	}
}

// wait shows a job's progress until it is done. Otherwise it says how to go on.
func (s *session) wait(ctx context.Context, id string) (scheduler.Outcome, error) {
	waiting, giveUp := context.WithCancelCause(ctx)
	defer giveUp(nil)
	outcome, err := s.cluster.Wait(waiting, id, func(status scheduler.Status) {
		// No other worker can come to an embedded job.
		if s.embedded() && len(status.Workers) > 0 && !status.Workers[0].Runs(id) {
			giveUp(errors.New(status.Waiting))
		}
		s.display.Update(status)
	})
	s.display.Clear()
	again := "`mirgrid resume " + id + "`"
	if s.embedded() {
		again = "the same command"
	}
	switch {
	case ctx.Err() != nil && s.embedded():
		s.display.Notef("The finished shards are kept: %s goes on from them.", again)
	case ctx.Err() != nil:
		s.display.Notef("The job goes on: `mirgrid fetch %s -o DIR` gets its result, and `mirgrid cancel %[1]s` stops it.", id)
	case err != nil:
		err = cmp.Or(context.Cause(waiting), err)
	case outcome.BadInput:
		err = outcome.Err()
	case outcome.State != scheduler.Done:
		err = fmt.Errorf("%w\nThe finished shards are kept: %s goes on from them", outcome.Err(), again)
	}
	return outcome, err
}

func (s *session) summarise(page report.Page, m *scheduler.Manifest, outcome scheduler.Outcome) {
	var shards, computed int
	for i, work := range outcome.Work {
		shards, computed = shards+m.Steps[i].Shards, computed+work.Computed
	}
	if computed < shards {
		s.display.Notef("Reused %d of %s from earlier runs.", shards-computed, report.Count(shards, "shard"))
	}
	for _, finding := range page.Findings {
		s.display.Notef("%s", finding)
	}
	s.display.Notef("Report: %s", filepath.Join(s.Output, folder.ReportName))
}

func (s *session) trimCache(ctx context.Context, m *scheduler.Manifest) {
	if !s.embedded() {
		return
	}
	if err := s.cluster.Trim(ctx, m, s.cacheLimit); err != nil && ctx.Err() == nil {
		s.display.Notef("Warning: the cache could not be trimmed: %v", err)
	}
}
