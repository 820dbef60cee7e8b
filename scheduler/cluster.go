// Package scheduler turns a job's stages into asynq tasks, notices what is
// missing, and reports how jobs stand. It knows no analysis.
//
// The store is the truth and Redis only delivers. Starting a job copies into
// Redis which of its shards are stored. From then on one idempotent step,
// advance, enqueues what is missing and ready. Workers run that step, so no
// process has to outlive another, and all that Redis holds can be rebuilt.
package scheduler

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"slices"
	"sync"
	"time"

	lru "github.com/hashicorp/golang-lru/v2"
	"github.com/hibiken/asynq"
	"github.com/redis/go-redis/v9"

	"mirgrid/jobs/mistake"
	"mirgrid/storage"
)

const (
	// connectPatience lets a server that was started a moment ago come up, and
	// still reports a wrong address soon.
	connectPatience = 5 * time.Second
	// outagePatience is how long a command outlasts a server that has gone away.
	outagePatience = 10 * time.Minute
	// knownJobs is how many manifests a process keeps in memory.
	knownJobs = 256
)

// Cluster is a Redis and a store. It is safe for concurrent use.
type Cluster struct {
	// Notef tells the user of something that is not an error.
	Notef func(format string, args ...any)

	store   storage.Store
	connect connector
	redis   redis.UniversalClient
	tasks   *asynq.Client
	queues  *asynq.Inspector
	known   *lru.Cache[string, *job]
	// identities are the keys of the store's marks; see identityFolder.
	identities []string
	// lockFolder is set for an embedded cluster; see lockJob.
	lockFolder string

	mu      sync.Mutex
	closers []io.Closer
}

// Config names a cluster.
type Config struct {
	// Redis is a URL; docs/cluster.md gives its forms.
	Redis string
	// Store is s3://bucket/prefix or a directory.
	Store string
	// Create makes the store if it is missing.
	Create bool
	// Notef may be nil.
	Notef func(format string, args ...any)
}

// Connect joins a cluster, once its Redis and its store have both answered.
func Connect(ctx context.Context, config Config) (*Cluster, error) {
	connect, err := parseRedisURL(config.Redis)
	if err != nil {
		return nil, err
	}
	store, err := storage.Open(config.Store)
	if err != nil {
		return nil, mistake.Errorf("--store: %w", err)
	}
	c := newCluster(connect, store, config.Notef)
	if err = c.checkRedis(ctx); err == nil {
		err = c.checkStore(ctx, config)
	}
	if err != nil {
		c.Close()
		return nil, err
	}
	c.store = storage.Patient(store, outagePatience, func(err error) { c.Notef("Waiting for the store: %v", err) })
	return c, nil
}

func newCluster(connect connector, store storage.Store, notef func(string, ...any)) *Cluster {
	if notef == nil {
		notef = func(string, ...any) {}
	}
	client := connect()
	known, _ := lru.New[string, *job](knownJobs)
	return &Cluster{
		Notef: notef, store: store, connect: connect, redis: client, known: known,
		tasks: asynq.NewClientFromRedisClient(client), queues: asynq.NewInspectorFromRedisClient(client),
	}
}

func (c *Cluster) checkRedis(ctx context.Context) error {
	err := retryBriefly(ctx, c.PingRedis, func(err error) bool { return !redis.IsAuthError(err) })
	var info *redis.InfoCmd
	if err == nil {
		info = c.redis.InfoMap(ctx) // an ACL user may not be allowed to ask
	}
	if err == nil && info.Item("Cluster", "cluster_enabled") == "1" || redis.HasErrorPrefix(err, "SELECT is not allowed in cluster mode") {
		return mistake.Errorf("this Redis runs in cluster mode, which mirgrid cannot use: give it one with cluster-enabled no, behind Sentinel if it must fail over")
	}
	if redis.IsAuthError(err) {
		return fmt.Errorf("the Redis server refuses the login; check the user and password in its URL: %w", err)
	}
	if errors.Is(err, context.DeadlineExceeded) {
		err = fmt.Errorf("no answer in %v, as when a firewall is in the way or only one side uses TLS", connectPatience)
	}
	if err != nil {
		return fmt.Errorf("cannot reach Redis; check --redis or MIRGRID_REDIS: %w", err)
	}
	if policy := info.Item("Memory", "maxmemory_policy"); policy != "" && policy != "noeviction" {
		c.Notef("Warning: Redis may evict keys (maxmemory-policy %s), which delays jobs. Set it to noeviction.", policy)
	}
	return nil
}

// retryBriefly repeats a request whose error may pass, for connectPatience.
func retryBriefly(ctx context.Context, request func(context.Context) error, mayPass func(error) bool) error {
	ctx, cancel := context.WithTimeout(ctx, connectPatience)
	defer cancel()
	var first error
	for {
		err := request(ctx)
		if err == nil || (ctx.Err() == nil && !mayPass(err)) {
			return err
		}
		if first = cmp.Or(first, err); !pause(ctx, 200*time.Millisecond) {
			return first
		}
	}
}

// pause sleeps, and reports whether ctx is still live.
func pause(ctx context.Context, d time.Duration) bool {
	select {
	case <-ctx.Done():
		return false
	case <-time.After(d):
		return true
	}
}

// Ping checks Redis and the store. It waits for an absent store until ctx ends.
func (c *Cluster) Ping(ctx context.Context) error {
	_, err := c.store.List(ctx, identityFolder)
	return errors.Join(err, c.PingRedis(ctx))
}

// PingRedis checks Redis alone.
func (c *Cluster) PingRedis(ctx context.Context) error { return c.redis.Ping(ctx).Err() }

// Embedded reports whether the cluster's Redis is inside this process.
func (c *Cluster) Embedded() bool { return c.lockFolder != "" }

// Store returns the cluster's store.
func (c *Cluster) Store() storage.Store { return c.store }

// RedisConnOpt makes new connections to the cluster's Redis. Whoever makes one closes it.
func (c *Cluster) RedisConnOpt() asynq.RedisConnOpt { return c.connect }

func (c *Cluster) closeLater(closer io.Closer) {
	c.mu.Lock()
	defer c.mu.Unlock()
	c.closers = append(c.closers, closer)
}

// Close leaves the cluster. Jobs on a real one go on.
func (c *Cluster) Close() {
	_ = c.redis.Close()
	c.mu.Lock()
	defer c.mu.Unlock()
	for _, closer := range slices.Backward(c.closers) {
		_ = closer.Close()
	}
	c.closers = nil
}
