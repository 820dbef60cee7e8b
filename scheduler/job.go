package scheduler

import (
	"cmp"
	"context"
	"math/bits"
	"path"
	"sort"
	"strconv"
	"strings"

	"golang.org/x/sync/errgroup"

	"mirgrid/jobs"
	"mirgrid/storage"
)

// largeRequests is how many objects of any size one process reads at once.
const largeRequests = 16

// job is a manifest, indexed for scheduling. Each shard has a place: the
// number of its bit in the job's bitmap, where each step starts a new byte.
type job struct {
	*Manifest
	// start holds each step's first byte, and then the bitmap's length.
	start []int
	needs [][]int
	steps map[string]int
	// seconds is the estimated CPU time of the whole job.
	seconds float64
}

func newJob(m *Manifest) *job {
	j := &job{Manifest: m, start: []int{0}, needs: make([][]int, len(m.Steps)), steps: map[string]int{}}
	for i, step := range m.Steps {
		j.start = append(j.start, j.start[i]+(step.Shards+7)/8)
		j.steps[step.Key] = i
		j.seconds += step.Cost.Seconds
		for _, need := range step.Needs {
			j.needs[i] = append(j.needs[i], j.steps[need])
		}
	}
	return j
}

// job returns a job from memory if it can. An id never changes its meaning.
func (c *Cluster) job(ctx context.Context, id string) (*job, error) {
	if j, found := c.known.Get(id); found {
		return j, nil
	}
	m, err := c.Manifest(ctx, id)
	if err != nil {
		return nil, err
	}
	return c.remember(m), nil
}

// readJob returns a job as the store holds it now.
func (c *Cluster) readJob(ctx context.Context, id string) (*job, error) {
	m, err := c.Manifest(ctx, id)
	if err != nil {
		return nil, err
	}
	return newJob(m), nil
}

func (c *Cluster) remember(m *Manifest) *job {
	j := newJob(m)
	c.known.Add(m.ID, j)
	return j
}

func (j *job) place(step, shard int) int { return 8*j.start[step] + shard }

func (j *job) shardAt(place int) (step, shard int) {
	step = sort.SearchInts(j.start, place/8+1) - 1
	return step, place - j.place(step, 0)
}

// placeOf returns the place of the shard that is stored under key.
func (j *job) placeOf(key string) (place int, found bool) {
	folder, name := path.Split(key)
	step, found := j.steps[folder]
	shard, err := strconv.Atoi(name)
	if !found || err != nil || shard < 0 || shard >= j.Steps[step].Shards {
		return 0, false
	}
	return j.place(step, shard), true
}

// bitmap says which shards are stored, in the order of Redis's SETBIT.
type bitmap []byte

func (j *job) bitmap(stored string) bitmap {
	done := make(bitmap, j.start[len(j.Steps)])
	copy(done, stored)
	return done
}

func (b bitmap) has(place int) bool { return b[place/8]&(0x80>>(place%8)) != 0 }
func (b bitmap) set(place int)      { b[place/8] |= 0x80 >> (place % 8) }

// count returns how many shards of each step are done.
func (j *job) count(done bitmap) []int {
	counts := make([]int, len(j.Steps))
	for step := range counts {
		for _, b := range done[j.start[step]:j.start[step+1]] {
			counts[step] += bits.OnesCount8(b)
		}
	}
	return counts
}

// survey looks at which shards the store holds, and on which architecture the
// first of them were computed. Their checksums are verified when they are read.
func (j *job) survey(ctx context.Context, store storage.Store) (done bitmap, architecture string, err error) {
	done, architectures := j.bitmap(""), make([]string, len(j.Steps))
	group, listing := errgroup.WithContext(ctx)
	group.SetLimit(storage.Requests)
	for i, step := range j.Steps {
		group.Go(func() error { // steps share no byte
			objects, err := store.List(listing, step.Key)
			for _, object := range objects {
				if place, found := j.placeOf(object.Key); found {
					done.set(place)
				} else if name, isMark := strings.CutPrefix(object.Key, step.Key+architectureMark); isMark && len(objects) > 1 {
					architectures[i] = name
				}
			}
			return err
		})
	}
	if err := group.Wait(); err != nil {
		return nil, "", err
	}
	if j.hasResult(ctx, store, done) {
		for step := range j.Steps {
			for shard := range j.Steps[step].Shards {
				done.set(j.place(step, shard))
			}
		}
		return done, "", nil
	}
	return done, cmp.Or(architectures...), nil
}

// hasResult reports whether all that a download needs is stored. The steps
// that led to it may have been cleaned away.
func (j *job) hasResult(ctx context.Context, store storage.Store, done bitmap) bool {
	if !done.has(j.place(len(j.Steps)-1, 0)) {
		return false
	}
	keys, err := j.resultKeys(ctx, store)
	for _, key := range keys {
		if place, found := j.placeOf(key); !found || !done.has(place) {
			return false
		}
	}
	return err == nil
}

// resultKeys lists the shards that the result's files are joined from.
func (m *Manifest) resultKeys(ctx context.Context, store storage.Store) ([]string, error) {
	result, err := jobs.LoadResult(ctx, store, m.Steps)
	var keys []string
	for _, file := range result.Files {
		for _, part := range file.Parts {
			keys = append(keys, part.Keys...)
		}
	}
	return keys, err
}
