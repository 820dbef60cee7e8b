package scheduler

import (
	"context"
	"errors"
	"os"
	"path/filepath"
	"strings"
	"sync"
	"testing"
	"time"

	"mirgrid/jobs"
	"mirgrid/storage"
)

func check(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func embed(t *testing.T, dir string, notef func(string, ...any)) *Cluster {
	c, err := Embed(dir, notef)
	check(t, err)
	t.Cleanup(c.Close)
	return c
}

// hexStage is the folder of a stage, named by one digit.
func hexStage(digit rune) string { return "stages/" + strings.Repeat(string(digit), 32) + "/" }

// storeJob stores a job with one finished shard in each stage.
func storeJob(t *testing.T, c *Cluster, id, stages string, outcome *Outcome) {
	m := Manifest{ID: id}
	for _, digit := range stages {
		m.Steps = append(m.Steps, jobs.Step{Key: hexStage(digit), Shards: 1})
		check(t, storage.Save(t.Context(), c.store, jobs.ShardKey(hexStage(digit), 0), jobs.Result{}))
	}
	check(t, storage.Save(t.Context(), c.store, manifestKey(id), m))
	if outcome != nil {
		check(t, storage.Save(t.Context(), c.store, outcomeKey(id), outcome))
	}
}

func TestCleanKeepsWhatOtherJobsNeed(t *testing.T) {
	const old, recent, failed, running = "old_000000000000", "recent_000000000000", "failed_000000000000", "running_000000000000"
	for _, test := range []struct {
		options CleanOptions
		left    string
	}{
		{CleanOptions{}, "135678"},
		{CleanOptions{IDs: []string{old}}, "145678"},
		{CleanOptions{OlderThan: time.Hour}, "145678"},
		{CleanOptions{All: true}, "18"},
		{CleanOptions{All: true, DryRun: true}, "123456789"},
	} {
		dir := t.TempDir()
		c := embed(t, dir, nil)
		storeJob(t, c, old, "123", &Outcome{State: Done, Ended: time.Now().Add(-2 * time.Hour)})
		storeJob(t, c, recent, "45", &Outcome{State: Done, Ended: time.Now()})
		storeJob(t, c, failed, "67", &Outcome{State: Failed, Ended: time.Now()})
		storeJob(t, c, running, "18", nil)
		check(t, embed(t, dir, nil).lockJob(running))
		check(t, c.store.Put(t.Context(), jobs.ShardKey(hexStage('9'), 0), nil)) // of no job
		check(t, c.store.Put(t.Context(), "inputs/users-own.tsv", nil))

		_, err := c.Clean(t.Context(), test.options)
		check(t, err)
		left := ""
		for _, digit := range "123456789" {
			if _, err := os.Stat(filepath.Join(dir, hexStage(digit))); err == nil {
				left += string(digit)
			}
		}
		if _, err := c.store.Get(t.Context(), "inputs/users-own.tsv"); left != test.left || err != nil {
			t.Errorf("%+v left stages %s, want %s; the user's file: %v", test.options, left, test.left, err)
		}
	}
}

// hookedStore calls a function before each Delete.
type hookedStore struct {
	storage.Store
	before func(key string)
}

func (s hookedStore) Delete(ctx context.Context, key string) error {
	s.before(key)
	return s.Store.Delete(ctx, key)
}

// The very job that is being removed comes again, between two batches.
func TestCleanSparesAJobThatComesMeanwhile(t *testing.T) {
	const id = "again_000000000000"
	dir, ctx := t.TempDir(), t.Context()
	cleaner, submitter := embed(t, dir, nil), embed(t, dir, nil)
	storeJob(t, cleaner, id, "12", &Outcome{State: Done})
	submit := sync.OnceFunc(func() {
		check(t, submitter.Submit(ctx, &Manifest{ID: id, Steps: []jobs.Step{{Key: hexStage('1'), Shards: 1}, {Key: hexStage('3'), Shards: 1}}}, new(jobs.Draft)))
	})
	cleaner.store = hookedStore{cleaner.store, func(key string) {
		if strings.Contains(key, batchMark) {
			check(t, submitter.store.Delete(ctx, key))
			submit()
		}
	}}
	cleaned, err := cleaner.Clean(ctx, CleanOptions{All: true})
	check(t, err)
	_, shardErr := submitter.store.Get(ctx, jobs.ShardKey(hexStage('1'), 0))
	status, err := submitter.Status(ctx, id)
	check(t, errors.Join(shardErr, err))
	if status.State != Running || status.Done != 1 || !submitter.isLocked(id) || len(cleaned.Removed) != 0 || cleaned.Objects != 1 {
		t.Errorf("the job stands so: %+v, after %+v", status, cleaned)
	}
}

// The marks of a killed Clean delay one submission, whatever their times say.
func TestSubmitOutwaitsAKilledClean(t *testing.T) {
	dir, ctx := t.TempDir(), t.Context()
	c := embed(t, dir, nil)
	killed := c.newCleaner()
	check(t, errors.Join(killed.mark(ctx, openMark), killed.mark(ctx, batchMark+"A"), killed.mark(ctx, batchMark+"B")))
	for mark, skew := range map[string]time.Duration{"A": time.Hour, "B": -time.Hour} {
		check(t, os.Chtimes(filepath.Join(dir, killed.folder, batchMark+mark), time.Time{}, time.Now().Add(skew)))
	}
	start := time.Now()
	check(t, c.Submit(ctx, &Manifest{ID: "next_000000000000", Steps: []jobs.Step{{Key: hexStage('1'), Shards: 1}}}, new(jobs.Draft)))
	if left, err := c.cleanersMarks(ctx, batchMark); time.Since(start) < batchTime || len(left) > 0 || err != nil {
		t.Errorf("after %v, the marks are %v: %v", time.Since(start), left, err)
	}
}
