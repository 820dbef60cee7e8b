package scheduler

import (
	"context"
	"errors"
	"os"
	"path/filepath"
	"strings"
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

// heldStore stops a Clean after it has read the manifests.
type heldStore struct {
	storage.Store
	reached, proceed chan struct{}
}

func (s heldStore) List(ctx context.Context, folder string) ([]storage.Object, error) {
	if folder == "stages/" {
		close(s.reached)
		<-s.proceed
	}
	return s.Store.List(ctx, folder)
}

func TestSubmitWaitsForACleanThatHasNotSeenIt(t *testing.T) {
	const id = "again_000000000000"
	dir, ctx := t.TempDir(), t.Context()
	cleaner := embed(t, dir, nil)
	storeJob(t, cleaner, id, "1", &Outcome{State: Done})
	held := heldStore{cleaner.store, make(chan struct{}), make(chan struct{})}
	cleaner.store = held
	cleaned := make(chan error)
	go func() {
		_, err := cleaner.Clean(ctx, CleanOptions{All: true})
		cleaned <- err
	}()
	<-held.reached

	// The very job that is being removed comes again, and says that it waits.
	submitter, draft := embed(t, dir, func(string, ...any) { close(held.proceed) }), new(jobs.Draft)
	input := string(jobs.Attach(draft, "a matrix"))
	check(t, submitter.Submit(ctx, &Manifest{ID: id, Steps: []jobs.Step{{Key: hexStage('1'), Shards: 1, Inputs: []string{input}}}}, draft))
	check(t, <-cleaned)
	_, inputErr := submitter.store.Get(ctx, input)
	status, err := submitter.Status(ctx, id)
	check(t, errors.Join(inputErr, err))
	if status.State != Running || status.Done != 0 || !submitter.isLocked(id) {
		t.Errorf("the job stands so: %+v", status)
	}
}
