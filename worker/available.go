package worker

import (
	"fmt"
	"math"
	"os"
	"sync"

	"github.com/KimMachineGun/automemlimit/memlimit"
	"golang.org/x/sys/unix"
)

// AvailableMemory is the most that this process can hold, in bytes: the least
// of the machine's memory, its cgroup's limit, and what `ulimit -v` and
// `ulimit -d` left it at the first call.
var AvailableMemory = sync.OnceValue(func() int64 {
	least := uint64(math.MaxInt64)
	for _, read := range []memlimit.Provider{memlimit.FromSystem, memlimit.FromCgroup} {
		if limit, err := read(); err == nil {
			least = min(least, limit)
		}
	}
	// Go reserves about a gigabyte of addresses that it never fills.
	var addresses, data, other uint64 // in pages; 0 without /proc
	pages, _ := os.ReadFile("/proc/self/statm")
	_, _ = fmt.Sscan(string(pages), &addresses, &other, &other, &other, &other, &data)
	for resource, used := range map[int]uint64{unix.RLIMIT_AS: addresses, unix.RLIMIT_DATA: data} {
		var limit unix.Rlimit
		if unix.Getrlimit(resource, &limit) == nil {
			least = min(least, limit.Cur-min(limit.Cur, used*uint64(os.Getpagesize())))
		}
	}
	return max(MinMemory, int64(least))
})
