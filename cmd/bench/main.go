// Command bench times mirgrid beside its peers, in CPU seconds. `make bench`
// runs every benchmark, and `make bench ONLY="forest enrich"` some of them.
//
// It runs from the repository's root and reads the data in MIRGRID_SHARED.
// Peers in Python use MIRGRID_PYTHON, or python3. An absent peer is reported,
// and mirgrid is timed all the same.
package main

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"maps"
	"os"
	"os/signal"
	"path/filepath"
	"slices"
)

// benchmarks is filled by the init function of each benchmark's file.
var benchmarks = map[string]func(*bench) error{}

// bench is what a benchmark works with.
type bench struct {
	ctx context.Context
	// scratch is a folder of its own, removed afterwards.
	scratch string
}

func main() {
	if err := run(os.Args[1:]); err != nil {
		fmt.Fprintln(os.Stderr, "bench:", err)
		os.Exit(1)
	}
}

func run(names []string) (failures error) {
	ctx, stop := signal.NotifyContext(context.Background(), os.Interrupt)
	defer stop()
	all := slices.Sorted(maps.Keys(benchmarks))
	if len(names) == 0 {
		names = all
	}
	for _, name := range names {
		if benchmarks[name] == nil {
			return fmt.Errorf("no benchmark is called %q; there are %v", name, all)
		}
		scratch, err := os.MkdirTemp("", "mirgrid-bench")
		if err != nil {
			return err
		}
		fmt.Printf("\n== %s\n", name)
		if err := errors.Join(benchmarks[name](&bench{ctx, scratch}), os.RemoveAll(scratch)); err != nil {
			failures = errors.Join(failures, fmt.Errorf("%s: %w", name, err))
		}
	}
	return failures
}

// shared is the path of a file of the shared data, such as "data/tf/x.tsv".
func shared(name string) string {
	return filepath.Join(cmp.Or(os.Getenv("MIRGRID_SHARED"), "../shared"), name)
}

// compare prints one result. A peer that is absent has 0 seconds.
func compare(task string, ours float64, peer string, theirs, target float64) {
	if theirs == 0 {
		fmt.Printf("%-40s mirgrid %9.4f s   %s is not installed\n", task, ours, peer)
		return
	}
	fmt.Printf("%-40s mirgrid %9.4f s   %-16s %10.2f s  %7.1f× (target %g×)\n", task, ours, peer, theirs, theirs/ours, target)
}
