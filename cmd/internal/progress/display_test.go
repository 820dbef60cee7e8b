package progress

import (
	"strings"
	"testing"
	"time"

	"mirgrid/scheduler"
)

var running = scheduler.Status{
	Analysis: "infer", Fraction: 0.429, SecondsLeft: 200, Workers: make([]scheduler.WorkerInfo, 3),
	Stages: []scheduler.StageStatus{
		{Name: "pearson", Progress: scheduler.Progress{Shards: 4, Done: 4}},
		{Name: "genie3", Progress: scheduler.Progress{Shards: 90, Done: 30, Running: 6}},
	},
}

func TestLinesComeEveryFewSecondsAndWaitingAtOnce(t *testing.T) {
	var out strings.Builder
	d := New(&out, false)
	d.shown = time.Now().Add(-lineInterval)
	d.Update(running)
	d.shown = time.Now().Add(time.Hour)
	for range 2 {
		d.Update(scheduler.Status{Waiting: "no worker is alive"})
	}
	if want := "infer: 42%, genie3 30/90, about 3m20s left on 3 workers\nWaiting: no worker is alive\n"; out.String() != want {
		t.Errorf("got %q", out.String())
	}
}

func TestBarsFollowTheStagesUnderWay(t *testing.T) {
	b := newBars(new(strings.Builder))
	b.update(running)
	if len(b.byName) != 2 || b.byName["  genie3"].Current() != barSteps/3 {
		t.Errorf("the bars are %v", b.byName)
	}
	b.close()
}
