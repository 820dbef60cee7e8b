// Package launch takes a job from the user's files to its result folder: on a
// cluster, or with a scheduler and a worker inside this process.
package launch

import (
	"context"
	"io"
	"math"
	"runtime"

	"github.com/dustin/go-humanize"

	"mirgrid/jobs/mistake"
	"mirgrid/jobs/record"
	"mirgrid/scheduler"
	"mirgrid/worker"
)

// maxThreads is far above any machine, and catches a slip of the finger.
const maxThreads = 4096

// Options says where and how a job runs.
type Options struct {
	// Redis and Store name a cluster. With neither, the job runs in this process.
	Redis, Store string
	// Output is the result folder.
	Output string
	// Threads bounds the cores that this process uses; 0 means all.
	Threads int
	// Memory is the text of --memory, such as "4GB"; empty means the default.
	Memory string

	DryRun, Quiet, Detach bool

	// Version is mirgrid's, and Args the command line after "mirgrid". Both are
	// recorded with the result.
	Version string
	Args    []string

	// Stdout gets what was asked for, and Stderr progress and notes.
	Stdout, Stderr io.Writer

	// Serve, if set, is called before a job is submitted, with the cluster that
	// it will run on. stop is called once the job has ended.
	Serve func(ctx context.Context, cluster *scheduler.Cluster) (stop func(), err error)
}

func (o Options) embedded() bool { return o.Redis == "" && o.Store == "" }

func (o Options) check() error {
	switch {
	case o.Output == "" && !o.DryRun && !o.Detach:
		return mistake.Errorf("name a folder for the result with -o DIR")
	case o.Detach && o.embedded():
		return mistake.Errorf("--detach needs a cluster to leave the job with: set --redis and --store")
	}
	return o.checkCluster()
}

func (o Options) checkCluster() error {
	if (o.Redis == "") != (o.Store == "") {
		return mistake.Errorf("a cluster needs both --redis and --store (or MIRGRID_REDIS and MIRGRID_STORE); give neither to use this machine")
	}
	return nil
}

// MemoryLimit is the most that this process may hold, in bytes: its --memory,
// or else what the machine, the cgroup and the resource limits allow.
func (o Options) MemoryLimit() (int64, error) {
	if o.Memory == "" {
		return worker.AvailableMemory(), nil
	}
	return o.memoryBytes()
}

// memoryBytes reads --memory; 0 stands for the default.
func (o Options) memoryBytes() (int64, error) {
	if o.Memory == "" {
		return 0, nil
	}
	bytes, err := humanize.ParseBytes(o.Memory)
	if err != nil || bytes < worker.MinMemory || bytes > math.MaxInt64 {
		return 0, mistake.Errorf("--memory is %q; give a size of %s or more, such as 512MB or 4GB", o.Memory, record.Size(worker.MinMemory))
	}
	return int64(bytes), nil
}

// limitThreads holds the whole process, garbage collector included, to --threads.
func (o *Options) limitThreads() error {
	if o.Threads < 0 || o.Threads > maxThreads {
		return mistake.Errorf("--threads is %d; give 1 to %d, or leave it out to use every core", o.Threads, maxThreads)
	}
	cores := runtime.GOMAXPROCS(0)
	if o.Threads == 0 {
		o.Threads = cores
	}
	if o.Threads < cores {
		runtime.GOMAXPROCS(o.Threads)
	}
	return nil
}
