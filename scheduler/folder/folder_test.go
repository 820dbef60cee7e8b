package folder

import (
	"errors"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"mirgrid/jobs"
	"mirgrid/jobs/mistake"
	"mirgrid/jobs/record"
	"mirgrid/scheduler"
	"mirgrid/storage"
)

func check(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

// write stores a result of these files, and downloads it into dir.
func write(t *testing.T, dir string, log record.Log, files ...jobs.File) error {
	store, err := storage.Open(t.TempDir())
	check(t, err)
	m := &scheduler.Manifest{Steps: []jobs.Step{{Key: "stages/last/", Shards: 1}}}
	m.Run.Inputs = log
	check(t, storage.Save(t.Context(), store, jobs.ShardKey("stages/last/", 0), jobs.Result{Files: files}))
	_, err = Write(t.Context(), dir, store, m, scheduler.Outcome{})
	return err
}

func file(name, content string) jobs.File {
	return jobs.File{Name: name, Parts: []jobs.Part{{Bytes: []byte(content)}}}
}

func contents(t *testing.T, dir string) map[string]string {
	entries, err := os.ReadDir(dir)
	check(t, err)
	all := map[string]string{}
	for _, entry := range entries {
		content, _ := os.ReadFile(filepath.Join(dir, entry.Name()))
		all[entry.Name()] = string(content)
	}
	return all
}

func TestRerunReplacesOnlyItsOwnFiles(t *testing.T) {
	dir := filepath.Join(t.TempDir(), "new", "out")
	check(t, Check(dir, nil))
	check(t, write(t, dir, record.Log{Names: []record.NameMatch{{Name: "miR-21"}}}, file("edges.tsv", "old"), file("clr.npy", "old")))
	if !strings.Contains(contents(t, dir)[namesName], "miR-21") {
		t.Error("names.tsv lacks the name")
	}
	check(t, os.WriteFile(filepath.Join(dir, "notes.txt"), []byte("mine"), 0o600))
	check(t, Check(dir, nil))
	check(t, write(t, dir, record.Log{}, file("edges.tsv", "new")))
	got := contents(t, dir)
	if names := slices.Sorted(maps.Keys(got)); !slices.Equal(names, []string{"edges.tsv", "notes.txt", "report.html", "run.json"}) || got["edges.tsv"] != "new" {
		t.Errorf("the folder holds %v, and edges.tsv %q", names, got["edges.tsv"])
	}
}

func TestUsersFilesAreKept(t *testing.T) {
	for _, test := range []struct {
		name           string
		earlier, early bool // there was a run before; Check can tell
	}{
		{"edges.tsv", false, false}, {"report.html", false, true}, {"run.json", false, true},
		{"edges.tsv", true, true}, {"clr.npy", true, true}, {"run.json", true, true},
	} {
		dir := t.TempDir()
		if test.earlier {
			check(t, write(t, dir, record.Log{}, file("edges.tsv", "old"), file("clr.npy", "old")))
		}
		check(t, os.WriteFile(filepath.Join(dir, test.name), []byte(contents(t, dir)[test.name]+" "), 0o600))
		before := contents(t, dir)
		if err := Check(dir, nil); mistake.Is(err) != test.early {
			t.Errorf("%+v: Check gave %v", test, err)
		}
		err := write(t, dir, record.Log{}, file("edges.tsv", "new"))
		if !mistake.Is(err) || !strings.Contains(err.Error(), test.name) || !maps.Equal(before, contents(t, dir)) {
			t.Errorf("%+v: Write gave %v, or changed the folder", test, err)
		}
	}
}

func TestResultDoesNotReplaceItsInput(t *testing.T) {
	dir := t.TempDir()
	check(t, write(t, dir, record.Log{}, file("edges.tsv", "old")))
	if err := Check(dir, []record.File{{Path: dir + "/./edges.tsv"}}); !mistake.Is(err) {
		t.Errorf("got %v", err)
	}
}

func TestFailedDownloadChangesNothing(t *testing.T) {
	dir := t.TempDir()
	check(t, write(t, dir, record.Log{}, file("edges.tsv", "old")))
	before := contents(t, dir)
	err := write(t, dir, record.Log{}, file("edges.tsv", "new"), jobs.File{Name: "clr.npy", Parts: []jobs.Part{{Keys: []string{"gone"}, Rows: 1}}})
	if _, lost := errors.AsType[*jobs.LostError](err); !lost {
		t.Errorf("got %v", err)
	}
	if err := write(t, dir, record.Log{}, file("../outside", "new")); err == nil {
		t.Error("wrote outside the folder")
	}
	if !maps.Equal(before, contents(t, dir)) {
		t.Error("the folder changed")
	}
}

// A kill may leave the staging folder, and run.json without its files.
func TestKilledDownloadDoesNotBlockTheRerun(t *testing.T) {
	dir := t.TempDir()
	check(t, write(t, dir, record.Log{}, file("edges.tsv", "old")))
	check(t, os.Mkdir(filepath.Join(dir, stagingName), 0o700))
	check(t, os.Rename(filepath.Join(dir, "edges.tsv"), filepath.Join(dir, stagingName, "edges.tsv")))
	check(t, Check(dir, nil))
	check(t, write(t, dir, record.Log{}, file("edges.tsv", "new")))
	if got := contents(t, dir); len(got) != 3 || got["edges.tsv"] != "new" {
		t.Errorf("the folder holds %v", slices.Sorted(maps.Keys(got)))
	}
}

func TestFileIsNoFolder(t *testing.T) {
	path := filepath.Join(t.TempDir(), "file")
	check(t, os.WriteFile(path, nil, 0o600))
	for _, dir := range []string{path, filepath.Join(path, "below")} {
		if err := Check(dir, nil); !mistake.Is(err) {
			t.Errorf("%s: %v", dir, err)
		}
	}
}
