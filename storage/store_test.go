package storage_test

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"syscall"
	"testing"
	"time"

	"github.com/minio/minio-go/v7/pkg/credentials"
	"golang.org/x/sync/errgroup"

	"mirgrid/scheduler/clustertest"
	"mirgrid/storage"
)

func check(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func wantError(t *testing.T, err, want error) {
	t.Helper()
	if !errors.Is(err, want) {
		t.Errorf("got error %v, want %v", err, want)
	}
}

func open(t *testing.T, location string) storage.Store {
	t.Helper()
	store, err := storage.Open(location)
	check(t, err)
	return store
}

func TestDirectory(t *testing.T) {
	testStore(t, open(t, filepath.Join(t.TempDir(), "lab", "store")))
}

func TestADirectoryIsOpenOnlyToThoseWhoShareIt(t *testing.T) {
	const createdByMirgrid = 0
	for _, test := range []struct {
		root  fs.FileMode
		umask int
		want  string
	}{
		{createdByMirgrid, 0, "700 700 700 600"}, {0o755, 0o022, "755 700 700 600"}, {0o770, 0o077, "770 700 700 600"},
		{0o775, 0o002, "775 770 770 660"}, {0o775 | fs.ModeSetgid, 0o077, "775 770 770 660"}, {0o777, 0, "777 777 777 666"},
	} {
		root := filepath.Join(t.TempDir(), "store")
		defer syscall.Umask(syscall.Umask(test.umask))
		store := open(t, root+"/")
		check(t, store.Create(t.Context()))
		if test.root != createdByMirgrid {
			check(t, os.Chown(root, -1, os.Getgid()))
			check(t, os.Chmod(root, test.root))
		}
		check(t, store.Put(t.Context(), "a/b/c", nil))
		var got []string
		for _, name := range []string{".", "a", "a/b", "a/b/c"} {
			info, err := os.Stat(filepath.Join(root, name))
			check(t, err)
			got = append(got, fmt.Sprintf("%o", info.Mode().Perm()))
		}
		if strings.Join(got, " ") != test.want {
			t.Errorf("below %v, the modes are %v, want %s", test.root, got, test.want)
		}
	}
}

func TestBucket(t *testing.T) {
	s3, err := clustertest.StartS3(t.TempDir())
	check(t, err)
	testBucket(t, s3)
}

func TestBucketOnSeaweedFS(t *testing.T) {
	s3, err := clustertest.StartSeaweedFS(t.TempDir())
	if s3 == nil && err == nil {
		t.Skip("weed is not installed")
	}
	check(t, err)
	testBucket(t, s3)
}

func use(t *testing.T, s3 *clustertest.S3) {
	t.Cleanup(s3.Stop)
	for _, setting := range s3.Env() {
		name, value, _ := strings.Cut(setting, "=")
		t.Setenv(name, value)
	}
}

// MinIO enforces the policy of docs/cluster.md on a session's keys.
func TestTheDocumentedPolicySuffices(t *testing.T) {
	s3, err := clustertest.StartS3(t.TempDir())
	check(t, err)
	if use(t, s3); !s3.Real() {
		t.Skip("minio is not installed")
	}
	manual, err := os.ReadFile("../docs/cluster.md")
	check(t, err)
	check(t, open(t, "s3://lab").Create(t.Context()))
	session, err := credentials.NewSTSAssumeRole(os.Getenv("AWS_ENDPOINT_URL"), credentials.STSAssumeRoleOptions{
		AccessKey: clustertest.AccessKey, SecretKey: clustertest.SecretKey, Policy: string(regexp.MustCompile(`(?s)\{"Version".*?\n\]\}`).Find(manual)),
	})
	check(t, err)
	keys, err := session.GetWithContext(nil)
	check(t, err)
	t.Setenv("AWS_ACCESS_KEY_ID", keys.AccessKeyID)
	t.Setenv("AWS_SECRET_ACCESS_KEY", keys.SecretAccessKey)
	t.Setenv("AWS_SESSION_TOKEN", keys.SessionToken)
	testPutGet(t, open(t, "s3://lab/mirgrid"))
	testListDelete(t, open(t, "s3://lab/mirgrid"))
	if err := open(t, "s3://lab/other").Put(t.Context(), "k", nil); err == nil || !strings.Contains(err.Error(), "no policy allows s3:PutObject") {
		t.Errorf("outside its prefix, got %v", err)
	}
}

func testBucket(t *testing.T, s3 *clustertest.S3) {
	use(t, s3)
	store := open(t, "s3://lab/mirgrid/")
	testStore(t, store)
	if objects, err := open(t, "s3://lab/mir").List(t.Context(), "a/"); len(objects) > 0 || err != nil {
		t.Errorf("another prefix holds %v, %v", objects, err)
	}
	s3.Stop()
	wantError(t, store.Put(t.Context(), "a/1", nil), storage.ErrUnavailable)
}

// testStore is what every back end must do. It starts from one not yet created.
func testStore(t *testing.T, store storage.Store) {
	for _, test := range []struct {
		name string
		run  func(*testing.T, storage.Store)
	}{
		{"create", testCreate}, {"put and get", testPutGet}, {"list and delete", testListDelete},
		{"whole or not at all", testAtomic}, {"cancel", testCancel}, {"blocks", testBlocks},
	} {
		t.Run(test.name, func(t *testing.T) { test.run(t, store) })
	}
}

func testCreate(t *testing.T, store storage.Store) {
	ctx := t.Context()
	_, err := store.Get(ctx, "a/1")
	wantError(t, err, storage.ErrNoStore)
	_, err = store.List(ctx, "a/")
	wantError(t, err, storage.ErrNoStore)
	// A Put may go either way: SeaweedFS makes the bucket for it.
	check(t, store.Create(ctx))
	check(t, store.Create(ctx))
}

func testPutGet(t *testing.T, store storage.Store) {
	_, err := store.Get(t.Context(), "put/1")
	wantError(t, err, storage.ErrNotFound)
	// The last is large enough for S3 to take it in parts.
	for _, data := range [][]byte{[]byte("first"), {}, bytes.Repeat([]byte("large"), 17<<20/5)} {
		check(t, store.Put(t.Context(), "put/1", data))
		if got, err := store.Get(t.Context(), "put/1"); err != nil || !bytes.Equal(got, data) {
			t.Errorf("got %d bytes, %v; want %d", len(got), err, len(data))
		}
	}
}

func testListDelete(t *testing.T, store storage.Store) {
	ctx := t.Context()
	list := func(folder string) (keys []string) {
		objects, err := store.List(ctx, folder)
		check(t, err)
		for _, object := range objects {
			if keys = append(keys, object.Key); object.Size != int64(len(object.Key)) || time.Since(object.Modified).Abs() > time.Hour {
				t.Errorf("listed %+v", object)
			}
		}
		return keys
	}
	for _, key := range []string{"a/y/2", "a/x/1", "a/y/1", "ab/1"} {
		check(t, store.Put(ctx, key, []byte(key)))
	}
	if got, want := list("a/"), []string{"a/x/1", "a/y/1", "a/y/2"}; !slices.Equal(got, want) {
		t.Errorf("listed %v, want %v", got, want)
	}
	check(t, store.Delete(ctx, "a/x/1"))
	check(t, store.Delete(ctx, "a/x/1"))
	check(t, store.Delete(ctx, "a/y/1"))
	if got := append(list("a/"), list("a/x/")...); !slices.Equal(got, []string{"a/y/2"}) {
		t.Errorf("left %v", got)
	}
}

func testAtomic(t *testing.T, store storage.Store) {
	const size = 200_000
	var group errgroup.Group
	for writer := range byte(4) {
		group.Go(func() error {
			for range 3 {
				if err := store.Put(t.Context(), "race/1", bytes.Repeat([]byte{writer}, size)); err != nil {
					return err
				}
				if got, err := store.Get(t.Context(), "race/1"); err != nil || bytes.Count(got, got[:1]) != size {
					return errors.Join(err, fmt.Errorf("read a mixture, of %d bytes", len(got)))
				}
			}
			return nil
		})
	}
	check(t, group.Wait())
}

func testCancel(t *testing.T, store storage.Store) {
	ctx, cancel := context.WithCancel(t.Context())
	cancel()
	wantError(t, store.Put(ctx, "cancel/1", []byte("x")), context.Canceled)
	_, err := store.Get(t.Context(), "cancel/1")
	wantError(t, err, storage.ErrNotFound)
}

func testBlocks(t *testing.T, store storage.Store) {
	type value struct {
		Name   string
		Scores storage.Array[float32]
	}
	want := value{"not UTF-8: \xb5", storage.Array[float32]{1, -2.5}}
	check(t, storage.Save(t.Context(), store, "block/1", want))
	if got, err := storage.Load[value](t.Context(), store, "block/1"); err != nil || got.Name != want.Name || !slices.Equal(got.Scores, want.Scores) {
		t.Errorf("loaded %v, %v", got, err)
	}
}

func TestOpenRefusesMalformedLocations(t *testing.T) {
	for _, location := range []string{"gs://lab", "s3://", "s3://x/prefix", "s3://key:secret@lab/prefix", "s3://key:sec/ret@lab"} {
		if _, err := storage.Open(location); err == nil || strings.Contains(err.Error(), "key:") {
			t.Errorf("%s: %v", location, err)
		}
	}
	t.Setenv("AWS_ENDPOINT_URL_S3", "localhost:9000")
	if _, err := storage.Open("s3://lab"); err == nil {
		t.Error("took an endpoint with no scheme")
	}
}
