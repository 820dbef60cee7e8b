package testkit

import (
	"compress/gzip"
	"fmt"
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

// Numbered returns n names, made by a format such as "G%03d" from 0 on.
func Numbered(format string, n int) []string {
	names := make([]string, n)
	for i := range names {
		names[i] = fmt.Sprintf(format, i)
	}
	return names
}

// Lines returns some columns of each row, with spaces between them.
func Lines(rows []Row, columns ...string) (lines []string) {
	for _, row := range rows {
		var cells []string
		for _, column := range columns {
			cells = append(cells, row[column])
		}
		lines = append(lines, strings.Join(cells, " "))
	}
	return lines
}
