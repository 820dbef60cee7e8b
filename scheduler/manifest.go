package scheduler

import (
	"context"
	"crypto/sha256"
	"encoding/json"
	"errors"
	"fmt"
	"regexp"
	"strings"
	"time"

	"mirgrid/jobs"
	"mirgrid/jobs/mistake"
	"mirgrid/jobs/report"
	"mirgrid/storage"
)

// recordFormat is the version of the stored Manifest and Outcome, and of the
// job's result. Format 1 has no transposed parts.
const recordFormat = 2

// ErrUnknownJob is returned for an id that the store does not hold.
var ErrUnknownJob = errors.New("no such job")

var jobID = regexp.MustCompile(`^[a-z][a-z0-9]*_[0-9a-f]{12}$`)

func unknownJob(id string) error {
	return mistake.Errorf("%w in this store: %q; `mirgrid jobs` lists them", ErrUnknownJob, id)
}

func jobFolder(id string) string   { return "jobs/" + id + "/" }
func manifestKey(id string) string { return jobFolder(id) + "manifest" }
func outcomeKey(id string) string  { return jobFolder(id) + "outcome" }

// Manifest describes a job so fully that following, fetching and cleaning it
// need none of its analysis's code.
type Manifest struct {
	Format int `json:"Format"`
	// ID is a hash of the job and its command, so the same command resumes it.
	ID string `json:"ID"`
	// Run names the analysis, and says how the job came about.
	Run report.Run `json:"Run"`
	// Algorithm is the analysis's Version.
	Algorithm int             `json:"Algorithm"`
	Seed      uint64          `json:"Seed"`
	Params    json.RawMessage `json:"Params"`
	Steps     []jobs.Step     `json:"Steps"`
	Submitted time.Time       `json:"Submitted"`
	// Origin, like Submitted, is no part of the ID.
	Origin Origin `json:"Origin,omitzero"`
}

// Origin says who submitted a job, and from where.
type Origin struct {
	User   string `json:"user,omitempty"`
	Host   string `json:"host,omitempty"`
	Folder string `json:"folder,omitempty"`
}

// String writes an origin as "user@host:folder", or "" if it is not known.
func (o Origin) String() string {
	if o == (Origin{}) {
		return ""
	}
	return strings.TrimPrefix(o.User+"@"+o.Host+":"+o.Folder, "@")
}

// NewManifest plans a job.
func NewManifest(a jobs.Analysis, job jobs.Job, seed uint64, run report.Run) (*Manifest, error) {
	params, err := json.Marshal(job)
	if err != nil {
		return nil, fmt.Errorf("parameters of %s: %w", a.Name, err)
	}
	plan, err := a.Plan(params)
	if err != nil {
		return nil, err
	}
	run.Analysis = a.Name
	m := &Manifest{Format: recordFormat, Run: run, Algorithm: a.Version, Seed: seed, Params: params, Steps: plan.Steps}
	identity, err := json.Marshal(m)
	sum := sha256.Sum256(identity)
	m.ID, m.Submitted = fmt.Sprintf("%s_%x", a.Name, sum[:6]), time.Now().UTC()
	return m, err
}

// Manifest reads a job's manifest from the store.
func (c *Cluster) Manifest(ctx context.Context, id string) (*Manifest, error) {
	if !jobID.MatchString(id) {
		return nil, unknownJob(id)
	}
	m, err := storage.Load[Manifest](ctx, c.store, manifestKey(id))
	if err == nil && m.Format <= recordFormat && len(m.Steps) == 0 {
		err = fmt.Errorf("%s: %w", manifestKey(id), storage.ErrDamaged)
	}
	switch {
	case errors.Is(err, storage.ErrNotFound):
		return nil, unknownJob(id)
	case errors.Is(err, storage.ErrDamaged):
		return nil, fmt.Errorf("%w; run the job's command again, or remove it with `mirgrid clean %s`", err, id)
	case err != nil:
		return nil, err
	case m.Format > recordFormat:
		return nil, fmt.Errorf("job %s has format %d, and this mirgrid reads up to %d: upgrade it", id, m.Format, recordFormat)
	}
	return &m, nil
}

// storedJobs says, for the id of every job in the store, whether it has an outcome.
func (c *Cluster) storedJobs(ctx context.Context) (map[string]bool, error) {
	objects, err := c.store.List(ctx, "jobs/")
	hasOutcome := map[string]bool{}
	for _, object := range objects { // a manifest sorts before its outcome
		id := strings.Split(object.Key, "/")[1]
		if _, found := hasOutcome[id]; found && object.Key == outcomeKey(id) {
			hasOutcome[id] = true
		} else if jobID.MatchString(id) && object.Key == manifestKey(id) {
			hasOutcome[id] = false
		}
	}
	return hasOutcome, err
}
