package scheduler

import (
	"math"
	"testing"

	"mirgrid/jobs"
)

func TestTimeLeftCountsTheQueue(t *testing.T) {
	workers := []WorkerInfo{{Threads: 2}}
	backlogOf := func(shards int) backlog { // of 2 seconds each
		j := newJob(&Manifest{Steps: []jobs.Step{{Shards: shards, Cost: jobs.Cost{Seconds: 2 * float64(shards)}}}})
		return j.backlog(make([]Work, 1), activity{workers: workers})
	}
	for name, test := range map[string]struct {
		own    int
		others []int
		want   float64
	}{
		"alone":               {40, nil, 40},
		"among equals":        {40, []int{40, 40, 40}, 160},
		"beside a huge job":   {40, []int{40000}, 80},
		"beside a short job":  {40, []int{8}, 48},
		"urgent, so first":    {4, []int{40, 40}, 4},
		"behind urgent work":  {40, []int{4}, 44},
		"narrower than cores": {1, nil, 2},
	} {
		now := activity{workers, map[string]runningJob{}}
		for i, shards := range test.others {
			now.running[string(rune('a'+i))] = runningJob{backlog: backlogOf(shards)}
		}
		if got := now.secondsLeft("own", backlogOf(test.own)); math.Abs(got-test.want) > 1e-9 {
			t.Errorf("%s: %g seconds, want %g", name, got, test.want)
		}
	}
}

func TestAJobThatHasNotBegunGoesByTheOthersPace(t *testing.T) {
	j := newJob(&Manifest{Steps: []jobs.Step{{Shards: 10, Cost: jobs.Cost{Seconds: 20}}}})
	// Another job's shards took 38 s for a stated 8: the scale is (2 + 38) / (2 + 8).
	now := activity{running: map[string]runningJob{"other": {backlog: backlog{Pace: pace{Took: 38, Stated: 8}}}}}
	if got := j.backlog(make([]Work, 1), now).Seconds; got != 80 {
		t.Errorf("%g seconds, want 80", got)
	}
}
