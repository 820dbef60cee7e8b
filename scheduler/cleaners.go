package scheduler

import (
	"context"
	"crypto/rand"
	"errors"
	"fmt"
	"os"
	"path"
	"slices"
	"strings"
	"time"

	"golang.org/x/sync/errgroup"

	"mirgrid/storage"
)

// A Clean and a submission meet in the store, since embedded runs share no
// Redis. Each writes before it reads, so at least one sees the other:
//
//   - A Clean leaves cleaning/NAME/open, and then reads the jobs.
//   - A submission stores its job, and then looks for open Cleans. It leaves each
//     a request to spare its objects, and waits for the batches that are under way.
//   - A Clean removes in short batches. It marks each, and then reads the requests.
//
// Each side times itself, so no two clocks are compared.
const (
	cleanersFolder = "cleaning/"
	openMark       = "open"
	batchMark      = "batch-"
	spareRequest   = "spare-"

	// A batch starts removals for batchStarts, removalsAtOnce at a time, and is cut
	// off after batchTime. So a submission that has waited for batchPatience knows
	// that it is over, even if its Clean was killed.
	removalsAtOnce = 64
	batchStarts    = time.Second
	batchTime      = 2500 * time.Millisecond
	batchPatience  = batchTime + time.Second
)

// cleaner is a Clean that submissions can see.
type cleaner struct {
	*Cluster
	folder string
	// needed holds the keys and folders that must stay.
	needed keySet
	// requests holds those that have been read.
	requests keySet
}

type keySet map[string]bool

func (s keySet) add(keys ...string) {
	for _, key := range keys {
		s[key] = true
	}
}

// covers reports whether the set holds the key or its folder.
func (s keySet) covers(key string) bool { return s[key] || s[path.Dir(key)+"/"] }

func (c *Cluster) newCleaner() cleaner {
	return cleaner{c, cleanersFolder + rand.Text() + "/", keySet{}, keySet{}}
}

// mark tolerates a full store, which needs cleaning most and takes no new job anyway.
func (c cleaner) mark(ctx context.Context, name string) error {
	if err := c.store.Put(ctx, c.folder+name, nil); !errors.Is(err, storage.ErrFull) {
		return err
	}
	return nil
}

func (c cleaner) close(ctx context.Context) {
	ctx, cancel := context.WithTimeout(context.WithoutCancel(ctx), batchPatience)
	defer cancel()
	_ = c.store.Delete(ctx, c.folder+openMark)
	left, _ := c.store.List(ctx, c.folder)
	for _, object := range left {
		_ = c.store.Delete(ctx, object.Key)
	}
}

// remove calls remove for each of the keys that no submission asks to be spared.
func (c cleaner) remove(ctx context.Context, keys []string, remove func(context.Context, string) error) error {
	const maxFruitless = 10
	for fruitless := 0; len(keys) > 0; {
		mark := batchMark + rand.Text()
		// The open mark is renewed, or another Clean would take it for abandoned.
		if err := errors.Join(c.mark(ctx, openMark), c.mark(ctx, mark)); err != nil {
			return err
		}
		left, err := c.removeBatch(ctx, keys, remove)
		cutOff := errors.Is(err, context.DeadlineExceeded) || errors.Is(err, os.ErrDeadlineExceeded) // Redis's client gives the second
		if ctx.Err() != nil || (err != nil && !cutOff) {
			return errors.Join(err, ctx.Err())
		}
		if fruitless++; len(left) < len(keys) {
			fruitless = 0
		} else if fruitless == maxFruitless {
			return fmt.Errorf("the store removes nothing within %v: %w", batchTime, err)
		}
		if err := c.store.Delete(ctx, c.folder+mark); err != nil {
			return err
		}
		keys = left
	}
	return nil
}

// removeBatch returns the keys that it had no time for.
func (c cleaner) removeBatch(ctx context.Context, keys []string, remove func(context.Context, string) error) (left []string, err error) {
	ctx, cancel := context.WithTimeout(ctx, batchTime)
	defer cancel()
	if err := c.readRequests(ctx); err != nil {
		return keys, err
	}
	var group errgroup.Group
	group.SetLimit(removalsAtOnce)
	settled, start := make([]bool, len(keys)), time.Now()
	for i := 0; i < len(keys) && time.Since(start) < batchStarts; i++ {
		if settled[i] = c.needed.covers(keys[i]); !settled[i] {
			group.Go(func() error {
				err := remove(ctx, keys[i])
				settled[i] = err == nil
				return err
			})
		}
	}
	err = group.Wait()
	for i, key := range keys {
		if !settled[i] {
			left = append(left, key)
		}
	}
	return left, err
}

func (c cleaner) readRequests(ctx context.Context) error {
	requests, err := c.store.List(ctx, c.folder)
	for _, request := range requests {
		if !strings.HasPrefix(path.Base(request.Key), spareRequest) || c.requests[request.Key] {
			continue
		}
		keys, err := storage.Load[[]string](ctx, c.store, request.Key)
		if err != nil {
			return err
		}
		c.needed.add(keys...)
		c.requests.add(request.Key)
	}
	return err
}

// askToBeSpared reports whether a Clean is under way. Once it has returned, none
// removes anything more of the job.
func (c *Cluster) askToBeSpared(ctx context.Context, m *Manifest) (cleaning bool, err error) {
	open, err := c.cleanersMarks(ctx, openMark)
	if err != nil || len(open) == 0 {
		return false, err
	}
	for _, mark := range open {
		if err := storage.Save(ctx, c.store, path.Join(path.Dir(mark), spareRequest+m.ID), m.objects()); err != nil {
			return true, err
		}
	}
	batches, err := c.cleanersMarks(ctx, batchMark)
	waiting, cancel := context.WithTimeout(ctx, batchPatience)
	defer cancel()
	for err == nil && len(batches) > 0 && pause(waiting, 100*time.Millisecond) {
		var still []string
		still, err = c.cleanersMarks(ctx, batchMark)
		batches = slices.DeleteFunc(batches, func(mark string) bool { return !slices.Contains(still, mark) })
	}
	for _, overdue := range batches {
		if err == nil && ctx.Err() == nil {
			err = c.store.Delete(ctx, overdue) // so that the next submission need not wait
		}
	}
	return true, errors.Join(err, ctx.Err())
}

func (c *Cluster) cleanersMarks(ctx context.Context, kind string) (keys []string, err error) {
	objects, err := c.store.List(ctx, cleanersFolder)
	for _, object := range objects {
		if strings.HasPrefix(path.Base(object.Key), kind) {
			keys = append(keys, object.Key)
		}
	}
	return keys, err
}
