package worker

import (
	"strings"
	"testing"

	"github.com/dustin/go-humanize"
	"pgregory.net/rapid"

	"mirgrid/jobs"
	"mirgrid/jobs/report"
	"mirgrid/scheduler"
	"mirgrid/scheduler/clustertest"
)

func check(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func embed(t *testing.T) *scheduler.Cluster {
	cluster, err := scheduler.Embed(t.TempDir(), t.Logf)
	check(t, err)
	t.Cleanup(cluster.Close)
	return cluster
}

func TestWorkersShareAJobOfManyStages(t *testing.T) {
	ctx, cluster := t.Context(), embed(t)
	for range 3 {
		w, err := Start(ctx, cluster, Config{Analyses: []jobs.Analysis{clustertest.DrillAnalysis}, Threads: 2})
		check(t, err)
		defer w.Stop()
	}
	control := clustertest.Control(t.TempDir())
	m, err := scheduler.NewManifest(clustertest.DrillAnalysis, &clustertest.Drill{Shards: 17, Rounds: 5, Control: control}, 1, report.Run{})
	check(t, err)
	check(t, cluster.Submit(ctx, m, new(jobs.Draft)))
	outcome, err := cluster.Wait(ctx, m.ID, func(scheduler.Status) {})
	check(t, err)
	check(t, outcome.Err())
	for i, work := range outcome.Work {
		if work.Computed != m.Steps[i].Shards {
			t.Errorf("step %d computed %d of %d shards", i, work.Computed, m.Steps[i].Shards)
		}
	}
	if starts := len(control.Starts("work16")); starts != 5 {
		t.Errorf("a shard of each of 5 rounds started %d times", starts)
	}
}

func TestStatedMemoryIsEnoughWhenTypedBack(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		shard := rapid.Int64Range(0, 1e12).Draw(t, "shard")
		typed, err := humanize.ParseBytes(strings.TrimPrefix(MemoryFlag(MemoryFor(shard)), "--memory "))
		if b := (&budget{limit: int64(typed)}); err != nil || !b.admits(shard) {
			t.Fatalf("%s refuses %d bytes: %v", MemoryFlag(MemoryFor(shard)), shard, err)
		}
	})
}
