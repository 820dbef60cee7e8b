package dashboard

import (
	"net/http"
	"strings"
	"testing"

	"mirgrid/jobs"
	"mirgrid/scheduler"
	"mirgrid/scheduler/clustertest"
	"mirgrid/storage"
)

func TestHistoryCostsTheStoreNoRequests(t *testing.T) {
	ctx := t.Context()
	servers, err := clustertest.Start(t.TempDir(), "")
	must(t, err)
	defer servers.Close()
	direct, err := servers.Connect(ctx)
	must(t, err)
	defer direct.Close()
	ids, err := clustertest.StoreHistory(ctx, direct.Store(), 60)
	must(t, err)
	proxy := servers.S3.Proxy()
	defer proxy.Close()
	t.Setenv("AWS_ENDPOINT_URL", proxy.URL)
	f := new(fixture)
	f.cluster, err = scheduler.Connect(ctx, scheduler.Config{Redis: servers.Redis.URL(), Store: servers.Store})
	must(t, err)
	defer f.cluster.Close()
	f.Server, err = Start(f.cluster, "127.0.0.1:0", password)
	must(t, err)
	defer func() { _ = f.Close() }()

	get := func(path string, shows ...string) {
		t.Helper()
		proxy.Requests.Store(0)
		contains(t, path, f.expect(t, http.StatusOK, "GET", path, loggedIn), shows...)
		if n := proxy.Requests.Load(); n > 5 {
			t.Errorf("%s made %d requests", path, n)
		}
	}
	get("/metrics", `mirgrid_jobs{state="done"} 60`)
	get("/", "60 jobs", ids[49], "Page 1 of 2")
	get("/?page=2", ids[50])
	get("/?q=USER3+cohort-1", "2 jobs", ids[13], ids[18])
	get("/jobs/"+ids[7], "user2@login-node:/home/lab", "data/cohort-7.tsv")

	// Another process removes one job, and submits and cancels another.
	_, err = direct.Clean(ctx, scheduler.CleanOptions{IDs: ids[:1]})
	must(t, err)
	must(t, direct.Cancel(ctx, (&fixture{cluster: direct}).submit(t, "hang")))
	get("/metrics", `mirgrid_jobs{state="done"} 59`, `mirgrid_jobs{state="cancelled"} 1`)

	// A listing mends what was done behind Redis's back, and reads only that.
	must(t, direct.Store().Delete(ctx, "jobs/"+ids[1]+"/manifest"))
	must(t, direct.Store().Put(ctx, "jobs/toy_000000000000/manifest", []byte("damaged")))
	proxy.Requests.Store(0)
	if all, err := f.cluster.Jobs(ctx); len(all) != 60 || proxy.Requests.Load() != 2 {
		t.Errorf("listed %d jobs in %d requests: %v", len(all), proxy.Requests.Load(), err)
	}
	get("/metrics", `mirgrid_jobs{state="done"} 58`, `mirgrid_jobs{state="failed"} 1`)

	must(t, servers.Redis.Do(ctx, "FLUSHALL").Err())
	contains(t, "after a wipe, /", f.expect(t, http.StatusOK, "GET", "/", loggedIn), "60 jobs")
	get("/?q=unreadable", "toy_000000000000")
}

func TestUnreadableJobsLeaveTheListStanding(t *testing.T) {
	f := newFixture(t, password)
	for id, manifest := range map[string]any{"newer": scheduler.Manifest{Format: 99}, "empty": scheduler.Manifest{}, "other": "not a manifest"} {
		must(t, storage.Save(t.Context(), f.cluster.Store(), "jobs/"+id+"_000000000000/manifest", manifest))
	}
	_, err := f.cluster.Jobs(t.Context())
	must(t, err)
	contains(t, "the list", f.expect(t, http.StatusOK, "GET", "/", loggedIn), "6 jobs", f.done, "upgrade it")
}

func TestADamagedResultIsExplainedAndMended(t *testing.T) {
	f, ctx := newFixture(t, password), t.Context()
	must(t, f.cluster.Cancel(ctx, f.running)) // frees the worker
	m, err := f.cluster.Manifest(ctx, f.done)
	must(t, err)
	job := "/jobs/" + f.done
	for _, step := range m.Steps {
		must(t, f.cluster.Store().Put(ctx, jobs.ShardKey(step.Key, 0), []byte("damaged")))
		if text := f.expect(t, http.StatusInternalServerError, "GET", job+"/files/shards.txt", loggedIn); !strings.Contains(text, "Resume the job") || strings.Contains(text, "attachment") {
			t.Errorf("the download gives %s", text)
		}
		f.expect(t, http.StatusSeeOther, "POST", job+"/resume", loggedIn)
		must(t, clustertest.Until(func() bool { return f.state(t, f.done) == scheduler.Done }))
		contains(t, "the file", f.expect(t, http.StatusOK, "GET", job+"/files/shards.txt", loggedIn), "01234567")
	}
}
