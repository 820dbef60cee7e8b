package dashboard

import (
	"context"
	"fmt"
	"strings"
	"testing"

	"github.com/alicebob/miniredis/v2"

	"mirgrid/jobs"
	"mirgrid/jobs/mistake"
	"mirgrid/jobs/record"
	"mirgrid/jobs/report"
	"mirgrid/scheduler"
	"mirgrid/scheduler/clustertest"
	"mirgrid/worker"
)

const (
	redisPassword = "secret-of-redis"
	markup        = "<b onmouseover=f()>x</b>"
)

// toy is a job that succeeds, fails, or hangs from its third shard on.
type toy struct{ Fate string }

var toyAnalysis = jobs.Analysis{Name: "toy", Version: 1, New: func() jobs.Job { return new(toy) }}

func (j *toy) Plan() jobs.Output[jobs.Result] {
	work := jobs.Define(jobs.Stage{Name: "forest", Shards: 8, Cost: jobs.Cost{Seconds: 800}},
		func(ctx context.Context, _ *jobs.Reader, shard int) ([]byte, error) {
			if j.Fate == "fail" {
				return nil, mistake.Errorf("no gene is called %s", markup)
			}
			if j.Fate == "hang" && shard >= 2 {
				<-ctx.Done()
			}
			return fmt.Append(nil, shard), ctx.Err()
		})
	return jobs.Define(jobs.Stage{Name: "report", Shards: 1, Needs: jobs.Needs(work), Cost: jobs.Cost{Seconds: 300}},
		func(context.Context, *jobs.Reader, int) (result jobs.Result, _ error) {
			table := report.NewTable("edges.tsv", "", "source")
			table.Add(markup)
			result.AddTable(table)
			result.Files = append(result.Files, jobs.Joined("shards.txt", nil, work))
			result.Page.Findings = []string{"Found " + markup + "."}
			result.Page.Networks = []report.Network{{Edges: []report.Edge{{Source: "a", Target: markup}}}}
			return result, nil
		})
}

// fixture is a dashboard on a cluster with one worker and a job of each fate.
type fixture struct {
	*Server
	redis                 *miniredis.Miniredis
	cluster               *scheduler.Cluster
	done, failed, running string
}

func newFixture(t *testing.T, password string) *fixture {
	t.Helper()
	f := &fixture{redis: miniredis.RunT(t)}
	f.redis.RequireAuth(redisPassword)
	var err error
	f.cluster, err = scheduler.Connect(t.Context(), scheduler.Config{
		Redis: "redis://:" + redisPassword + "@" + f.redis.Addr(), Store: t.TempDir(), Create: true,
	})
	must(t, err)
	t.Cleanup(f.cluster.Close)
	w, err := worker.Start(t.Context(), f.cluster, worker.Config{Analyses: []jobs.Analysis{toyAnalysis}, Threads: 1, Version: "1.0"})
	must(t, err)
	t.Cleanup(w.Stop)

	f.done, f.failed = f.submit(t, "succeed"), f.submit(t, "fail")
	for _, id := range []string{f.done, f.failed} {
		_, err := f.cluster.Wait(t.Context(), id, func(scheduler.Status) {})
		must(t, err)
	}
	f.running = f.submit(t, "hang")
	must(t, clustertest.Until(func() bool {
		status, _ := f.cluster.Status(t.Context(), f.running)
		return status.Done == 2 && status.Running == 1
	}))

	f.Server, err = Start(f.cluster, "127.0.0.1:0", password)
	must(t, err)
	t.Cleanup(func() { _ = f.Close() })
	return f
}

func (f *fixture) submit(t *testing.T, fate string) string {
	t.Helper()
	inputs := record.Log{Files: []record.File{{Path: "data/" + fate + ".tsv"}}, Names: []record.NameMatch{{Name: "mir-21", Match: "miR-21"}}}
	m, err := scheduler.NewManifest(toyAnalysis, &toy{fate}, 1, report.Run{Command: "mirgrid toy --gene '" + markup + "' -o " + fate, Inputs: inputs})
	must(t, err)
	m.Origin = scheduler.Origin{User: "owner", Host: "laptop", Folder: "/home/" + markup}
	must(t, f.cluster.Submit(t.Context(), m, &jobs.Draft{}))
	return m.ID
}

func (f *fixture) url(path string) string { return "http://" + f.address.String() + path }

func (f *fixture) state(t *testing.T, id string) scheduler.State {
	t.Helper()
	status, err := f.cluster.Status(t.Context(), id)
	must(t, err)
	return status.State
}

func must(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func contains(t *testing.T, what, text string, parts ...string) {
	t.Helper()
	for _, part := range parts {
		if !strings.Contains(text, part) {
			t.Errorf("%s lacks %q: %.1000s", what, part, text)
		}
	}
}
