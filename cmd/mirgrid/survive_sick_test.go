package main

import (
	"net/http"
	"slices"
	"strings"
	"syscall"

	"mirgrid/scheduler"
	"mirgrid/scheduler/clustertest"
)

// throughProxy starts a worker whose store is behind a proxy of its own.
func (r *rig) throughProxy(flags ...string) (*clustertest.Process, *clustertest.Proxy) {
	proxy := r.S3.Proxy()
	r.t.Cleanup(proxy.Close)
	r.Env = append(r.Env, proxy.Setting())
	defer func() { r.Env = r.Env[:len(r.Env)-1] }()
	return r.worker(flags...), proxy
}

func (r *rig) awaitWaiting(id string, reasons ...string) {
	r.t.Helper()
	cluster := r.connect()
	r.until("the job to wait: "+reasons[0], func() bool {
		status, err := cluster.Status(r.t.Context(), id)
		r.check(err)
		return !slices.ContainsFunc(reasons, func(reason string) bool { return !strings.Contains(status.Waiting, reason) })
	})
}

// surviveSickWorker has the only worker fall sick in a shard. Another takes over,
// and the first comes back once it is well.
func (r *rig) surviveSickWorker(refusal clustertest.Refusal, reason string) {
	r.tell(clustertest.Hold, "work2", "merge")
	sick, proxy := r.throughProxy()
	id := r.detach()
	r.awaitStart("work2", 1)
	proxy.Refuse(&refusal)
	r.tell(clustertest.Proceed, "work2")
	r.awaitWaiting(id, "is unwell", reason)

	heir := r.worker()
	if r.awaitStart("merge", 1) != heir.Process.Pid {
		r.t.Error("the sick worker took a shard")
	}
	proxy.Refuse(nil)
	r.check(sick.Await("is well again"))
	r.check(heir.Process.Signal(syscall.SIGTERM))
	r.awaitStart("merge", 2)
	r.tell(clustertest.Proceed, "merge")
	r.fetchSameBytes(id)
	r.wantStarts(map[string]int{"work2": 2, "merge": 2})
}

// surviveSickIdleWorker has many threads, which could spend every try of several jobs.
func (r *rig) surviveSickIdleWorker() {
	_, proxy := r.throughProxy("--threads", "8")
	proxy.Refuse(&expiredToken)
	ids := []string{r.detach(), r.detach("--title", "Second"), r.detach("--title", "Third")}
	r.awaitWaiting(ids[0], "is unwell")
	r.worker()
	for _, id := range ids {
		r.fetchSameBytes(id)
	}
}

var (
	readOnly     = clustertest.Refusal{Method: http.MethodPut, Status: http.StatusForbidden, Code: "AccessDenied"}
	expiredToken = clustertest.Refusal{Status: http.StatusBadRequest, Code: "ExpiredToken"}
	storeAway    = clustertest.Refusal{Status: http.StatusServiceUnavailable, Code: "ServiceUnavailable"}
)

// survivePreemption kills more workers under one shard than a crash may.
func (r *rig) survivePreemption() {
	const deaths = 4
	worker, id := r.holdAt("work2")
	for death := 1; death <= deaths; death++ {
		r.awaitStart("work2", death)
		worker.Kill()
		leases, err := r.Redis.Do(r.t.Context(), "KEYS", "mirgrid:lease:*").Slice()
		r.check(err)
		r.Redis.Do(r.t.Context(), append([]any{"DEL"}, leases...)...) // spares the wait for them to lapse
		worker = r.worker()
	}
	r.awaitStart("work2", deaths+1)
	r.until("the isolated shards to end with their workers", func() bool { return len(r.control.Stops("work2")) == deaths-2 })
	r.tell(clustertest.Proceed, "work2")
	r.fetchSameBytes(id)
	if reused := r.status(id).Reused; reused != 0 {
		r.t.Errorf("%d shards count as reused", reused)
	}
}

// surviveMixedCluster keeps a run on one architecture, also when Redis forgets which.
func (r *rig) surviveMixedCluster() {
	first, id := r.holdAt("work2")
	r.Env = append(r.Env, drillArchitecture+"=other")
	other := r.worker()
	r.Env = r.Env[:len(r.Env)-1]
	r.check(other.Await("rounds differently"))
	r.check(first.Process.Signal(syscall.SIGTERM))
	r.exits(first, 0)
	r.awaitWaiting(id, "is other, and the run is on")

	r.wipe()
	r.check(other.Await("going on from the store"))
	r.tell(clustertest.Proceed, "work2")
	r.tell(clustertest.Hold, "merge")
	second := r.worker()
	for _, shard := range []string{"work3", "work4", "work5", "merge"} {
		if r.awaitStart(shard, 1) != second.Process.Pid {
			r.t.Errorf("%s ran on the other architecture", shard)
		}
	}

	// With no worker of its own kind left, a user can move it.
	r.check(second.Process.Signal(syscall.SIGTERM))
	r.exits(second, 0)
	r.tell(clustertest.Proceed, "merge")
	r.run(0, "cancel", id)
	r.exits(r.spawn("resume", id, "-o", r.out), 0, "may differ")
	r.wantState(id, scheduler.Done)
}
