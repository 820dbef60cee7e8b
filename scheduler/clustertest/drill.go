package clustertest

import (
	"context"
	"crypto/sha256"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"syscall"
	"time"

	"mirgrid/jobs"
	"mirgrid/jobs/mistake"
	"mirgrid/jobs/report"
)

// DrillAnalysis runs a Drill.
var DrillAnalysis = jobs.Analysis{Name: "drill", Version: 1, New: func() jobs.Job { return new(Drill) }}

// Drill is a job whose shards only hash what they read, and wait or go wrong
// as they are told. Its stages are Rounds times "work", each of which reads
// the one before, then "merge" and "report". It writes work.txt and merged.txt.
type Drill struct {
	Text   jobs.Input[string]
	Shards int
	Rounds int
	// Sleep and Memory are what a shard of work takes, and says that it needs.
	Sleep  time.Duration
	Memory int64
	// Title matters only to the last stage.
	Title string
	// Control, if set, is a folder through which to watch and steer the shards.
	Control Control
}

// Plan implements jobs.Job.
func (d *Drill) Plan() jobs.Output[jobs.Result] {
	params := *d
	params.Title = ""
	var work jobs.Output[[]byte]
	for range max(1, d.Rounds) {
		work = d.round(work, params)
	}
	merge := jobs.Define(jobs.Stage{Name: "merge", Shards: 1, Needs: jobs.Needs(work), Params: params},
		func(ctx context.Context, r *jobs.Reader, _ int) ([]byte, error) {
			if err := d.Control.obey(ctx, "merge"); err != nil {
				return nil, err
			}
			all, err := work.ReadAll(ctx, r)
			return hashLine(all), err
		})
	return jobs.Define(jobs.Stage{Name: "report", Shards: 1, Needs: jobs.Needs(work, merge)},
		func(ctx context.Context, r *jobs.Reader, _ int) (jobs.Result, error) {
			merged, err := merge.Read(ctx, r, 0)
			result := jobs.Result{
				Files: []jobs.File{jobs.Joined("work.txt", nil, work)},
				Page:  report.Page{Title: d.Title, Findings: []string{"The drill is over."}},
			}
			result.AddFile("merged.txt", merged)
			return result, err
		})
}

func (d *Drill) round(before jobs.Output[[]byte], params Drill) jobs.Output[[]byte] {
	cost := jobs.Cost{Seconds: d.Sleep.Seconds() * float64(d.Shards), Memory: d.Memory}
	return jobs.Define(jobs.Stage{Name: "work", Shards: d.Shards, Needs: jobs.Needs(d.Text, before), Params: params, Cost: cost},
		func(ctx context.Context, r *jobs.Reader, shard int) ([]byte, error) {
			if err := d.Control.obey(ctx, fmt.Sprint("work", shard)); err != nil {
				return nil, err
			}
			text, err := d.Text.Read(ctx, r)
			var earlier []byte
			if err == nil && before.Shards() > 0 {
				earlier, err = before.Read(ctx, r, shard)
			}
			sleep(ctx, d.Sleep)
			return hashLine(text, shard, earlier), err
		})
}

func hashLine(values ...any) []byte {
	return fmt.Appendf(nil, "%x\n", sha256.Sum256(fmt.Append(nil, values...)))
}

func sleep(ctx context.Context, d time.Duration) {
	select {
	case <-ctx.Done():
	case <-time.After(d):
	}
}

// Control is a folder through which a test steers the shards of a Drill, in
// whichever process they run. Shards are called "work0", "work1"… and "merge".
type Control string

// Order is what a shard does when it starts.
type Order string

// The orders.
const (
	Proceed  Order = ""
	Hold     Order = "hold" // until the order changes
	Crash    Order = "crash"
	Panic    Order = "panic"
	BadInput Order = "bad input"
	Break    Order = "break" // with an ordinary error
)

// Tell gives an order to shards.
func (c Control) Tell(order Order, shards ...string) (err error) {
	for _, shard := range shards {
		path := filepath.Join(string(c), shard)
		err = errors.Join(err, os.WriteFile(path+".new", []byte(order), 0o600), os.Rename(path+".new", path))
	}
	return err
}

// Starts returns the process id of each start of a shard, in order.
func (c Control) Starts(shard string) []string { return c.events(shard + ".starts") }

// Stops is like Starts, for each time that a held shard was cancelled.
func (c Control) Stops(shard string) []string { return c.events(shard + ".stops") }

func (c Control) events(name string) []string {
	text, _ := os.ReadFile(filepath.Join(string(c), name))
	return strings.Fields(string(text))
}

func (c Control) record(name string) error {
	file, err := os.OpenFile(filepath.Join(string(c), name), os.O_WRONLY|os.O_CREATE|os.O_APPEND, 0o600)
	if err != nil {
		return err
	}
	_, err = fmt.Fprintln(file, os.Getpid())
	return errors.Join(err, file.Close())
}

func (c Control) obey(ctx context.Context, shard string) error {
	if c == "" {
		return nil
	}
	if err := c.record(shard + ".starts"); err != nil {
		return err
	}
	for ; ctx.Err() == nil; sleep(ctx, 50*time.Millisecond) {
		order, _ := os.ReadFile(filepath.Join(string(c), shard))
		switch Order(order) {
		case Proceed:
			return nil
		case Crash:
			_ = syscall.Kill(os.Getpid(), syscall.SIGKILL)
		case Panic:
			panic("told to")
		case BadInput:
			return mistake.Errorf("the drill's input is bad")
		case Break:
			return errors.New("told to break")
		}
	}
	return errors.Join(ctx.Err(), c.record(shard+".stops"))
}
