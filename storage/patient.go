package storage

import (
	"context"
	"errors"
	"sync/atomic"
	"time"
)

// Patient returns a store that repeats a request for as long as limit while
// the store is away. It calls lost when an outage begins.
func Patient(store Store, limit time.Duration, lost func(error)) Store {
	return &patient{store: store, limit: limit, lost: lost}
}

type patient struct {
	store Store
	limit time.Duration
	lost  func(error)
	// outage is why the store is away, and nil while it answers.
	outage atomic.Pointer[error]
}

// Outage returns why a Patient store is away, or nil if it last answered.
func Outage(store Store) error {
	if p, ok := store.(*patient); ok {
		if err := p.outage.Load(); err != nil {
			return *err
		}
	}
	return nil
}

func (p *patient) retry(ctx context.Context, request func() error) error {
	const firstPause, longestPause = 50 * time.Millisecond, time.Second
	deadline := time.Now().Add(p.limit)
	for pause := firstPause; ; pause = min(2*pause, longestPause) {
		err := request()
		if !errors.Is(err, ErrUnavailable) && !errors.Is(err, ErrNoStore) {
			if ctx.Err() == nil {
				p.outage.Store(nil)
			}
			return err
		}
		if time.Now().After(deadline) {
			return err
		}
		// One failure is only a dropped connection.
		if pause > firstPause && p.outage.Swap(&err) == nil {
			p.lost(err)
		}
		select {
		case <-ctx.Done():
			return errors.Join(err, ctx.Err())
		case <-time.After(pause):
		}
	}
}

func (p *patient) Create(ctx context.Context) error {
	return p.retry(ctx, func() error { return p.store.Create(ctx) })
}

func (p *patient) Put(ctx context.Context, key string, data []byte) error {
	return p.retry(ctx, func() error { return p.store.Put(ctx, key, data) })
}

func (p *patient) Get(ctx context.Context, key string) (data []byte, err error) {
	err = p.retry(ctx, func() error {
		data, err = p.store.Get(ctx, key)
		return err
	})
	return data, err
}

func (p *patient) List(ctx context.Context, folder string) (objects []Object, err error) {
	err = p.retry(ctx, func() error {
		objects, err = p.store.List(ctx, folder)
		return err
	})
	return objects, err
}

func (p *patient) Delete(ctx context.Context, key string) error {
	return p.retry(ctx, func() error { return p.store.Delete(ctx, key) })
}
