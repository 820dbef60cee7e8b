package main

import (
	"net/http"
	"syscall"
	"testing"
	"time"

	"github.com/hibiken/asynq"

	"mirgrid/jobs"
	"mirgrid/scheduler"
	"mirgrid/scheduler/clustertest"
)

// The promises of docs/cluster.md. Timers keep them, and not the machine's speed.
const (
	restartWithin = 15 * time.Second
	cancelWithin  = 5 * time.Second
	storeOutage   = 20 * time.Second
)

func TestSurvive(t *testing.T) {
	t.Parallel()
	runRigs(t, map[string]func(*rig){
		"killed worker":               func(r *rig) { r.surviveSignal(syscall.SIGKILL) },
		"terminated worker":           func(r *rig) { r.exits(r.surviveSignal(syscall.SIGTERM), 0) },
		"frozen worker":               (*rig).surviveFreeze,
		"Redis restarted":             (*rig).surviveRedisRestart,
		"Redis wiped, worker knows":   (*rig).surviveWipeByWorker,
		"Redis wiped, client knows":   (*rig).surviveWipeByClient,
		"Redis wiped, nobody knows":   (*rig).surviveWipeByResume,
		"store down":                  (*rig).surviveStoreOutage,
		"task delivered twice":        (*rig).surviveSecondDelivery,
		"task deleted":                (*rig).surviveDeletedTasks,
		"damaged blocks":              (*rig).surviveDamage,
		"damaged input":               (*rig).surviveDamagedInput,
		"full store":                  (*rig).surviveFullStore,
		"shard that kills workers":    (*rig).survivePoison,
		"preempted workers":           (*rig).survivePreemption,
		"worker with read-only store": func(r *rig) { r.surviveSickWorker(readOnly, "s3:PutObject") },
		"worker with expired token":   func(r *rig) { r.surviveSickWorker(expiredToken, "token has expired") },
		"worker that lost its store":  func(r *rig) { r.surviveSickWorker(storeAway, "not answering") },
		"idle worker falls sick":      (*rig).surviveSickIdleWorker,
		"two architectures":           (*rig).surviveMixedCluster,
		"shard that panics":           func(r *rig) { r.surviveError(clustertest.Panic, 1, 3, "work shard 3 of 6", "panic") },
		"shard that fails": func(r *rig) {
			r.surviveError(clustertest.Break, 1, 3, "work shard 3 of 6", "on worker ", "told to break")
		},
		"shard with bad input":     func(r *rig) { r.surviveError(clustertest.BadInput, 2, 1, "input is bad") },
		"cancel":                   (*rig).surviveCancel,
		"infer":                    (*rig).surviveInfer,
		"embedded Ctrl-C":          func(r *rig) { r.surviveEmbedded("work3", syscall.SIGINT, 130) },
		"embedded Ctrl-C in merge": func(r *rig) { r.surviveEmbedded("merge", syscall.SIGINT, 130) },
		"embedded kill":            func(r *rig) { r.surviveEmbedded("work3", syscall.SIGKILL, -1) },
		"embedded kill in merge":   func(r *rig) { r.surviveEmbedded("merge", syscall.SIGKILL, -1) },
	})
}

// holdAt starts a worker and a detached job, and returns once shard is held.
func (r *rig) holdAt(shard string) (worker *clustertest.Process, id string) {
	r.tell(clustertest.Hold, shard)
	worker, id = r.worker(), r.detach()
	r.awaitStart(shard, 1)
	return worker, id
}

func (r *rig) surviveSignal(signal syscall.Signal) (victim *clustertest.Process) {
	victim, id := r.holdAt("work2")
	heir := r.worker()
	r.check(victim.Process.Signal(signal))
	signalled := time.Now()
	if pid := r.awaitStart("work2", 2); pid != heir.Process.Pid || time.Since(signalled) > restartWithin {
		r.t.Errorf("restarted in process %d after %v, want %d within %v", pid, time.Since(signalled), heir.Process.Pid, restartWithin)
	}
	r.t.Logf("restarted after %v", time.Since(signalled))
	r.tell(clustertest.Proceed, "work2")
	r.fetchSameBytes(id)
	r.wantStarts(map[string]int{"work2": 2})
	return victim
}

func (r *rig) surviveFreeze() {
	r.tell(clustertest.Hold, "merge")
	frozen, id := r.holdAt("work2")
	heir := r.worker()
	r.check(frozen.Process.Signal(syscall.SIGSTOP))
	r.awaitStart("work2", 2)
	r.tell(clustertest.Proceed, "work2")
	r.awaitStart("merge", 1)

	// The thawed worker stores its shard late, and must then be of use again.
	r.check(frozen.Process.Signal(syscall.SIGCONT))
	r.check(heir.Process.Signal(syscall.SIGTERM))
	if pid := r.awaitStart("merge", 2); pid != frozen.Process.Pid {
		r.t.Errorf("the merge went to process %d, and not to the thawed worker", pid)
	}
	r.tell(clustertest.Proceed, "merge")
	r.fetchSameBytes(id)
	r.wantStarts(map[string]int{"work2": 2, "merge": 2})
}

func (r *rig) surviveRedisRestart() {
	worker, id := r.holdAt("work2")
	client := r.spawn("fetch", id, "-o", r.out)
	r.check(client.Await("%")) // it has connected, and shows progress
	r.Redis.Stop()
	r.tell(clustertest.Proceed, "work2") // it finishes in the outage
	r.check(worker.Await("Waiting for Redis"))
	r.check(client.Await("Waiting for the cluster"))
	r.check(r.Redis.Start())
	r.exits(client, 0)
	r.wantSameBytes()
	r.wantStarts(nil)
}

func (r *rig) wipe() { r.check(r.Redis.Do(r.t.Context(), "FLUSHALL").Err()) }

func (r *rig) surviveWipeByWorker() {
	_, id := r.holdAt("work2")
	r.wipe()
	r.awaitStart("work2", 2)
	r.tell(clustertest.Proceed, "work2")
	r.fetchSameBytes(id)
	r.wantStarts(map[string]int{"work2": 2})
}

func (r *rig) surviveWipeByClient() {
	client := r.spawn(r.drill()...)
	r.check(client.Await("no worker is alive"))
	r.wipe()
	r.check(client.Await("going on from the store"))
	r.worker()
	r.exits(client, 0)
	r.wantSameBytes()
}

func (r *rig) surviveWipeByResume() {
	worker, id := r.holdAt("work2")
	worker.Kill()
	r.wipe()
	r.tell(clustertest.Proceed, "work2")
	r.worker()
	if status := r.status(id); status.State != scheduler.Stopped || status.Done != 2 {
		r.t.Errorf("the job is %s with %d shards done, want stopped with 2", status.State, status.Done)
	}
	r.run(0, "resume", id)
	r.awaitStart("merge", 1)
	r.fetchSameBytes(id)
	r.wantStarts(map[string]int{"work2": 2})
}

func (r *rig) surviveStoreOutage() {
	own, err := clustertest.StartS3(r.t.TempDir())
	r.check(err)
	r.t.Cleanup(own.Stop)
	r.S3 = own
	worker, id := r.holdAt("work2")
	own.Stop()
	r.tell(clustertest.Proceed, "work2")
	time.Sleep(storeOutage)
	r.check(worker.Await("Waiting for the store"))
	r.check(own.Start())
	r.fetchSameBytes(id)
	r.wantStarts(nil)
}

func (r *rig) surviveSecondDelivery() {
	id := r.detach()
	opt := r.connect().RedisConnOpt()
	queues, client := asynq.NewInspector(opt), asynq.NewClient(opt)
	defer func() { _, _ = queues.Close(), client.Close() }()
	tasks, err := queues.ListPendingTasks(scheduler.UrgentQueue)
	if err != nil || len(tasks) == 0 {
		r.t.Fatalf("%d tasks are pending: %v", len(tasks), err)
	}
	for _, task := range tasks {
		_, err := client.Enqueue(asynq.NewTask(task.Type, task.Payload), asynq.Queue(task.Queue))
		r.check(err)
	}
	// One copy arrives while its shard runs, and the others after theirs.
	r.tell(clustertest.Hold, "work0")
	r.worker("--threads", "2")
	r.awaitStart("work5", 1)
	r.tell(clustertest.Proceed, "work0")
	r.fetchSameBytes(id)
	r.wantStarts(nil)
}

func (r *rig) surviveDeletedTasks() {
	id := r.detach()
	queues := asynq.NewInspector(r.connect().RedisConnOpt())
	defer func() { _ = queues.Close() }()
	if deleted, err := queues.DeleteAllPendingTasks(scheduler.UrgentQueue); deleted == 0 {
		r.t.Fatalf("deleted no task: %v", err)
	}
	r.worker()
	r.fetchSameBytes(id)
	r.wantStarts(nil)
}

// damage truncates or alters a block of the job. Shard -1 is the step's input.
func (r *rig) damage(id string, step, shard int, truncate bool) {
	ctx, cluster := r.t.Context(), r.connect()
	m, err := cluster.Manifest(ctx, id)
	r.check(err)
	key := jobs.ShardKey(m.Steps[step].Key, shard)
	if shard < 0 {
		key = m.Steps[step].Inputs[0]
	}
	block, err := cluster.Store().Get(ctx, key)
	r.check(err)
	if block[len(block)/2] ^= 1; truncate {
		block = block[:len(block)/2]
	}
	r.check(cluster.Store().Put(ctx, key, block))
}

func (r *rig) surviveDamage() {
	_, id := r.holdAt("work4")
	r.damage(id, 0, 0, true) // found by the merge
	r.damage(id, 0, 1, false)
	r.tell(clustertest.Proceed, "work4")
	r.fetchSameBytes(id)
	r.damage(id, 0, 3, false) // found by the download
	r.damage(id, 2, 0, true)
	r.fetchSameBytes(id)
	r.wantStarts(map[string]int{"work0": 2, "work1": 2, "work3": 2, "merge": 3})
}

func (r *rig) surviveDamagedInput() {
	id := r.detach()
	r.damage(id, 0, -1, false)
	r.worker()
	r.exits(r.spawn("fetch", id, "-o", r.out), 1, "run the job's command again")
	r.run(0, r.drill()...)
	r.wantSameBytes()
}

// surviveFullStore answers as MinIO does when its disk is full.
func (r *rig) surviveFullStore() {
	proxy := r.S3.Proxy()
	defer proxy.Close()
	r.Env = append(r.Env, proxy.Setting())
	_, id := r.holdAt("work2")
	proxy.Refuse(&clustertest.Refusal{Method: http.MethodPut, Status: http.StatusInsufficientStorage, Code: "XMinioStorageFull"})
	r.tell(clustertest.Proceed, "work2")
	r.exits(r.spawn("fetch", id, "-o", r.out), 1, "the store is full", "mirgrid resume "+id)
	r.run(0, "clean")
	proxy.Refuse(nil)
	r.run(0, "resume", id, "-o", r.out)
	r.wantSameBytes()
	r.wantStarts(map[string]int{"work2": 2})
}

// survivePoison has an innocent shard die beside the guilty one, and replaces
// two workers as a supervisor would.
func (r *rig) survivePoison() {
	r.tell(clustertest.Hold, "work0", "work1")
	client, worker := r.spawn(r.drill()...), r.worker("--threads", "2")
	for death := 1; death <= 2; death++ {
		r.awaitStart("work0", death)
		r.awaitStart("work1", death)
		r.tell(clustertest.Crash, "work1")
		r.exits(worker, -1)
		r.tell(clustertest.Hold, "work1")
		worker = r.worker("--threads", "2")
	}
	r.tell(clustertest.Proceed, "work0")
	r.tell(clustertest.Crash, "work1")
	r.exits(client, 1, "work shard 2 of 6", "crashes the process that runs it (signal: killed)")
	if worker.Exited() {
		r.t.Error("the shard has killed a third worker")
	}
	r.tell(clustertest.Proceed, "work1")
	r.run(0, r.drill()...)
	r.wantSameBytes()
}

func (r *rig) surviveError(order clustertest.Order, code, tries int, says ...string) {
	r.tell(order, "work2")
	r.worker()
	r.exits(r.spawn(r.drill()...), code, says...)
	r.tell(clustertest.Proceed, "work2")
	r.run(0, "resume", r.jobs()[0].ID, "-o", r.out)
	r.wantSameBytes()
	if got := len(r.control.Starts("work2")); got != tries+1 {
		r.t.Errorf("the shard started %d times, want %d and once more", got, tries)
	}
}

func (r *rig) surviveCancel() {
	held := []string{"work1", "work2", "work3"}
	r.tell(clustertest.Hold, held...)
	r.worker()
	r.worker("--threads", "2")
	client := r.spawn(r.drill()...)
	for _, shard := range held {
		r.awaitStart(shard, 1)
	}
	id := r.jobs()[0].ID
	r.run(0, "cancel", id)
	cancelled := time.Now()
	for _, shard := range held {
		r.until(shard+" to stop", func() bool { return len(r.control.Stops(shard)) == 1 })
	}
	if took := time.Since(cancelled); took > cancelWithin {
		r.t.Errorf("the cores were free after %v, want %v", took, cancelWithin)
	}
	r.t.Logf("the cores were free after %v", time.Since(cancelled))
	r.exits(client, 1, "cancelled")
	r.wipe() // the store remembers
	r.wantState(id, scheduler.Cancelled)
	r.tell(clustertest.Proceed, held...)
	r.run(0, "resume", id)
	r.fetchSameBytes(id)
	r.wantStarts(map[string]int{"work1": 2, "work2": 2, "work3": 2})
}

func (r *rig) surviveEmbedded(shard string, signal syscall.Signal, code int) {
	r.embed()
	r.tell(clustertest.Hold, shard)
	run := r.spawn(r.drill("--threads", "1")...)
	r.awaitStart(shard, 1)
	id := r.jobs()[0].ID
	r.wantState(id, scheduler.Running)
	r.check(run.Process.Signal(signal))
	r.exits(run, code)
	r.wantState(id, scheduler.Stopped)
	r.tell(clustertest.Proceed, shard)
	r.run(0, r.drill("--threads", "1")...)
	r.wantSameBytes()
	// A parameter of the last stage repeats no earlier one.
	r.exits(r.spawn(r.drill("--title", "Another")...), 0, "Reused 7 of 8 shards")
	r.wantStarts(map[string]int{shard: 2})
}
