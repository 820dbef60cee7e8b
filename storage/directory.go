package storage

import (
	"context"
	"crypto/rand"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"syscall"
)

// PartialFolder is where a directory keeps an object until it is whole. A
// killed process leaves its last one there.
const PartialFolder = "partial/"

const groupReadWrite, groupAll = 0o060, 0o070

// directory is a Store on a local or shared disk. Writes are not synced: the
// checksum catches a block torn by a power cut, and it is computed again.
type directory struct{ root string }

func (d directory) path(key string) string { return filepath.Join(d.root, filepath.FromSlash(key)) }

func (d directory) Create(context.Context) error { return os.MkdirAll(d.root, 0o777) }

func (d directory) Put(ctx context.Context, key string, data []byte) error {
	if err := ctx.Err(); err != nil {
		return err
	}
	partial, path := d.path(PartialFolder+rand.Text()), d.path(key)
	err := d.withFolder(partial, func() error { return os.WriteFile(partial, data, 0o666) })
	if err == nil {
		d.share(partial, groupReadWrite)
		err = d.withFolder(path, func() error { return os.Rename(partial, path) })
	}
	if err != nil {
		_ = os.Remove(partial)
	}
	return explainDisk(err)
}

// withFolder makes the folder of path if write needs it: more than once, if a
// Delete takes the empty folder away in between.
func (d directory) withFolder(path string, write func() error) error {
	err := write()
	for try := 0; try < 5 && errors.Is(err, fs.ErrNotExist); try++ {
		if err := d.exists(); err != nil {
			return err
		}
		if err = d.makeFolder(filepath.Dir(path)); err == nil {
			err = write()
		}
	}
	return err
}

// makeFolder makes a folder below the root, and those between.
func (d directory) makeFolder(path string) error {
	if path == filepath.Clean(d.root) {
		return nil
	}
	if err := d.makeFolder(filepath.Dir(path)); err != nil {
		return err
	}
	err := os.Mkdir(path, 0o777)
	if err == nil {
		d.share(path, groupAll)
	} else if errors.Is(err, fs.ErrExist) {
		return nil
	}
	return err
}

// share passes these rights of the root's group on to path, if the root is
// setgid, as a lab's shared directory is. Otherwise one member's umask would
// lock out the others, and their workers.
func (d directory) share(path string, rights fs.FileMode) {
	root, err := os.Stat(d.root)
	if err != nil || root.Mode()&fs.ModeSetgid == 0 {
		return
	}
	if info, err := os.Stat(path); err == nil {
		_ = os.Chmod(path, info.Mode()|root.Mode()&rights) // some disks have no modes
	}
}

// exists tells a disk that is not mounted from a store that is empty.
func (d directory) exists() error {
	_, err := os.Stat(d.root)
	if errors.Is(err, fs.ErrNotExist) {
		return fmt.Errorf("%w: there is no directory %s", ErrNoStore, d.root)
	}
	return explainDisk(err)
}

func (d directory) Get(ctx context.Context, key string) ([]byte, error) {
	if err := ctx.Err(); err != nil {
		return nil, err
	}
	data, err := os.ReadFile(d.path(key))
	if !errors.Is(err, fs.ErrNotExist) {
		return data, explainDisk(err)
	}
	if err := d.exists(); err != nil {
		return nil, err
	}
	return nil, fmt.Errorf("%s: %w", key, ErrNotFound)
}

func (d directory) List(_ context.Context, folder string) ([]Object, error) {
	var objects []Object
	top := d.path(folder)
	err := filepath.WalkDir(top+"/", func(path string, entry fs.DirEntry, err error) error {
		if err != nil || entry.IsDir() {
			return unlessMissing(err)
		}
		info, err := entry.Info()
		if err == nil {
			objects = append(objects, Object{folder + strings.TrimPrefix(path, top+"/"), info.Size(), info.ModTime()})
		}
		return unlessMissing(err)
	})
	if err == nil && len(objects) == 0 {
		return nil, d.exists()
	}
	slices.SortFunc(objects, func(a, b Object) int { return strings.Compare(a.Key, b.Key) })
	return objects, explainDisk(err)
}

func (d directory) Delete(_ context.Context, key string) error {
	err := os.Remove(d.path(key))
	if err == nil && strings.Count(key, "/") > 1 {
		_ = syscall.Rmdir(filepath.Dir(d.path(key))) // succeeds with the last object
	}
	return explainDisk(unlessMissing(err))
}

func unlessMissing(err error) error {
	if errors.Is(err, fs.ErrNotExist) {
		return nil
	}
	return err
}

func explainDisk(err error) error {
	switch errno, _ := errors.AsType[syscall.Errno](err); errno {
	case syscall.ENOSPC, syscall.EDQUOT:
		return fmt.Errorf("%w: %w", ErrFull, err)
	case syscall.ESTALE, syscall.ETIMEDOUT, syscall.ENOTCONN: // a network disk
		return fmt.Errorf("%w: %w", ErrUnavailable, err)
	}
	return err
}
