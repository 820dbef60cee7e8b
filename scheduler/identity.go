package scheduler

import (
	"context"
	"crypto/rand"
	"errors"
	"fmt"
	"slices"

	"mirgrid/jobs/mistake"
	"mirgrid/storage"
)

const (
	// identityFolder holds an empty object with a random name, by which a store is
	// known under any path or address. Processes that race to make it leave several.
	identityFolder = "identity/"
	// probeFolder lies beside the shards, so the same rights apply to it.
	probeFolder = "stages/probe/"
)

// checkStore makes sure that the store answers, and that it is the one which
// the workers and jobs in this Redis use.
func (c *Cluster) checkStore(ctx context.Context, config Config) error {
	// Redis is read first: whoever is in it has marked its store by then.
	users, err := c.storeUsers(ctx)
	if err != nil {
		return err
	}
	err = retryBriefly(ctx, func(ctx context.Context) error {
		marks, err := c.store.List(ctx, identityFolder)
		for _, mark := range marks {
			c.identities = append(c.identities, mark.Key)
		}
		return err
	}, func(err error) bool { return errors.Is(err, storage.ErrUnavailable) })
	missing := errors.Is(err, storage.ErrNoStore) && config.Create
	if err != nil && !missing {
		return fmt.Errorf("cannot use the store %s: %w", config.Store, err)
	}
	for identity, user := range users {
		if identity != "" && !slices.Contains(c.identities, identity) {
			return mistake.Errorf("this Redis database serves another store than %s, for %s: check --store, or give each store its own database, as in redis://host:6379/1", config.Store, user)
		}
	}
	if missing {
		if err := c.store.Create(ctx); err != nil {
			return fmt.Errorf("cannot create the store %s: %w", config.Store, err)
		}
		c.Notef("Created the store %s, which is private until you share it.", config.Store)
	}
	// One that cannot be written to stays unmarked, and is compared with no other.
	if mark := identityFolder + rand.Text(); config.Create && c.identities == nil && c.store.Put(ctx, mark, nil) == nil {
		c.identities = []string{mark}
	}
	return nil
}

// storeUsers names, by the identity of its store, a worker or a running job.
func (c *Cluster) storeUsers(ctx context.Context) (map[string]string, error) {
	now, err := c.readActivity(ctx)
	users := map[string]string{}
	for id, job := range now.running {
		users[job.store] = "job " + id
	}
	for _, w := range now.workers {
		if w.Unwell == "" {
			users[w.Store] = "worker " + w.Name
		}
	}
	return users, err
}

func (c *Cluster) identity() string {
	if len(c.identities) == 0 {
		return ""
	}
	return c.identities[0]
}

// ProbeStore returns why this process could not read or store a shard, or nil.
// A full store is so for everyone, and is no error here.
func (c *Cluster) ProbeStore(ctx context.Context) error {
	if c.identity() != "" {
		if _, err := c.store.Get(ctx, c.identity()); errors.Is(err, storage.ErrNotFound) {
			return errors.New("the store has been replaced or unmounted")
		} else if err != nil {
			return err
		}
	}
	key := probeFolder + rand.Text()
	if err := c.store.Put(ctx, key, nil); err != nil && !errors.Is(err, storage.ErrFull) {
		return err
	}
	_ = c.store.Delete(ctx, key) // or Clean does
	return nil
}
