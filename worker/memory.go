package worker

import (
	"context"
	"os"
	"runtime/debug"
	"strings"
	"sync"

	"golang.org/x/sync/semaphore"

	"mirgrid/jobs/record"
)

const (
	// defaultMemory is what a worker aims for without --memory, unless it has
	// so many threads that threadMemory each is more, or less is available.
	defaultMemory = 2e9
	threadMemory  = 250e6
	// baseMemory is the program itself, and the Go runtime's own.
	baseMemory = 40e6
	// MinMemory is the least that a worker can be held to.
	MinMemory = 48e6

	// Of the rest, the running shards and the cache get these shares. The
	// garbage collector holds the heap to heapShare; what is left is its slack.
	shardShare = 0.7
	cacheShare = 0.15
	heapShare  = 0.9
)

// MemoryFor is the --memory with which a worker takes a shard of this cost,
// rounded up to two digits so that it can be printed and typed back.
func MemoryFor(shard int64) int64 {
	need, unit := int64(max(MinMemory, baseMemory+float64(shard)/shardShare)), int64(1)
	for need/unit >= 100 {
		unit *= 10
	}
	return (need + unit - 1) / unit * unit
}

// MemoryFlag writes a size as a user would type it: "--memory 470MB".
func MemoryFlag(bytes int64) string {
	return "--memory " + strings.ReplaceAll(record.Size(bytes), " ", "")
}

// budget shares a worker's memory between its shards.
type budget struct {
	// limit is the --memory, or else all that is available. A shard that needs
	// more is refused, and one that needs more than total runs alone.
	limit int64
	// explicit says that the user has set it.
	explicit             bool
	total, shards, cache int64
	free                 *semaphore.Weighted

	mu     sync.Mutex
	heapOf int64 // the total that the heap's limit was set for
}

func newBudget(total int64, threads int) *budget {
	b := &budget{limit: total, explicit: total > 0, total: total}
	b.cache = int64(cacheShare * float64(total-baseMemory))
	if !b.explicit {
		b.limit = AvailableMemory()
		b.total = min(b.limit, max(defaultMemory, int64(threads)*threadMemory))
		b.cache = int64(cacheShare * min(defaultMemory, float64(b.limit-baseMemory)))
	}
	b.shards = int64(shardShare * float64(b.total-baseMemory))
	b.free = semaphore.NewWeighted(b.shards)
	b.limitHeap(b.total)
	return b
}

// limitHeap raises the garbage collector's limit to suit total. A user's
// GOMEMLIMIT stands, unless --memory is given too.
func (b *budget) limitHeap(total int64) {
	b.mu.Lock()
	defer b.mu.Unlock()
	if total > b.heapOf && (b.explicit || os.Getenv("GOMEMLIMIT") == "") {
		b.heapOf = total
		debug.SetMemoryLimit(int64(heapShare * float64(total-baseMemory/2)))
	}
}

func (b *budget) admits(shard int64) bool { return MemoryFor(shard) <= b.limit }

// reserve waits until there is room for a shard. One that is to run alone, or
// is larger than the default, takes all the room.
func (b *budget) reserve(ctx context.Context, shard int64, alone bool) (release func(), err error) {
	room := min(max(1, shard), b.shards)
	if alone {
		room = b.shards
	}
	if err := b.free.Acquire(ctx, room); err != nil {
		return nil, err
	}
	b.limitHeap(MemoryFor(shard))
	return func() { b.free.Release(room) }, nil
}
