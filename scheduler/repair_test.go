package scheduler

import (
	"testing"

	"mirgrid/jobs"
)

// A task that has waited long in the queue begins with a lapsed lease. It must
// not be taken for lost, even by a repair that looked just before it began.
func TestRepairSparesATaskThatHasJustBegun(t *testing.T) {
	ctx, c := t.Context(), embed(t, t.TempDir(), nil)
	m := &Manifest{ID: "slow_000000000000", Steps: []jobs.Step{{Name: "work", Key: hexStage('1'), Shards: 1}}}
	check(t, c.Submit(ctx, m, new(jobs.Draft)))
	j := newJob(m)
	read := func() ledger {
		l, err := c.readLedger(ctx, j)
		check(t, err)
		return l
	}
	holder := func() claim { return j.claims(read())[0] }
	task := holder().Task
	lapse := func() { check(t, c.redis.Del(ctx, leaseKey+task.ID).Err()) }

	lapse()
	check(t, c.replaceLapsed(ctx, j, read())) // still queued
	lapse()
	check(t, c.Begin(ctx, task, "worker", "amd64"))
	check(t, c.requeue(ctx, j, task, vanished))
	check(t, c.replaceLapsed(ctx, j, read()))
	if got := holder(); got.ID != task.ID || got.worker != "worker" {
		t.Fatalf("the shard went to %+v", got)
	}

	lapse()
	check(t, c.replaceLapsed(ctx, j, read()))
	if got := holder(); got.ID == task.ID || got.worker != "" {
		t.Errorf("after its worker's death, the shard is with %+v", got)
	}
}
