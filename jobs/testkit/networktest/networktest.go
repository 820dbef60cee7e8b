// Package networktest writes result folders of infer, real or with chosen
// scores, to test the jobs that start from one.
package networktest

import (
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"mirgrid/jobs"
	"mirgrid/jobs/analysis/infer"
	"mirgrid/jobs/input"
	"mirgrid/jobs/internal/network"
	"mirgrid/jobs/testkit"
	"mirgrid/storage"
)

// Infer runs infer on a file with the given methods.
func Infer(t testing.TB, path string, methods ...string) string {
	t.Helper()
	options := infer.Defaults()
	options.Matrices, options.Methods, options.Top = []string{path}, methods, 100
	return Run(t, options)
}

// Run runs infer with any options.
func Run(t testing.TB, options infer.Options) string {
	t.Helper()
	draft := jobs.Draft{Seed: 1}
	job, err := infer.Prepare(&draft, new(input.Loader), options)
	if err != nil {
		t.Fatal(err)
	}
	return testkit.Run(t, infer.Analysis, &draft, job).Folder()
}

// Scores holds a matrix by source and target. Other pairs score 0.1.
type Scores map[[2]string]float32

// Folder writes a result with the given matrices, whose features are the ends of
// the consensus's pairs. Unless records is empty, it is the rows of records.tsv.
// It has the first layout, in which no pair is tested.
func Folder(t testing.TB, matrices map[string]Scores, records string) string {
	t.Helper()
	seen := map[string]bool{}
	for pair := range matrices[network.Consensus] {
		seen[pair[0]], seen[pair[1]] = true, true
	}
	features := slices.Sorted(maps.Keys(seen))
	files := map[string][]byte{network.FeaturesFile: []byte(strings.Join(features, "\n") + "\n")}
	if records != "" {
		files[network.RecordsFile] = []byte("study\tpmid\tdisease\tmirna\tvalue\n" + records)
	}
	for name, scores := range matrices {
		var values storage.Array[float32]
		for _, source := range features {
			for _, target := range features {
				score, chosen := scores[[2]string{source, target}]
				if !chosen && source != target {
					score = 0.1
				}
				values = append(values, score)
			}
		}
		files[network.MatrixFile(name)] = append(network.MatrixHeader[float32](len(features), len(features)), values.Bytes()...)
	}
	dir := t.TempDir()
	for name, content := range files {
		if err := os.WriteFile(filepath.Join(dir, name), content, 0o600); err != nil {
			t.Fatal(err)
		}
	}
	return dir
}
