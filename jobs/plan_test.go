package jobs_test

import (
	"bytes"
	"context"
	"encoding/json"
	"errors"
	"strings"
	"testing"

	"mirgrid/jobs"
	"mirgrid/jobs/testkit"
	"mirgrid/storage"
)

// letters stores each letter twice, and lays the shards side by side.
type letters struct {
	Text   jobs.Input[string]
	Forget bool
	Method string
}

var analysis = jobs.Analysis{Name: "letters", Version: 1, New: func() jobs.Job { return new(letters) }}

func (l *letters) Plan() jobs.Output[jobs.Result] {
	stage := jobs.Stage{Name: "double", Shards: 3, Needs: jobs.Needs(l.Text, jobs.Input[int]("")), Method: l.Method}
	if l.Forget {
		stage.Needs = nil
	}
	doubled := jobs.Define(stage, func(ctx context.Context, r *jobs.Reader, shard int) ([]byte, error) {
		text, err := l.Text.Read(ctx, r)
		if err != nil {
			return nil, err
		}
		return bytes.Repeat([]byte{text[shard]}, 2), nil
	})
	return jobs.Define(jobs.Stage{Name: "report", Shards: 1, Needs: jobs.Needs(doubled)}, func(context.Context, *jobs.Reader, int) (jobs.Result, error) {
		tiles := jobs.Part{Keys: []string{doubled.Key(0), doubled.Key(1), doubled.Key(2)}, Rows: 2}
		return jobs.Result{Files: []jobs.File{jobs.Joined("joined", []byte(">"), doubled), {Name: "tiled", Parts: []jobs.Part{tiles}}}}, nil
	})
}

func TestFilesAreJoinedFromShards(t *testing.T) {
	var draft jobs.Draft
	files := testkit.Run(t, analysis, &draft, &letters{Text: jobs.Attach(&draft, "abc")}).Files
	if string(files["joined"]) != ">aabbcc" || string(files["tiled"]) != "abcabc" {
		t.Errorf("got %q", files)
	}
}

func plan(t *testing.T, a jobs.Analysis, job letters) *jobs.Plan {
	t.Helper()
	params, _ := json.Marshal(job)
	p, err := a.Plan(params)
	if err != nil {
		t.Fatal(err)
	}
	return p
}

func TestKeysFollowInputsAndVersion(t *testing.T) {
	var draft jobs.Draft
	key := func(a jobs.Analysis, text string) string {
		return plan(t, a, letters{Text: jobs.Attach(&draft, text)}).Steps[1].Key
	}
	next, first := analysis, key(analysis, "abc")
	next.Version++
	if key(analysis, "abc") != first || key(analysis, "abd") == first || key(next, "abc") == first {
		t.Error("a key must change with the input and the version, and with nothing else")
	}
}

func TestAnalysesShareAStageThatNamesItsMethod(t *testing.T) {
	other := jobs.Analysis{Name: "other", Version: 7, New: analysis.New}
	for method, shared := range map[string]bool{"": false, "double 1": true} {
		a, b := plan(t, analysis, letters{Method: method}).Steps, plan(t, other, letters{Method: method}).Steps
		if (a[0].Key == b[0].Key) != shared || a[1].Key == b[1].Key {
			t.Errorf("with the method %q, the stages are %v and %v", method, a, b)
		}
	}
}

func TestReadingFailsClearly(t *testing.T) {
	store, err := storage.Open(t.TempDir())
	if err != nil {
		t.Fatal(err)
	}
	job := letters{Text: jobs.Attach(new(jobs.Draft), "never uploaded")}
	_, err = plan(t, analysis, job).Compute(t.Context(), store, jobs.NewCache(0), 0, 0)
	if lost, ok := errors.AsType[*jobs.LostError](err); !ok || lost.Key != string(job.Text) {
		t.Errorf("a missing input gives %v", err)
	}
	job.Forget = true
	_, err = plan(t, analysis, job).Compute(t.Context(), store, jobs.NewCache(0), 0, 0)
	if err == nil || !strings.Contains(err.Error(), "not among its needs") {
		t.Errorf("an undeclared input gives %v", err)
	}
}

// indexed builds a value far larger than the cache, and then reads its input.
type indexed struct {
	Text   jobs.Input[string]
	builds *int
}

func (x *indexed) Plan() jobs.Output[jobs.Result] {
	uses := jobs.Define(jobs.Stage{Name: "use", Shards: 3, Needs: jobs.Needs(x.Text)}, func(ctx context.Context, r *jobs.Reader, _ int) (string, error) {
		if _, err := jobs.Shared(ctx, r, func() (int, int64, error) { *x.builds++; return 0, 1 << 40, nil }); err != nil {
			return "", err
		}
		return x.Text.Read(ctx, r)
	})
	return jobs.Define(jobs.Stage{Name: "report", Shards: 1, Needs: jobs.Needs(uses)},
		func(context.Context, *jobs.Reader, int) (jobs.Result, error) { return jobs.Result{}, nil })
}

func TestShardsBuildALargeSharedValueOnce(t *testing.T) {
	var draft jobs.Draft
	builds := 0
	counting := jobs.Analysis{Name: "indexed", New: func() jobs.Job { return &indexed{builds: &builds} }}
	if testkit.Run(t, counting, &draft, &indexed{Text: jobs.Attach(&draft, "abc")}); builds != 1 {
		t.Errorf("three shards built it %d times", builds)
	}
}
