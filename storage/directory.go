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

// directory is a Store on a local or shared disk. Writes are not synced: the
// checksum catches a block torn by a power cut, and it is computed again.
type directory struct{ root string }

func (d directory) path(key string) string { return filepath.Join(d.root, filepath.FromSlash(key)) }

// Create makes a directory that only its owner can enter.
func (d directory) Create(context.Context) error {
	if err := os.MkdirAll(filepath.Dir(filepath.Clean(d.root)), 0o777); err != nil {
		return err
	}
	return os.MkdirAll(d.root, 0o700)
}

func (d directory) Put(ctx context.Context, key string, data []byte) error {
	if err := ctx.Err(); err != nil {
		return err
	}
	partial, path := d.path(PartialFolder+rand.Text()), d.path(key)
	err := d.withFolder(partial, func() error {
		return d.create(partial, 0o666, func(mode fs.FileMode) error { return os.WriteFile(partial, data, mode) })
	})
	if err == nil {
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

// makeFolder makes a folder below the root, and those between. Each gets its
// name only once it has its mode, or a kill could leave it shut to the group.
func (d directory) makeFolder(path string) error {
	if _, err := os.Stat(path); !errors.Is(err, fs.ErrNotExist) || path == filepath.Clean(d.root) {
		return err
	}
	if err := d.makeFolder(filepath.Dir(path)); err != nil {
		return err
	}
	unnamed := d.path(".folder-" + rand.Text())
	err := d.create(unnamed, 0o777, func(mode fs.FileMode) error { return os.Mkdir(unnamed, mode) })
	if err == nil {
		err = os.Rename(unnamed, path)
	}
	if err != nil {
		_ = os.Remove(unnamed)
	}
	if errors.Is(err, fs.ErrExist) { // another writer was first
		return nil
	}
	return err
}

// create makes a file or a folder that is open only to those who may write to
// the root. A setgid root, as a lab's shared directory is, passes on its group's
// rights whatever the umask, or one member would lock out the others.
func (d directory) create(path string, most fs.FileMode, makeWith func(fs.FileMode) error) error {
	const owner, group, others, groupWrites, othersWrite = 0o700, 0o070, 0o007, 0o020, 0o002
	root, err := os.Stat(d.root)
	if err != nil {
		return err
	}
	mode := most & owner
	if root.Mode()&groupWrites != 0 {
		mode |= most & group
	}
	if root.Mode()&othersWrite != 0 {
		mode |= most & others
	}
	if err := makeWith(mode); err != nil || root.Mode()&fs.ModeSetgid == 0 {
		return err
	}
	if made, err := os.Stat(path); err == nil {
		_ = os.Chmod(path, made.Mode()|root.Mode()&most&group) // some disks have no modes
	}
	return nil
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

func (d directory) Delete(ctx context.Context, key string) error {
	if err := ctx.Err(); err != nil {
		return err
	}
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
