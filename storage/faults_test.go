package storage

import (
	"context"
	"errors"
	"io/fs"
	"net/http"
	"net/http/httptest"
	"os"
	"path/filepath"
	"strings"
	"syscall"
	"testing"
	"time"
)

func mockBucket(t *testing.T, stall time.Duration, handler http.HandlerFunc) Store {
	newMockAWS(t)
	server := httptest.NewServer(handler)
	t.Cleanup(server.Close)
	t.Setenv("AWS_ENDPOINT_URL", server.URL)
	t.Setenv("AWS_ACCESS_KEY_ID", "key")
	t.Setenv("AWS_SECRET_ACCESS_KEY", "secret")
	store, err := openBucket("lab", stall)
	if err != nil {
		t.Fatal(err)
	}
	return store
}

func TestStalledRequestsFail(t *testing.T) {
	store := mockBucket(t, 100*time.Millisecond, func(w http.ResponseWriter, r *http.Request) {
		if r.Method == http.MethodGet {
			w.Header().Set("Last-Modified", time.Now().UTC().Format(http.TimeFormat))
			w.Header().Set("Content-Length", "100")
			_, _ = w.Write([]byte("half"))
			w.(http.Flusher).Flush()
		}
		<-t.Context().Done()
	})
	_, err := store.Get(t.Context(), "k")
	// The second Put is more than the sockets hold, and stalls while writing.
	for _, err := range []error{err, store.Put(t.Context(), "k", nil), store.Put(t.Context(), "k", make([]byte, 15<<20))} {
		if !errors.Is(err, ErrUnavailable) {
			t.Errorf("got %v", err)
		}
	}
}

func TestS3ErrorsSayWhatToCheck(t *testing.T) {
	for _, test := range []struct {
		status     int
		code, says string
	}{
		{403, "SignatureDoesNotMatch", "AWS_SECRET_ACCESS_KEY"},
		{404, "NoSuchBucket", "has no bucket lab"},
		{403, "AccessDenied", "no policy allows s3:PutObject"},
		{403, "RequestTimeTooSkewed", "clock"},
		{403, "AccountProblem", "Refused."},
		{400, "AuthorizationHeaderMalformed", "AWS_REGION=eu-west-2"},
		{503, "SlowDown", ErrUnavailable.Error()},
		{507, "XMinioStorageFull", ErrFull.Error()},
		{400, "XMinioAdminBucketQuotaExceeded", ErrFull.Error()},
	} {
		store := mockBucket(t, time.Minute, func(w http.ResponseWriter, _ *http.Request) {
			refuse(w, test.status, test.code)
		})
		if err := store.Put(t.Context(), "k", nil); err == nil || !strings.Contains(err.Error(), test.says) ||
			strings.Contains(err.Error(), "AWS_ACCESS_KEY_ID") != (test.code == "SignatureDoesNotMatch") {
			t.Errorf("%s: got %v, want %q", test.code, err, test.says)
		}
	}
}

// Google Cloud Storage answers so.
func TestDeletingAMissingKeyMayGive404(t *testing.T) {
	store := mockBucket(t, time.Minute, func(w http.ResponseWriter, _ *http.Request) { refuse(w, http.StatusNotFound, "NoSuchKey") })
	if err := store.Delete(t.Context(), "k"); err != nil {
		t.Error(err)
	}
}

func TestFullDiskIsNamed(t *testing.T) {
	for _, errno := range []syscall.Errno{syscall.ENOSPC, syscall.EDQUOT} {
		if err := explainDisk(&fs.PathError{Op: "write", Path: "k", Err: errno}); !errors.Is(err, ErrFull) {
			t.Errorf("got %v", err)
		}
	}
}

func TestAKillLeavesNoFolderShutToTheGroup(t *testing.T) {
	defer syscall.Umask(syscall.Umask(0o077))
	for range 200 {
		d := directory{t.TempDir()}
		if err := errors.Join(os.Chown(d.root, -1, os.Getgid()), os.Chmod(d.root, 0o770|fs.ModeSetgid)); err != nil {
			t.Fatal(err)
		}
		// What can be seen at any moment is what a kill could leave.
		put := make(chan error)
		go func() { put <- d.Put(t.Context(), "a/k", nil) }()
		var seen fs.FileInfo
		for seen == nil {
			seen, _ = os.Stat(d.path("a"))
		}
		if err := <-put; err != nil || seen.Mode().Perm() != 0o770 {
			t.Fatalf("the folder appeared as %v: %v", seen.Mode(), err)
		}
	}
}

func TestPatientOutlastsAnOutage(t *testing.T) {
	ctx, away, outages := t.Context(), directory{filepath.Join(t.TempDir(), "unmounted")}, 0
	if err := Patient(away, 0, nil).Put(ctx, "k", nil); !errors.Is(err, ErrNoStore) {
		t.Errorf("past its limit, got %v", err)
	}
	cancelled, cancel := context.WithCancel(ctx)
	if err := Patient(away, time.Hour, func(error) { cancel() }).Put(cancelled, "k", nil); !errors.Is(err, context.Canceled) {
		t.Errorf("after a cancel, got %v", err)
	}
	store := Patient(away, time.Hour, func(error) {
		outages++
		_ = away.Create(ctx)
	})
	if _, err := store.Get(ctx, "k"); !errors.Is(err, ErrNotFound) || outages != 1 {
		t.Errorf("got %v after %d outages", err, outages)
	}
}
