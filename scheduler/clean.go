package scheduler

import (
	"context"
	"errors"
	"os"
	"path"
	"path/filepath"
	"regexp"
	"slices"
	"time"

	"golang.org/x/sync/errgroup"

	"mirgrid/jobs/mistake"
	"mirgrid/storage"
)

// The store may be a folder with other things in it, so only these are removed.
var (
	sharedObject    = regexp.MustCompile(`^(inputs/[0-9a-f]{32}|stages/[0-9a-f]{32}/(\d+|kernels))$`)
	temporaryObject = regexp.MustCompile(`^(partial|cleaning)/[A-Z2-7]{26}$`)
)

// abandonedAfter is the age at which a half-written file has lost its writer.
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
	if !options.DryRun {
		unmark, err := c.markCleaning(ctx)
		if err != nil {
			return Cleaned{}, err
		}
		defer unmark()
	}
	cleaned, needed, err := c.chooseJobs(ctx, options)
	if err != nil {
		return Cleaned{}, err
	}
	garbage, err := c.findGarbage(ctx, needed, &cleaned)
	if err != nil || options.DryRun {
		return cleaned, err
	}
	for _, id := range cleaned.Removed {
		if err := c.removeJob(ctx, id); err != nil {
			return cleaned, err
		}
	}
	group, ctx := errgroup.WithContext(ctx)
	group.SetLimit(storeRequests)
	for _, key := range garbage {
		group.Go(func() error { return errors.Join(ctx.Err(), c.store.Delete(ctx, key)) })
	}
	return cleaned, group.Wait()
}

// chooseJobs sorts the jobs into removed and kept, and returns the inputs and
// the stages' folders that the kept ones need.
func (c *Cluster) chooseJobs(ctx context.Context, options CleanOptions) (cleaned Cleaned, needed map[string]bool, err error) {
	ids, err := c.storedJobs(ctx)
	if err != nil {
		return cleaned, nil, err
	}
	for _, id := range options.IDs {
		if !slices.Contains(ids, id) {
			return cleaned, nil, unknownJob(id)
		}
	}
	needed = map[string]bool{}
	for _, id := range ids {
		keep, err := c.needsOf(ctx, id, options)
		if err != nil {
			return cleaned, nil, err
		}
		if keep == nil {
			cleaned.Removed = append(cleaned.Removed, id)
		} else {
			cleaned.Kept = append(cleaned.Kept, id)
		}
		for _, key := range keep {
			needed[key] = true
		}
	}
	return cleaned, needed, nil
}

// needsOf returns what must stay for a job, or nil if the job is to go.
func (c *Cluster) needsOf(ctx context.Context, id string, options CleanOptions) ([]string, error) {
	outcome, err := c.outcome(ctx, id)
	if err != nil {
		return nil, err
	}
	// On a cluster, a job with no outcome may be being submitted or revived.
	running := c.isLocked(id) || (outcome == nil && c.lockFolder == "")
	named := slices.Contains(options.IDs, id)
	if running && named {
		return nil, mistake.Errorf("job %s has not ended: stop it first with `mirgrid cancel %s`", id, id)
	}
	if !running && (named || options.All) {
		return nil, nil
	}
	m, err := c.Manifest(ctx, id)
	if err != nil {
		return nil, err
	}
	last := m.Submitted
	if outcome != nil {
		last = outcome.Ended
	}
	if !running && options.OlderThan > 0 && time.Since(last) > options.OlderThan {
		return nil, nil
	}
	return c.objectsOf(ctx, m, !running && !options.namesJobs() && outcome != nil && outcome.State == Done), nil
}

// objectsOf lists a job's inputs and its stages' folders: all of them, or only
// those that a download reads. With the inputs, the rest can be computed again.
func (c *Cluster) objectsOf(ctx context.Context, m *Manifest, resultOnly bool) []string {
	var keys []string
	if resultOnly {
		parts, err := m.resultKeys(ctx, c.store)
		resultOnly = err == nil
		for _, part := range parts {
			keys = append(keys, path.Dir(part)+"/")
		}
	}
	for i, step := range m.Steps {
		keys = append(keys, step.Inputs...)
		if !resultOnly || i == len(m.Steps)-1 {
			keys = append(keys, step.Key)
		}
	}
	return keys
}

// findGarbage lists the objects that are not needed, and counts both kinds.
func (c *Cluster) findGarbage(ctx context.Context, needed map[string]bool, cleaned *Cleaned) (garbage []string, err error) {
	for _, folder := range []string{"stages/", "inputs/", storage.PartialFolder, cleanersFolder} {
		objects, err := c.store.List(ctx, folder)
		if err != nil {
			return nil, err
		}
		for _, object := range objects {
			shared := sharedObject.MatchString(object.Key)
			switch {
			case shared && (needed[object.Key] || needed[path.Dir(object.Key)+"/"]):
				cleaned.KeptBytes += object.Size
			case shared || (temporaryObject.MatchString(object.Key) && time.Since(object.Modified) > abandonedAfter):
				garbage = append(garbage, object.Key)
				cleaned.Objects++
				cleaned.Bytes += object.Size
			}
		}
	}
	return garbage, nil
}

// removeJob takes the manifest first: one without an outcome would be revived.
func (c *Cluster) removeJob(ctx context.Context, id string) error {
	if c.lockFolder != "" {
		_ = os.Remove(filepath.Join(c.lockFolder, id))
	}
	if err := c.store.Delete(ctx, manifestKey(id)); err != nil {
		return err
	}
	return c.forgetOutcome(ctx, id)
}
