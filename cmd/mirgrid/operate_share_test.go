package main

import (
	"net/http"
	"os"
	"os/exec"
	"path/filepath"
	"runtime"
	"strings"

	"github.com/hibiken/asynq"

	"mirgrid/scheduler"
	"mirgrid/scheduler/clustertest"
)

func (r *rig) operateTwoStores() {
	elsewhere := filepath.Join(r.t.TempDir(), "store")
	id := r.detach()
	r.exits(r.spawn("worker", "--store", elsewhere), 2, "serves another store", "job "+id)
	r.worker()
	r.fetchSameBytes(id)
	r.exits(r.spawn(r.drill("--store", elsewhere)...), 2, "serves another store", "worker ")
	if _, err := os.Stat(elsewhere); err == nil {
		r.t.Error("the refused store was created")
	}
	r.worker("--store", elsewhere, "--redis", r.Redis.URL()+"/1")
}

func (r *rig) operateClusterMode() {
	r.needRealRedis()
	server := r.startRedis("--cluster-enabled", "yes", "--cluster-port", r.freePort())
	r.exits(r.spawn("worker", "--redis", server.URL()), 2, "cluster mode")
	r.exits(r.spawn("jobs", "--redis", server.URL()+"/1"), 2, "cluster mode")
}

// operateGoogleDeletes gives the answer of Google Cloud Storage for a missing key.
func (r *rig) operateGoogleDeletes() {
	proxy := r.S3.Proxy()
	defer proxy.Close()
	proxy.Refuse(&clustertest.Refusal{Method: http.MethodDelete, Status: http.StatusNotFound, Code: "NoSuchKey"})
	r.Env = append(r.Env, proxy.Setting())
	r.worker()
	r.run(0, r.drill()...)
	r.wantSameBytes()
}

func (r *rig) operatePausedQueue() {
	queues := asynq.NewInspector(r.connect().RedisConnOpt())
	defer func() { _ = queues.Close() }()
	r.check(queues.PauseQueue(scheduler.UrgentQueue))
	r.worker()
	id := r.detach()
	r.exits(r.spawn("status", id), 0, `the queue "urgent" is paused`)
	r.exits(r.spawn("jobs"), 0, "waiting")
	r.check(queues.UnpauseQueue(scheduler.UrgentQueue))
	r.fetchSameBytes(id)
}

func (r *rig) operateRepeatedCommand() {
	r.Env = append(r.Env, "USER=first")
	id := r.detach()
	submitted := r.status(id).Submitted
	r.Env = append(r.Env, "USER=second")
	r.detach() // while it runs
	r.worker()
	r.fetchSameBytes(id)
	ended := r.status(id).Ended
	r.exits(r.spawn(r.drill()...), 0, "has run before", "Reused 8 of 8")
	r.wantSameBytes()
	host, _ := os.Hostname()
	if job := r.jobs()[0]; !job.Submitted.Equal(submitted) || !job.Ended.Equal(ended) || !strings.HasPrefix(job.Origin.String(), "first@"+host+":/") {
		r.t.Errorf("submitted at %v and ended at %v, it is now %+v", submitted, ended, job)
	}
}

func (r *rig) operateDamagedResult() {
	r.worker()
	r.run(0, r.drill()...)
	id := r.jobs()[0].ID
	r.damage(id, 0, 3, false)
	r.run(0, "resume", id)
	r.awaitStart("work3", 2)
	r.fetchSameBytes(id)
	r.wantStarts(map[string]int{"work3": 2})
}

// operateCacheLimit runs jobs with 4 intermediate stages each, 3 of 6 shards and
// a merge, of 79 bytes a shard. The limit holds those of one job.
func (r *rig) operateCacheLimit() {
	r.embed()
	r.Env = append(r.Env, "MIRGRID_CACHE_LIMIT=2000")
	run := func(sleep string, flags ...string) *clustertest.Process {
		return r.spawn(r.drill(append([]string{"--rounds", "4", "--sleep", sleep}, flags...)...)...)
	}
	r.exits(run("1ms"), 0)
	older, want := r.jobs()[0].ID, r.result()
	r.exits(run("2ms"), 0)
	r.exits(run("2ms", "--title", "Again"), 0, "Reused 25 of 26")
	starts := len(r.control.Starts("work0"))
	r.want = want
	r.fetchSameBytes(older)
	if len(r.control.Starts("work0")) != starts {
		r.t.Error("a result was computed again")
	}
	r.exits(run("1ms", "--title", "Again"), 0, "Reused 6 of 26")
}

func (r *rig) operateAddressLimit() {
	if runtime.GOOS != "linux" {
		r.t.Skip("only Linux enforces ulimit -v")
	}
	r.embed()
	direct := r.Command(r.drill("--needs", "3000000000")...)
	limited := exec.Command("sh", append([]string{"-c", `ulimit -v 4000000 && exec "$@"`, "sh"}, direct.Args...)...)
	limited.Env = direct.Env
	p, err := clustertest.StartProcess(limited)
	r.check(err)
	r.exits(p, 2, "needs --memory 4.4GB, and this process may use")
}
