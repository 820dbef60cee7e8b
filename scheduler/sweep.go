package scheduler

import (
	"context"
	"errors"
	"os"
	"path"
	"path/filepath"
	"slices"
	"time"

	"mirgrid/storage"
)

// listRemovable lists the inputs, the shards and the abandoned temporary objects.
func (c cleaner) listRemovable(ctx context.Context) (all []storage.Object, err error) {
	for _, folder := range []string{"stages/", "inputs/", storage.PartialFolder, cleanersFolder} {
		objects, err := c.store.List(ctx, folder)
		if err != nil {
			return nil, err
		}
		all = append(all, objects...)
	}
	now := time.Now()
	if own := slices.IndexFunc(all, func(o storage.Object) bool { return o.Key == c.folder+openMark }); own >= 0 {
		now = all[own].Modified // by the store's clock, as the others are
	}
	return slices.DeleteFunc(all, func(o storage.Object) bool {
		abandoned := temporaryObject.MatchString(o.Key) && now.Sub(o.Modified) > abandonedAfter
		return !abandoned && !sharedObject.MatchString(o.Key)
	}), nil
}

// keep notes what the remaining jobs need, and then, for as many of the newest as
// fit in room bytes, their intermediate stages.
func (c cleaner) keep(verdicts []verdict, objects []storage.Object, room int64) {
	for _, v := range verdicts {
		c.needed.add(v.needs...)
	}
	optional := map[string]int64{}
	for _, object := range objects {
		if !c.needed.covers(object.Key) {
			optional[path.Dir(object.Key)+"/"] += object.Size
		}
	}
	for _, v := range slices.SortedFunc(slices.Values(verdicts), func(a, b verdict) int { return b.last.Compare(a.last) }) {
		var size int64
		for _, folder := range v.intermediate {
			if !c.needed[folder] {
				size += optional[folder]
			}
		}
		if size < room {
			room -= size
			c.needed.add(v.intermediate...)
		}
	}
}

// sweep removes the jobs before their objects, so that none is left without them.
func (c cleaner) sweep(ctx context.Context, verdicts []verdict, objects []storage.Object) error {
	var manifests, garbage []string
	for _, v := range verdicts {
		if v.needs == nil {
			manifests = append(manifests, manifestKey(v.id))
		}
	}
	for _, object := range objects {
		if !c.needed.covers(object.Key) {
			garbage = append(garbage, object.Key)
		}
	}
	if err := c.remove(ctx, manifests, c.removeJob); err != nil {
		return err
	}
	return c.remove(ctx, garbage, c.store.Delete)
}

// removeJob takes the manifest first: one without an outcome would be revived.
func (c *Cluster) removeJob(ctx context.Context, manifest string) error {
	id := path.Base(path.Dir(manifest))
	if c.Embedded() {
		_ = os.Remove(filepath.Join(c.lockFolder, id))
	}
	if err := c.store.Delete(ctx, manifest); err != nil {
		return err
	}
	return errors.Join(c.forgetOutcome(ctx, id), c.redis.HDel(ctx, historyKey, id).Err())
}

func (c cleaner) count(verdicts []verdict, objects []storage.Object) (cleaned Cleaned) {
	for _, v := range verdicts {
		if c.needed[jobFolder(v.id)] {
			cleaned.Kept = append(cleaned.Kept, v.id)
		} else {
			cleaned.Removed = append(cleaned.Removed, v.id)
		}
	}
	for _, object := range objects {
		switch {
		case c.needed.covers(object.Key):
			cleaned.KeptBytes += object.Size
		case object.Size > 0: // the others are marks
			cleaned.Objects++
			cleaned.Bytes += object.Size
		}
	}
	return cleaned
}
