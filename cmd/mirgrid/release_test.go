package main

import (
	"archive/tar"
	"bytes"
	"encoding/json"
	"fmt"
	"io"
	"maps"
	"math"
	"os"
	"path/filepath"
	"reflect"
	"slices"
	"strings"
	"testing"

	"github.com/klauspost/compress/zstd"
	"gonum.org/v1/gonum/stat"

	"mirgrid/jobs"
	"mirgrid/jobs/testkit"
	"mirgrid/scheduler"
	"mirgrid/storage"
)

// release is a copy of what the release 03fceac stored, in the current folder. That
// build ran the demo's commands on a small simulated study, and left
//
//	cache/     its store, cleaned of every job's intermediate stages but those of motifs
//	jobs.json  the output of `jobs --json`
//	NAME/      each job's run.json, and the files that later jobs read or tests compare
//	applied/   what `predict --from predict` gave for inputs/mirna.tsv
//
// The archive stands for users' files, so it is never made again. A later release adds its own.
type release struct{ *testing.T }

func openRelease(t *testing.T) release {
	r, dir := release{t}, t.TempDir()
	unpacked, err := zstd.NewReader(bytes.NewReader(r.read("testdata/03fceac.tar.zst")))
	r.check(err)
	defer unpacked.Close()
	t.Chdir(dir)
	archive := tar.NewReader(unpacked)
	for header, err := archive.Next(); err != io.EOF; header, err = archive.Next() {
		r.check(err)
		content, err := io.ReadAll(archive)
		r.check(err)
		r.check(os.MkdirAll(filepath.Dir(header.Name), 0o700))
		r.check(os.WriteFile(header.Name, content, 0o600))
	}
	t.Setenv("XDG_CACHE_HOME", filepath.Join(dir, "cache"))
	t.Setenv("MIRGRID_REDIS", "")
	t.Setenv("MIRGRID_STORE", "")
	return r
}

func (r release) check(err error) {
	r.Helper()
	if err != nil {
		r.Fatal(err)
	}
}

func (r release) read(path string) []byte {
	r.Helper()
	content, err := os.ReadFile(path)
	r.check(err)
	return content
}

func (r release) run(args ...string) []byte {
	r.Helper()
	var printed, log bytes.Buffer
	root := rootCommand()
	root.SetArgs(args)
	root.SetOut(&printed)
	root.SetErr(&log)
	if err := root.ExecuteContext(r.Context()); err != nil {
		r.Fatalf("%v: %v\n%s", args, err, &log)
	}
	return printed.Bytes()
}

// byKey parses a JSON list of objects, and indexes it by one of their fields.
func (r release) byKey(list []byte, key string) map[string]any {
	var objects []map[string]any
	r.check(json.Unmarshal(list, &objects))
	indexed := map[string]any{}
	for _, object := range objects {
		indexed[fmt.Sprint(object[key])] = object
	}
	return indexed
}

// runRecord parses a run.json, less what depends on the look of report.html.
func (r release) runRecord(dir string) (record map[string]any) {
	r.check(json.Unmarshal(r.read(filepath.Join(dir, "run.json")), &record))
	list, err := json.Marshal(record["files"])
	r.check(err)
	files := r.byKey(list, "path")
	delete(files, "report.html")
	delete(record, "checksum")
	record["files"] = files
	return record
}

// wantKept checks that got holds all that is stored. It may hold more, and may leave out what is empty.
func (r release) wantKept(place string, got, stored any) {
	r.Helper()
	have, want := reflect.ValueOf(got), reflect.ValueOf(stored)
	_, isBytes := stored.([]byte)
	switch {
	case stored == nil, got == nil && (want.IsZero() || want.Kind() == reflect.Slice && want.Len() == 0):
	case want.Kind() == reflect.Map && (got == nil || have.Type() == want.Type()):
		for key, value := range want.Seq2() {
			var kept any
			if got != nil && have.MapIndex(key).IsValid() {
				kept = have.MapIndex(key).Interface()
			}
			r.wantKept(fmt.Sprint(place, ".", key), kept, value.Interface())
		}
	case want.Kind() == reflect.Slice && !isBytes && have.Kind() == reflect.Slice && have.Len() == want.Len():
		for i := range want.Len() {
			r.wantKept(fmt.Sprint(place, ".", i), have.Index(i).Interface(), want.Index(i).Interface())
		}
	case fmt.Sprint(got) != fmt.Sprint(stored): // as text, so that NaN equals itself
		r.Fatalf("%s is %.200s, but %.200s was stored", place, fmt.Sprint(got), fmt.Sprint(stored))
	}
}

// wantBlockKept reads a block into its type, and checks that writing it again loses nothing.
func (r release) wantBlockKept(store storage.Store, key string, typed any) {
	var stored, got any
	encoded, err := storage.GetBlock(r.Context(), store, key)
	r.check(err)
	r.check(storage.Decode(encoded, &stored))
	r.check(storage.Decode(encoded, typed))
	encoded, err = storage.Encode(typed)
	r.check(err)
	r.check(storage.Decode(encoded, &got))
	r.wantKept(key, got, stored)
}

func TestEveryStoredKeyOfTheReleaseIsRead(t *testing.T) {
	r := openRelease(t)
	store, err := storage.Open("cache/mirgrid")
	r.check(err)
	for id := range r.byKey(r.read("jobs.json"), "id") {
		var m scheduler.Manifest
		r.wantBlockKept(store, "jobs/"+id+"/manifest", &m)
		r.wantBlockKept(store, "jobs/"+id+"/outcome", new(scheduler.Outcome))
		r.wantBlockKept(store, jobs.ShardKey(m.Steps[len(m.Steps)-1].Key, 0), new(jobs.Result))
	}
}

func TestTheReleasesJobsAreListedFetchedAndCleaned(t *testing.T) {
	r := openRelease(t)
	listed := r.byKey(r.read("jobs.json"), "id")
	r.wantKept("jobs", r.byKey(r.run("jobs", "--json"), "id"), listed)

	shards := func() int {
		paths, _ := filepath.Glob("cache/mirgrid/stages/*/*")
		return len(paths)
	}
	before := shards()
	if r.run("clean"); shards() >= before {
		t.Error("clean removed no intermediate stage")
	}
	records, _ := filepath.Glob("*/run.json")
	if len(records) != 13 || len(listed) != 13 {
		t.Fatalf("%d folders and %d jobs, want 13 of each", len(records), len(listed))
	}
	for _, path := range records {
		// To replace the release's own folder, fetch must understand its run.json too.
		dir := filepath.Dir(path)
		stored := r.runRecord(dir)
		r.run("fetch", fmt.Sprint(stored["job"]), "-o", dir)
		r.wantKept(path, r.runRecord(dir), stored)
		if !bytes.Contains(r.read(filepath.Join(dir, "report.html")), []byte("03fceac")) {
			t.Errorf("the report of %s does not name the version that computed it", dir)
		}
	}
	if r.run("clean", "--all"); shards() > 0 {
		t.Errorf("clean --all left %d shards", shards())
	}
}

// rows indexes a table by some of its columns.
func (r release) rows(path string, columns ...string) map[string]testkit.Row {
	indexed := map[string]testkit.Row{}
	for _, row := range testkit.ReadTable(r, path) {
		var key []string
		for _, column := range columns {
			key = append(key, row[column])
		}
		indexed[strings.Join(key, " ")] = row
	}
	return indexed
}

// sameRows returns a new table and the release's, which must have the same keys.
func (r release) sameRows(newDir, storedDir, table string, columns ...string) (got, stored map[string]testkit.Row) {
	r.Helper()
	got, stored = r.rows(filepath.Join(newDir, table), columns...), r.rows(filepath.Join(storedDir, table), columns...)
	if have, want := slices.Sorted(maps.Keys(got)), slices.Sorted(maps.Keys(stored)); len(want) == 0 || !slices.Equal(have, want) {
		r.Fatalf("%s has the rows %q, want %q", table, have, want)
	}
	return got, stored
}

func TestTheReleasesModelPredicts(t *testing.T) {
	r := openRelease(t)
	r.run("predict", "--from", "predict", "--mirna", "inputs/mirna.tsv", "-o", "new")
	got, stored := r.sameRows("new", "applied", "predicted.tsv", "gene")
	for gene, row := range stored {
		var have, want []float64
		for sample := range row {
			if sample != "gene" {
				have, want = append(have, got[gene].Float(sample)), append(want, row.Float(sample))
			}
		}
		// The new cohort's preparation is today's, so the values need not be equal.
		if correlation := stat.Correlation(have, want, nil); math.IsNaN(correlation) || correlation < 0.9 {
			t.Errorf("%s correlates with the release's prediction by %.2f", gene, correlation)
		}
	}
}

func TestTheReleasesNetworkOfAMatrixIsRead(t *testing.T) {
	r := openRelease(t)
	r.run("influence", "infer", "--min-score", "0.97", "--weights", "0.1", "--runs", "10", "-o", "new")
	r.sameRows("new", "influence", "weights.tsv", "source", "target")

	r.run("evaluate", "infer", "--truth", "inputs/truth.tsv", "-o", "new")
	got := r.rows("new/metrics.tsv", "method")
	for method, row := range r.rows("evaluate/metrics.tsv", "method") {
		if got[method] == nil || math.Abs(got[method].Float("auroc")-row.Float("auroc")) > 0.02 {
			t.Errorf("%s scores %v, and scored %v", method, got[method], row)
		}
	}
}

func TestTheReleasesNetworkOfAStudyTableIsRead(t *testing.T) {
	r := openRelease(t)
	r.run("signature", "studies", "--disease", "disease 1", "disease 2", "disease 3", "--min-score", "0.9", "-o", "new")
	r.sameRows("new", "signature", "networks.tsv", "disease", "source", "target")

	// Optimised weights need the fold changes in records.tsv.
	r.run("influence", "studies", "--disease", "disease 1", "--min-score", "0.9", "--weights", "optimised", "--runs", "10", "-o", "new")
	if !slices.ContainsFunc(testkit.ReadTable(t, "new/weights.tsv"), func(row testkit.Row) bool { return row.Float("weight") > 0 }) {
		t.Error("no edge has a weight")
	}

	// Each method's scores are in methods.npz, and must tell the best edges from the rest.
	truth := "source\ttarget\n"
	for _, edge := range testkit.ReadTable(t, "studies/edges.tsv")[:20] {
		truth += edge["source"] + "\t" + edge["target"] + "\n"
	}
	r.run("evaluate", "studies", "--truth", testkit.WriteFile(t, "truth.tsv", truth), "-o", "new")
	got := r.rows("new/metrics.tsv", "method")
	for method := range r.rows("evaluate/metrics.tsv", "method") {
		if got[method] == nil || got[method].Float("auroc") < 0.7 {
			t.Errorf("%s scores %v", method, got[method])
		}
	}
}
