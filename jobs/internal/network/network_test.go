package network

import (
	"path/filepath"
	"slices"
	"testing"

	"mirgrid/jobs/report"
	"mirgrid/jobs/testkit"
)

func TestFeaturesReadBackAsTheyWereWritten(t *testing.T) {
	names, text := []string{"#1", "+", "-2", "=SUM(A1)", "@x", `a "b", c`, `"d"`, "e;f g", "NA"}, ""
	for _, name := range names {
		text += report.Cell(name) + "\n"
	}
	folder, err := Open(filepath.Dir(testkit.WriteFile(t, FeaturesFile, text)))
	if err != nil || !slices.Equal(folder.Features, names) {
		t.Errorf("got %+v and %v, want %q", folder, err, names)
	}
}
