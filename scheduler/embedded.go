package scheduler

import (
	"context"
	"errors"
	"io"
	"net"
	"os"
	"path/filepath"
	"time"

	"github.com/alicebob/miniredis/v2"
	"github.com/redis/go-redis/v9"
	"golang.org/x/sys/unix"

	"mirgrid/storage"
)

// Embed returns a cluster whose store is an existing directory and whose Redis
// lives in this process. That Redis listens on nothing, so no other process
// can reach it. notef may be nil.
func Embed(dir string, notef func(format string, args ...any)) (*Cluster, error) {
	store, err := storage.Open(dir)
	if err != nil {
		return nil, err
	}
	server := miniredis.NewMiniRedis()
	first, err := server.Dial() // starts it without a listener
	if err != nil {
		return nil, err
	}
	_ = first.Close()
	serve := server.Server().ServeConn
	c := newCluster(func() redis.UniversalClient {
		return redis.NewClient(&redis.Options{
			Dialer:   func(context.Context, string, string) (net.Conn, error) { return socketPair(serve) },
			Protocol: 2, DisableIdentity: true,
			// There is no network to fail, and a suspended laptop is no time-out.
			ReadTimeout: -1, WriteTimeout: -1,
		})
	}, store, notef)
	c.lockFolder = filepath.Join(dir, "running")
	c.closeLater(Age(server))
	return c, nil
}

// socketPair hands one end of a connection to serve, and returns the other.
// Unlike net.Pipe it has buffers, without which a long pipeline deadlocks.
func socketPair(serve func(net.Conn)) (net.Conn, error) {
	descriptors, err := unix.Socketpair(unix.AF_UNIX, unix.SOCK_STREAM, 0)
	if err != nil {
		return nil, err
	}
	client, server := os.NewFile(uintptr(descriptors[0]), "redis"), os.NewFile(uintptr(descriptors[1]), "redis")
	defer func() { _, _ = client.Close(), server.Close() }()
	conn, err := net.FileConn(server)
	if err != nil {
		return nil, err
	}
	serve(conn)
	return net.FileConn(client)
}

type aging struct {
	server *miniredis.Miniredis
	stop   context.CancelFunc
}

// Age makes the keys of server expire, which by itself they do not. Time stands
// still while the process is suspended, so leases outlast a closed lid. Closing
// the result stops the server.
func Age(server *miniredis.Miniredis) io.Closer {
	const tick = 250 * time.Millisecond
	ctx, stop := context.WithCancel(context.Background())
	go func() {
		for pause(ctx, tick) {
			server.FastForward(tick)
		}
	}()
	return aging{server, stop}
}

func (a aging) Close() error {
	a.stop()
	a.server.Close()
	return nil
}

// lockJob marks a job as running until Close. Embedded runs share the store but
// no Redis, so a file lock tells one of another, and a kill releases it.
func (c *Cluster) lockJob(id string) error {
	if !c.Embedded() {
		return nil
	}
	if err := os.MkdirAll(c.lockFolder, 0o700); err != nil {
		return err
	}
	file, err := os.OpenFile(filepath.Join(c.lockFolder, id), os.O_RDWR|os.O_CREATE, 0o600)
	if err != nil {
		return err
	}
	c.closeLater(file)
	_ = unix.Flock(int(file.Fd()), unix.LOCK_SH) // some shared disks have no locks
	return nil
}

// isLocked reports whether an embedded run holds the job.
func (c *Cluster) isLocked(id string) bool {
	if !c.Embedded() {
		return false
	}
	file, err := os.OpenFile(filepath.Join(c.lockFolder, id), os.O_RDWR, 0)
	if err != nil {
		return false
	}
	defer func() { _ = file.Close() }()
	return errors.Is(unix.Flock(int(file.Fd()), unix.LOCK_EX|unix.LOCK_NB), unix.EWOULDBLOCK)
}
