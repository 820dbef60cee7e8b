package main

import (
	"encoding/json"
	"os"
	"path/filepath"
	"strings"
	"syscall"
	"testing"

	"mirgrid/scheduler"
	"mirgrid/scheduler/clustertest"
)

func TestOperate(t *testing.T) {
	t.Parallel()
	runRigs(t, map[string]func(*rig){
		"detached job":            (*rig).operateDetached,
		"directory as the store":  (*rig).operateDirectory,
		"client interrupted":      (*rig).operateInterruptedClient,
		"small behind huge":       (*rig).operateSmallBehindHuge,
		"worker of other version": (*rig).operateOtherVersion,
		"job of older version":    (*rig).operateOlderJob,
		"worker on other store":   (*rig).operateTwoStores,
		"Redis in cluster mode":   (*rig).operateClusterMode,
		"404 for a delete":        (*rig).operateGoogleDeletes,
		"paused queue":            (*rig).operatePausedQueue,
		"repeated command":        (*rig).operateRepeatedCommand,
		"damaged result":          (*rig).operateDamagedResult,
		"limit of the cache":      (*rig).operateCacheLimit,
		"limit of addresses":      (*rig).operateAddressLimit,
		"worker too small":        (*rig).operateMemory,
		"idle exit":               (*rig).operateIdleExit,
		"dry run":                 (*rig).operateDryRun,
		"two embedded runs":       (*rig).operateTwoEmbedded,
		"usage errors":            (*rig).operateUsage,
		"wrong S3 keys":           (*rig).operateWrongKeys,
		"Redis password":          (*rig).operatePassword,
		"Redis ACL user":          (*rig).operateACL,
		"Redis over TLS":          (*rig).operateTLS,
		"Redis Sentinel":          (*rig).operateSentinel,
		"Redis that evicts":       (*rig).operateEviction,
	})
}

func (r *rig) operateDetached() {
	r.tell(clustertest.Hold, "work4")
	id := r.detach()
	r.exits(r.spawn("status", id), 0, "no worker is alive")
	r.worker()
	r.awaitStart("work4", 1)
	status := r.status(id)
	if work := status.Stages[0]; work.Done != 4 || work.Running != 1 || len(status.Workers) != 1 || status.SecondsLeft <= 0 {
		r.t.Errorf("status: %+v", status)
	}
	r.exits(r.spawn("clean", id), 2, "mirgrid cancel")
	r.run(0, "clean", "--all")
	r.tell(clustertest.Proceed, "work4")
	r.fetchSameBytes(id)
	r.run(0, "resume", id, "-o", r.out) // which must keep the seconds
	r.exits(r.spawn("jobs"), 0, id, "done")
	var record struct {
		Kernels []string
		Stages  []struct{ Seconds float64 }
	}
	r.check(json.Unmarshal([]byte(r.read("run.json")), &record))
	if len(record.Kernels) != 1 || len(record.Stages) != 3 || record.Stages[0].Seconds <= 0 {
		r.t.Errorf("run.json: %s", r.read("run.json"))
	}

	r.exits(r.spawn("clean"), 0, "Removed 1 object") // the merge
	r.fetchSameBytes(id)
	r.wantStarts(nil)
	r.run(0, "clean", id)
	r.exits(r.spawn("fetch", id, "-o", r.out), 2, "no such job")
}

func (r *rig) operateDirectory() {
	r.Store = filepath.Join(r.t.TempDir(), "lab", "store")
	r.exits(r.spawn("jobs"), 1, "does not exist")
	r.worker()
	r.worker()
	r.run(0, r.drill()...)
	r.wantSameBytes()
}

func (r *rig) operateInterruptedClient() {
	client := r.spawn(r.drill()...)
	r.check(client.Await("no worker is alive"))
	r.check(client.Process.Signal(syscall.SIGINT))
	r.exits(client, 130, "mirgrid fetch")
	r.worker()
	r.fetchSameBytes(r.jobs()[0].ID)
}

// The huge job would take a day. The second is too large to count as urgent.
func (r *rig) operateSmallBehindHuge() {
	r.worker("--threads", "2")
	huge := strings.TrimSpace(r.run(0, "drill", "--shards", "200000", "--sleep", "1s", "--detach").Printed())
	r.run(0, r.drill()...)
	r.wantSameBytes()
	r.detach("--sleep", "2s")
	r.awaitStart("work0", 2)
	r.wantState(huge, scheduler.Running)
}

func (r *rig) operateOtherVersion() {
	r.Env = append(r.Env, drillVersion+"=2")
	newer := r.worker()
	r.Env = append(r.Env, drillVersion+"=1")
	client := r.spawn(r.drill()...)
	r.check(newer.Await("has algorithm version 2 of drill, and the job needs version 1"))
	r.check(client.Await("no worker can run this job"))
	fitting := r.worker()
	r.exits(client, 0)
	r.wantSameBytes()
	if r.awaitStart("work0", 1) != fitting.Process.Pid {
		r.t.Error("the other version ran a shard")
	}
}

func (r *rig) operateOlderJob() {
	r.embed()
	r.tell(clustertest.Break, "work2")
	r.run(1, r.drill()...)
	r.Env = append(r.Env, drillVersion+"=2")
	r.exits(r.spawn("resume", r.jobs()[0].ID), 1, "needs version 1", "start it anew", "mirgrid drill --control")
}

func (r *rig) operateMemory() {
	r.worker("--memory", "100MB")
	r.exits(r.spawn(r.drill("--needs", "300000000")...), 1, "unless a worker with --memory 470MB", "needs --memory 470MB")
	// That is enough for one shard at a time, however many threads there are.
	r.tell(clustertest.Hold, "work0", "work1", "work2", "work3", "work4", "work5")
	large := r.worker("--memory", "470MB", "--threads", "3")
	id := r.jobs()[0].ID
	r.run(0, "resume", id)
	cluster := r.connect()
	r.until("the large worker to hold three shards", func() bool {
		status, err := cluster.Status(r.t.Context(), id)
		r.check(err)
		for _, w := range status.Workers {
			if w.Busy == 3 && status.Running != 1 {
				r.t.Errorf("%d shards run at once", status.Running)
			}
			if w.Busy == 3 {
				return true
			}
		}
		return false
	})
	r.tell(clustertest.Proceed, "work0", "work1", "work2", "work3", "work4", "work5")
	r.fetchSameBytes(id)
	if r.awaitStart("work5", 1) != large.Process.Pid {
		r.t.Error("the small worker ran a large shard")
	}
	r.embed()
	r.exits(r.spawn(r.drill("--needs", "300000000", "--memory", "100MB")...), 2, "needs --memory 470MB")
}

func (r *rig) operateIdleExit() {
	id := r.detach("--sleep", "500ms")
	r.exits(r.worker("--idle-exit", "100ms"), 0, "nothing to do")
	r.wantState(id, scheduler.Done)
}

func (r *rig) operateDryRun() {
	r.embed()
	r.exits(r.spawn(r.drill("--dry-run", "--sleep", "10s", "--needs", "50000000", "--threads", "2")...), 0, "1m0s, or 30s on 2 threads", "50 MB")
	for _, path := range []string{r.out, r.cache} {
		if _, err := os.Stat(path); err == nil {
			r.t.Errorf("a dry run made %s", path)
		}
	}
}

func (r *rig) operateTwoEmbedded() {
	r.embed()
	r.tell(clustertest.Hold, "work2")
	doomed := r.spawn(r.drill("--threads", "1", "-o", r.out+"2")...)
	r.awaitStart("work2", 1)
	doomedID := r.jobs()[0].ID
	other := r.spawn(r.drill("--threads", "1")...)
	r.awaitStart("work2", 2)
	r.exits(r.spawn("clean", "--all"), 0, "Removed 0 objects")
	r.run(0, "cancel", doomedID)
	r.exits(doomed, 1, "cancelled")
	r.exits(r.spawn("clean", doomedID), 0, "Removed 0 objects") // the other shares them
	r.tell(clustertest.Proceed, "work2")
	r.exits(other, 0)
	r.wantSameBytes()
	r.wantStarts(map[string]int{"work2": 2})

	if info, err := os.Stat(r.cache); err != nil || info.Mode().Perm() != 0o700 {
		r.t.Errorf("the cache: %v, %v", info, err)
	}
	r.run(0, "clean", "--all")
	if left, _ := filepath.Glob(filepath.Join(r.cache, "*", "*")); len(left) > 0 {
		r.t.Errorf("clean --all left %v", left)
	}
}

func (r *rig) operateUsage() {
	r.embed()
	for says, args := range map[string][]string{
		"unknown command":      {"drll"},
		"unknown flag":         {"drill", "--tree"},
		"-o DIR":               {"drill"},
		"--threads is -1":      r.drill("--threads", "-1"),
		"--memory is":          r.drill("--memory", "4"),
		"--detach needs":       r.drill("--detach"),
		"both --redis and":     r.drill("--store", r.cache),
		"[user]:password@":     r.drill("--redis", "localhost:6379", "--store", r.cache),
		"--store: a store is":  r.drill("--redis", r.Redis.URL(), "--store", "ftp://lab"),
		"or a directory":       r.drill("--redis", r.Redis.URL(), "--store", "s3:/lab"),
		"worker needs a clust": {"worker"},
		"no such job":          {"status", "../x"},
		"accepts 1 arg":        {"cancel"},
	} {
		r.exits(r.spawn(args...), 2, says)
	}
}

func (r *rig) operateWrongKeys() {
	if !r.S3.Real() {
		r.t.Skip("minio is not installed, and its stand-in takes any keys")
	}
	r.Env = append(r.Env, "AWS_SECRET_ACCESS_KEY=not-the-secret")
	r.wantNoSecret("not-the-secret", r.exits(r.spawn(r.drill()...), 1, "check AWS_ACCESS_KEY_ID").Log())
}
