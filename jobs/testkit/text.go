package testkit

import (
	"compress/gzip"
	"io"
	"os"
	"strings"
	"testing"
)

// ReadText returns a file's text, unpacked if its name ends in .gz.
func ReadText(t testing.TB, path string) string {
	t.Helper()
	content, err := os.ReadFile(path)
	check(t, err)
	if strings.HasSuffix(path, ".gz") {
		packed, err := gzip.NewReader(strings.NewReader(string(content)))
		check(t, err)
		content, err = io.ReadAll(packed)
		check(t, err)
	}
	return string(content)
}
