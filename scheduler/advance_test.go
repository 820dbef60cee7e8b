package scheduler

import (
	"fmt"
	"math"
	"slices"
	"strconv"
	"testing"

	"pgregory.net/rapid"

	"mirgrid/jobs"
)

func drawJob(t *rapid.T) *job {
	m := &Manifest{}
	for i := range rapid.IntRange(1, 6).Draw(t, "steps") {
		step := jobs.Step{Key: fmt.Sprintf("stages/%d/", i), Shards: rapid.IntRange(0, 20).Draw(t, "shards")}
		for _, earlier := range m.Steps {
			if rapid.Bool().Draw(t, "needs") {
				step.Needs = append(step.Needs, earlier.Key)
			}
		}
		m.Steps = append(m.Steps, step)
	}
	return newJob(m)
}

// readyByHand is ready with no bitmap and no window.
func readyByHand(j *job, done map[string]bool, claimed []string) (places []int) {
	for i, step := range j.Steps {
		blocked := false
		for _, need := range step.Needs {
			for shard := range j.Steps[j.steps[need]].Shards {
				blocked = blocked || !done[jobs.ShardKey(need, shard)]
			}
		}
		for shard := range step.Shards {
			if place := j.place(i, shard); !blocked && !done[jobs.ShardKey(step.Key, shard)] && !slices.Contains(claimed, strconv.Itoa(place)) {
				places = append(places, place)
			}
		}
	}
	return places
}

// Shards finish in any order, and the window always holds all that it could.
func TestReadyFillsTheWindow(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		j, window := drawJob(t), rapid.IntRange(1, 12).Draw(t, "window")
		done, keys := j.bitmap(""), map[string]bool{}
		var claimed []string
		for {
			want := readyByHand(j, keys, claimed)
			want = want[:min(len(want), window-len(claimed))]
			next, finished := j.ready(done, claimed, window)
			if !slices.EqualFunc(next, want, func(task Task, place int) bool { return task.Place == place }) || finished != (len(want)+len(claimed) == 0) {
				t.Fatalf("got %v, finished %v; want places %v", next, finished, want)
			}
			if finished {
				return
			}
			for _, place := range want {
				claimed = append(claimed, strconv.Itoa(place))
			}
			i := rapid.IntRange(0, len(claimed)-1).Draw(t, "finishes")
			place, _ := strconv.Atoi(claimed[i])
			step, shard := j.shardAt(place)
			done.set(place)
			keys[jobs.ShardKey(j.Steps[step].Key, shard)], claimed = true, slices.Delete(claimed, i, i+1)
		}
	})
}

func TestForecastLearnsFromFinishedShards(t *testing.T) {
	step := jobs.Step{Shards: 10, Cost: jobs.Cost{Seconds: 20}}
	j := newJob(&Manifest{Steps: []jobs.Step{step, step}})
	// Four shards took 4.5 s each, where 2 s was expected. Six more of them make
	// 27 s, and the second step's 20 s are scaled by (2 + 18) / (2 + 8).
	work := []Work{{Done: 4, Computed: 4, Seconds: 18}, {}}
	behind, ahead := 85*j.fraction(work), j.backlog(work, activity{}).Seconds
	if math.Abs(behind-18)+math.Abs(ahead-67) > 1e-9 {
		t.Errorf("got %g behind and %g ahead, want 18 and 67", behind, ahead)
	}
}
