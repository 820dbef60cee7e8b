package main

import (
	"bytes"
	"cmp"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"runtime"
	"runtime/debug"
	"slices"
	"syscall"
	"time"
)

// binary is what `make build` writes.
const binary = "bin/mirgrid"

// usage is what a run cost.
type usage struct {
	cpu, wall float64 // seconds
	peak      int64   // bytes
}

func (u usage) String() string {
	return fmt.Sprintf("%.2f CPU s, %.2f s on the clock, %d MB", u.cpu, u.wall, u.peak>>20)
}

// usageOf reads the cost of a process that has ended.
func usageOf(state *os.ProcessState) usage {
	peak := state.SysUsage().(*syscall.Rusage).Maxrss
	if runtime.GOOS == "linux" {
		peak <<= 10
	}
	return usage{cpu: (state.UserTime() + state.SystemTime()).Seconds(), peak: peak}
}

// forgetPeak lowers this process's peak memory, which Linux passes on to a child.
func forgetPeak() {
	debug.FreeOSMemory()
	_ = os.WriteFile("/proc/self/clear_refs", []byte("5"), 0)
}

// mirgrid times a command. Of one that takes under two seconds, it gives the median of five runs.
func (b *bench) mirgrid(args ...string) (usage, error) {
	var runs []usage
	for len(runs) == 0 || len(runs) < 5 && runs[0].cpu < 2 {
		used, err := b.runOnce(args)
		if err != nil {
			return used, err
		}
		runs = append(runs, used)
	}
	slices.SortFunc(runs, func(a, b usage) int { return cmp.Compare(a.cpu, b.cpu) })
	return runs[len(runs)/2], nil
}

// removeResult removes a command's earlier result, which it would check before replacing it.
func removeResult(args []string) {
	if flag := slices.Index(args, "-o"); flag >= 0 {
		_ = os.RemoveAll(args[flag+1])
	}
}

// runOnce runs the binary with an empty cache, so that nothing is resumed.
func (b *bench) runOnce(args []string) (usage, error) {
	removeResult(args)
	home := filepath.Join(b.scratch, "home")
	defer func() { _ = os.RemoveAll(home) }()
	cmd := exec.CommandContext(b.ctx, binary, args...)
	cmd.Env = append(os.Environ(), "HOME="+home, "XDG_CACHE_HOME="+home, "MIRGRID_REDIS=", "MIRGRID_STORE=", "MIRGRID_REFERENCE=")
	var output bytes.Buffer
	cmd.Stdout, cmd.Stderr = &output, &output
	forgetPeak()
	start := time.Now()
	if err := cmd.Run(); err != nil {
		return usage{}, fmt.Errorf("mirgrid %v: %w\n%s", args, err, &output)
	}
	used := usageOf(cmd.ProcessState)
	used.wall = time.Since(start).Seconds()
	return used, nil
}

// cpuSeconds times work that is done in this process.
func cpuSeconds(work func() error) (float64, error) {
	spent := func() float64 {
		var u syscall.Rusage
		_ = syscall.Getrusage(syscall.RUSAGE_SELF, &u) // fails only on a bad argument
		return time.Duration(u.Utime.Nano() + u.Stime.Nano()).Seconds()
	}
	start := spent()
	err := work()
	return spent() - start, err
}
