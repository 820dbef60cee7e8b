package launch

import (
	"cmp"
	"context"
	"fmt"
	"math"
	"os"
	"path/filepath"

	"github.com/dustin/go-humanize"

	"mirgrid/cmd/internal/progress"
	"mirgrid/jobs"
	"mirgrid/jobs/mistake"
	"mirgrid/scheduler"
	"mirgrid/worker"
)

// Open returns the cluster that the options name, or else an embedded one on
// the user's cache. The caller closes it.
func Open(ctx context.Context, o Options) (*scheduler.Cluster, error) {
	return o.open(ctx, progress.New(o.Stderr, o.Quiet).Notef, false)
}

func (o Options) open(ctx context.Context, notef func(string, ...any), create bool) (*scheduler.Cluster, error) {
	if err := o.checkCluster(); err != nil {
		return nil, err
	}
	if !o.embedded() {
		return scheduler.Connect(ctx, scheduler.Config{Redis: o.Redis, Store: o.Store, Create: create, Notef: notef})
	}
	dir, err := cacheFolder()
	if err != nil {
		return nil, fmt.Errorf("%w; set XDG_CACHE_HOME to a folder that you can write to", err)
	}
	return scheduler.Embed(dir, notef)
}

// cacheFolder returns the store of embedded runs, which only the user can read.
func cacheFolder() (dir string, err error) {
	// os.UserCacheDir ignores the variable on macOS.
	if dir = os.Getenv("XDG_CACHE_HOME"); dir == "" {
		if dir, err = os.UserCacheDir(); err != nil {
			return "", err
		}
	}
	dir = filepath.Join(dir, "mirgrid")
	if err := os.MkdirAll(dir, 0o700); err != nil {
		return "", err
	}
	return dir, os.Chmod(dir, 0o700)
}

// cacheLimit is how many bytes of finished jobs' intermediate stages the cache keeps.
func cacheLimit() (int64, error) {
	text := cmp.Or(os.Getenv("MIRGRID_CACHE_LIMIT"), "10GB")
	bytes, err := humanize.ParseBytes(text)
	if err != nil || bytes > math.MaxInt64/2 {
		return 0, mistake.Errorf("MIRGRID_CACHE_LIMIT is %q; give a size such as 500MB or 50GB", text)
	}
	return int64(bytes), nil
}

// session is a command's dealings with the cluster that runs its job.
type session struct {
	Options
	display    *progress.Display
	memory     int64
	cacheLimit int64
	// repeated says that the job was done before this command.
	repeated bool
	cluster  *scheduler.Cluster
	// worker is the embedded one, if any.
	worker *worker.Worker
	// ballast is never touched, so it takes no memory. It spares a small job the
	// garbage collections of a heap that grows from nothing.
	ballast []byte
}

// newSession checks the flags that bound this process, and applies them.
func newSession(o Options) (*session, error) {
	if err := o.limitThreads(); err != nil {
		return nil, err
	}
	memory, err := o.memoryBytes()
	if err != nil {
		return nil, err
	}
	s := &session{Options: o, display: progress.New(o.Stderr, o.Quiet), memory: memory}
	s.cacheLimit, err = cacheLimit()
	if memory == 0 { // it would count against --memory
		s.ballast = make([]byte, 16<<20)
	}
	return s, err
}

// join opens the cluster. An embedded one gets its worker.
func (s *session) join(ctx context.Context, analyses []jobs.Analysis, create bool) (err error) {
	if s.cluster, err = s.open(ctx, s.display.Notef, create); err != nil || !s.embedded() {
		return err
	}
	s.worker, err = worker.Start(ctx, s.cluster, s.workerConfig(analyses))
	return err
}

func (s *session) workerConfig(analyses []jobs.Analysis) worker.Config {
	return worker.Config{Analyses: analyses, Threads: s.Threads, Memory: s.memory, Version: s.Version}
}

func (s *session) close() {
	if s.worker != nil {
		s.worker.Stop()
	}
	if s.cluster != nil {
		s.cluster.Close()
	}
}
