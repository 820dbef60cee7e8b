// Package testkit runs a job's shards one after another, with no queue, so
// that an analysis can be tested from its files to its tables.
package testkit

import (
	"bytes"
	"encoding/csv"
	"encoding/json"
	"os"
	"path/filepath"
	"strconv"
	"testing"

	"mirgrid/jobs"
	"mirgrid/jobs/report"
	"mirgrid/storage"
)

// Outcome is a finished job.
type Outcome struct {
	Files map[string][]byte
	Page  report.Page
	Steps []jobs.Step

	t testing.TB
}

// Run computes a prepared job, and fails the test on any error.
func Run(t testing.TB, analysis jobs.Analysis, draft *jobs.Draft, job jobs.Job) Outcome {
	t.Helper()
	ctx := t.Context()
	store, err := storage.Open(t.TempDir())
	check(t, err)
	check(t, draft.Upload(ctx, store))
	params, err := json.Marshal(job)
	check(t, err)
	plan, err := analysis.Plan(params)
	check(t, err)

	cache := jobs.NewCache(256 << 20)
	for i, step := range plan.Steps {
		// Backwards, to catch a shard that relies on an earlier one.
		for shard := step.Shards - 1; shard >= 0; shard-- {
			value, err := plan.Compute(ctx, store, cache, i, shard)
			if err != nil {
				t.Fatalf("%s, shard %d: %v", step.Name, shard, err)
			}
			check(t, storage.Save(ctx, store, jobs.ShardKey(step.Key, shard), value))
		}
	}

	result, err := jobs.LoadResult(ctx, store, plan.Steps)
	check(t, err)
	outcome := Outcome{map[string][]byte{}, result.Page, plan.Steps, t}
	for _, file := range result.Files {
		var content bytes.Buffer
		check(t, file.Download(ctx, store, &content))
		outcome.Files[file.Name] = content.Bytes()
	}
	return outcome
}

// Table parses one of the result's TSV files.
func (o Outcome) Table(name string) []Row {
	o.t.Helper()
	content, found := o.Files[name]
	if !found {
		o.t.Fatalf("the result has no %s", name)
	}
	return parse(o.t, content)
}

// Folder writes the result's files to a new folder, for another job to read.
func (o Outcome) Folder() string {
	o.t.Helper()
	dir := o.t.TempDir()
	for name, content := range o.Files {
		check(o.t, os.WriteFile(filepath.Join(dir, name), content, 0o600))
	}
	return dir
}

// Row is one line of a table, by column name.
type Row map[string]string

// Float returns a cell as a number, and panics if it is none.
func (r Row) Float(column string) float64 {
	value, err := strconv.ParseFloat(r[column], 64)
	if err != nil {
		panic("column " + column + ": " + err.Error())
	}
	return value
}

// ReadTable parses a TSV file with a header, such as a reference result.
func ReadTable(t testing.TB, path string) []Row {
	t.Helper()
	content, err := os.ReadFile(path)
	check(t, err)
	return parse(t, content)
}

// WriteFile puts content in a new file with the given name, and returns its path.
func WriteFile(t testing.TB, name, content string) string {
	t.Helper()
	path := filepath.Join(t.TempDir(), name)
	check(t, os.WriteFile(path, []byte(content), 0o600))
	return path
}

func parse(t testing.TB, content []byte) []Row {
	t.Helper()
	reader := csv.NewReader(bytes.NewReader(content))
	reader.Comma = '\t'
	records, err := reader.ReadAll()
	check(t, err)
	rows := make([]Row, len(records)-1)
	for i, record := range records[1:] {
		rows[i] = Row{}
		for j, cell := range record {
			rows[i][records[0][j]] = cell
		}
	}
	return rows
}

func check(t testing.TB, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}
