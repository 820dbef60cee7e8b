// Package storage keeps mirgrid's objects in S3 or in a directory, as
// checksummed blocks. docs/storage.md describes the format.
package storage

import (
	"context"
	"errors"
	"fmt"
	"strings"
	"time"
)

var (
	// ErrNotFound is returned for a key that holds no object.
	ErrNotFound = errors.New("no such object")
	// ErrNoStore is returned until the store's bucket or directory is created.
	ErrNoStore = errors.New("the store does not exist")
	// ErrFull is returned when the disk or a quota has no room.
	ErrFull = errors.New("the store is full (`mirgrid clean` frees space)")
	// ErrUnavailable is returned for a fault that may pass.
	ErrUnavailable = errors.New("the store is not answering")
)

// Requests is how many small requests one process should have under way at
// most. A cloud takes tens of milliseconds for each, but takes them side by side.
const Requests = 256

// Store holds objects under slash-separated keys. It is safe for concurrent
// use, by several processes too.
type Store interface {
	// Create makes the bucket or directory. One that exists is no error.
	Create(ctx context.Context) error
	// Put stores data under key, whole or not at all.
	Put(ctx context.Context, key string, data []byte) error
	// Get returns the object, or ErrNotFound.
	Get(ctx context.Context, key string) ([]byte, error)
	// List returns, in key order, every object below a folder such as "jobs/".
	List(ctx context.Context, folder string) ([]Object, error)
	// Delete removes the object. A missing one is no error.
	Delete(ctx context.Context, key string) error
}

// Object describes one stored object.
type Object struct {
	Key      string
	Size     int64
	Modified time.Time
}

// Open returns the store at "s3://bucket/prefix" or in a directory. It only
// checks the form of the location, and touches nothing.
func Open(location string) (Store, error) {
	scheme, rest, isURL := strings.Cut(location, "://")
	switch {
	case !isURL && strings.HasPrefix(location, "s3:"):
		return nil, errors.New("a store is s3://bucket/prefix, with two slashes, or a directory")
	case strings.HasPrefix(location, "~"):
		return nil, errors.New("no shell has expanded the ~; give the directory's full path")
	case !isURL:
		return directory{location}, nil
	case scheme == "s3":
		return openBucket(rest, stallLimit)
	}
	return nil, fmt.Errorf("a store is s3://bucket/prefix or a directory, not a %s:// address", scheme)
}
