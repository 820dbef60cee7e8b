package clustertest

import (
	"context"
	"fmt"
	"time"

	"golang.org/x/sync/errgroup"

	"mirgrid/jobs"
	"mirgrid/jobs/record"
	"mirgrid/jobs/report"
	"mirgrid/scheduler"
	"mirgrid/storage"
)

// StoreHistory writes n finished drills straight into a store, an hour apart,
// each with an intermediate shard. It returns their ids, the newest first.
func StoreHistory(ctx context.Context, store storage.Store, n int) ([]string, error) {
	ids := make([]string, n)
	var group errgroup.Group
	group.SetLimit(8)
	for i := range ids {
		input := fmt.Sprintf("data/cohort-%d.tsv", i)
		run := report.Run{Command: "mirgrid drill " + input, Inputs: record.Log{Files: []record.File{{Path: input}}}}
		m, err := scheduler.NewManifest(DrillAnalysis, &Drill{Shards: 1, Rounds: -i}, 1, run)
		if err != nil {
			return nil, err
		}
		ids[i], m.Submitted = m.ID, m.Submitted.Add(-time.Duration(i+1)*time.Hour)
		m.Origin = scheduler.Origin{User: fmt.Sprint("user", i%5), Host: "login-node", Folder: "/home/lab/projects/breast"}
		outcome := scheduler.Outcome{State: scheduler.Done, Ended: m.Submitted.Add(time.Minute), Work: []scheduler.Work{{Done: 1}, {Done: 1}, {Done: 1}}}
		for key, value := range map[string]any{
			"jobs/" + m.ID + "/manifest": m, "jobs/" + m.ID + "/outcome": outcome,
			jobs.ShardKey(m.Steps[0].Key, 0): i, jobs.ShardKey(m.Steps[2].Key, 0): jobs.Result{},
		} {
			group.Go(func() error { return storage.Save(ctx, store, key, value) })
		}
	}
	return ids, group.Wait()
}
