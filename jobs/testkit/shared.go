package testkit

import (
	"os"
	"path/filepath"
	"testing"
)

// Shared returns where a file of public data or reference results is, such as
// "data/dream4/x.tsv". They are kept outside the repository, as their terms vary. It skips the test
// if it is absent. The folder is MIRGRID_SHARED, or ../shared from the
// repository's root.
func Shared(t testing.TB, name string) string {
	t.Helper()
	folder := os.Getenv("MIRGRID_SHARED")
	if folder == "" {
		folder = "../shared"
	}
	if !filepath.IsAbs(folder) {
		folder = filepath.Join(moduleRoot, folder)
	}
	path := filepath.Join(folder, name)
	if _, err := os.Stat(path); err != nil {
		t.Skipf("needs %s: set MIRGRID_SHARED to the folder of shared data", name)
	}
	return path
}

// moduleRoot is found at start, before a test can change directory.
var moduleRoot = func() string {
	dir, _ := os.Getwd()
	for ; dir != filepath.Dir(dir); dir = filepath.Dir(dir) {
		if _, err := os.Stat(filepath.Join(dir, "go.mod")); err == nil {
			break
		}
	}
	return dir
}()
