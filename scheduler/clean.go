package scheduler

import (
	"context"
	"errors"
	"maps"
	"regexp"
	"slices"
	"strings"
	"time"

	"golang.org/x/sync/errgroup"

	"mirgrid/jobs/mistake"
	"mirgrid/storage"
)

// The store may be a folder with other things in it, so only these are removed.
var (
	sharedObject    = regexp.MustCompile(`^(inputs/[0-9a-f]{32}|stages/[0-9a-f]{32}/(\d+|kernels|on-\w+))$`)
	temporaryObject = regexp.MustCompile(`^((partial|stages/probe)/[A-Z2-7]{26}|cleaning/[A-Z2-7]{26}(/.+)?)$`)
)

// abandonedAfter is the age at which a temporary object has lost its writer.
const abandonedAfter = time.Hour

// CleanOptions says which jobs to remove, with their results. If it names none,
// Clean removes the intermediate stages of the jobs that are done.
type CleanOptions struct {
	IDs []string
	// All is every job that is not running.
	All bool
	// OlderThan is those of them that ended so long ago; 0 is none.
	OlderThan time.Duration
	// DryRun counts and removes nothing.
	DryRun bool

	// keepBytes spares so much of the intermediate stages, the newest jobs' first.
	keepBytes int64
}

func (o CleanOptions) namesJobs() bool { return len(o.IDs) > 0 || o.All || o.OlderThan > 0 }

// Cleaned is what a Clean removed and left.
type Cleaned struct {
	Removed, Kept []string // jobs
	Objects       int
	Bytes         int64
	KeptBytes     int64
}

// Clean removes the chosen jobs, and every object that no other job needs.
func (c *Cluster) Clean(ctx context.Context, options CleanOptions) (Cleaned, error) {
	if options.OlderThan < 0 || (len(options.IDs) > 0 && (options.All || options.OlderThan > 0)) {
		return Cleaned{}, mistake.Errorf("give either job ids, or --all, or --older-than with a duration above 0")
	}
	cleaner := c.newCleaner()
	if !options.DryRun {
		defer cleaner.close(ctx)
		if err := cleaner.mark(ctx, openMark); err != nil {
			return Cleaned{}, err
		}
	}
	verdicts, err := c.judgeJobs(ctx, options)
	if err != nil {
		return Cleaned{}, err
	}
	objects, err := cleaner.listRemovable(ctx)
	if err != nil {
		return Cleaned{}, err
	}
	cleaner.keep(verdicts, objects, options.keepBytes)
	if !options.DryRun {
		err = cleaner.sweep(ctx, verdicts, objects)
	}
	return cleaner.count(verdicts, objects), err
}

// verdict is what a Clean makes of one job.
type verdict struct {
	id string
	// last is when it ended, or else when it was submitted.
	last time.Time
	// needs lists what must stay, and is nil if the job is to go. intermediate
	// lists the folders of the stages that it can do without.
	needs, intermediate []string
}

func (c *Cluster) judgeJobs(ctx context.Context, options CleanOptions) ([]verdict, error) {
	stored, err := c.storedJobs(ctx)
	if err != nil {
		return nil, err
	}
	for _, id := range options.IDs {
		if _, found := stored[id]; !found {
			return nil, unknownJob(id)
		}
	}
	verdicts := make([]verdict, len(stored))
	group, ctx := errgroup.WithContext(ctx)
	group.SetLimit(largeRequests)
	for i, id := range slices.Sorted(maps.Keys(stored)) {
		group.Go(func() (err error) {
			verdicts[i], err = c.judgeJob(ctx, id, options)
			return err
		})
	}
	return verdicts, group.Wait()
}

func (c *Cluster) judgeJob(ctx context.Context, id string, options CleanOptions) (verdict, error) {
	v := verdict{id: id}
	outcome, err := c.Outcome(ctx, id)
	if err != nil {
		return v, err
	}
	// On a cluster, a job with no outcome may be being submitted or revived.
	running := c.isLocked(id) || (outcome == nil && !c.Embedded())
	named := slices.Contains(options.IDs, id)
	if running && named {
		return v, mistake.Errorf("job %s has not ended: stop it first with `mirgrid cancel %s`", id, id)
	}
	if !running && (named || options.All) {
		return v, nil
	}
	m, err := c.Manifest(ctx, id)
	if errors.Is(err, ErrUnknownJob) {
		return v, nil // another Clean was first
	}
	if err != nil {
		return v, err
	}
	if v.last = m.Submitted; outcome != nil {
		v.last = outcome.Ended
	}
	if !running && options.OlderThan > 0 && time.Since(v.last) > options.OlderThan {
		return v, nil
	}
	if v.needs = m.objects(); !options.namesJobs() && outcome != nil && outcome.State == Done {
		v.intermediate = m.intermediateStages(ctx, c.store)
		v.needs = slices.DeleteFunc(v.needs, func(key string) bool { return slices.Contains(v.intermediate, key) })
	}
	return v, nil
}

// objects lists a job's own folder, its inputs and its stages' folders.
func (m *Manifest) objects() []string {
	keys := []string{jobFolder(m.ID)}
	for _, step := range m.Steps {
		keys = append(append(keys, step.Inputs...), step.Key)
	}
	return keys
}

// intermediateStages lists the folders of the stages that a download does not
// read, or none if the result is unreadable. The inputs give them again.
func (m *Manifest) intermediateStages(ctx context.Context, store storage.Store) (folders []string) {
	parts, err := m.resultKeys(ctx, store)
	for _, step := range m.Steps[:len(m.Steps)-1] {
		if err == nil && !slices.ContainsFunc(parts, func(part string) bool { return strings.HasPrefix(part, step.Key) }) {
			folders = append(folders, step.Key)
		}
	}
	return folders
}
