package scheduler

import (
	"cmp"
	"math"
	"slices"

	"mirgrid/jobs"
)

// pace compares the time that shards took with their stated cost.
type pace struct {
	Took   float64 `json:"took"`
	Stated float64 `json:"stated"`
}

// ratio starts from a prior, with the weight of one usual shard, so that the
// first short shards do not set it.
func (p pace) ratio(prior float64) float64 {
	return (prior*jobs.ShardSeconds + p.Took) / (jobs.ShardSeconds + p.Stated)
}

func (j *job) statedSeconds(step int) float64 {
	const least = 0.001
	return max(least, j.Steps[step].Cost.Seconds/float64(cmp.Or(j.Steps[step].Shards, 1)))
}

func (j *job) pace(work []Work) (p pace) {
	for step, w := range work {
		p.Took, p.Stated = p.Took+w.Seconds, p.Stated+float64(w.Computed)*j.statedSeconds(step)
	}
	return p
}

// shardSeconds estimates the time of one shard of each step. A step goes by its
// own shards once some have run, and until then by its stated cost, scaled by
// the job's pace and, at first, by that of the others.
func (j *job) shardSeconds(work []Work, others pace) []float64 {
	scale := j.pace(work).ratio(others.ratio(1))
	seconds := make([]float64, len(work))
	for step, w := range work {
		if seconds[step] = j.statedSeconds(step) * scale; w.Seconds > 0 {
			seconds[step] = w.Seconds / float64(w.Computed)
		}
	}
	return seconds
}

// fraction is the share of the job's CPU time that is behind it.
func (j *job) fraction(work []Work) float64 {
	var behind, all float64
	for step, each := range j.shardSeconds(work, pace{}) {
		behind, all = behind+each*float64(work[step].Done), all+each*float64(j.Steps[step].Shards)
	}
	return behind / cmp.Or(all, 1)
}

// backlog is what a running job has yet to do. Each keeps its own in Redis, for
// the forecasts of the others.
type backlog struct {
	// Seconds is the CPU time, and Chain the wall time of the longest chain of stages.
	Seconds float64 `json:"seconds"`
	Chain   float64 `json:"chain"`
	// Turns is how often it will queue. A turn runs at most a window of its shards.
	Turns  float64 `json:"turns"`
	Urgent bool    `json:"urgent"`
	Pace   pace    `json:"pace"`
}

func (j *job) backlog(work []Work, now activity) backlog {
	var others pace
	for id, other := range now.running {
		if id != j.ID {
			others.Took, others.Stated = others.Took+other.Pace.Took, others.Stated+other.Pace.Stated
		}
	}
	slots, window := float64(max(1, slotsFor(j.ID, now.workers))), float64(max(1, window(j.ID, now.workers)))
	b := backlog{Urgent: j.queue() == UrgentQueue, Pace: j.pace(work)}
	chain, turns := make([]float64, len(work)), make([]float64, len(work))
	for step, each := range j.shardSeconds(work, others) {
		for _, need := range j.needs[step] {
			chain[step], turns[step] = max(chain[step], chain[need]), max(turns[step], turns[need])
		}
		left := float64(j.Steps[step].Shards - work[step].Done)
		chain[step] += math.Ceil(left/slots) * each
		turns[step] += math.Ceil(left / window)
		b.Seconds, b.Turns = b.Seconds+left*each, b.Turns+left/window
	}
	b.Chain, b.Turns = slices.Max(chain), max(b.Turns, slices.Max(turns))
	return b
}

// secondsLeft is the wall time until a job ends, or 0 if no worker runs it. Jobs
// in one queue take turns, so another delays it by what that one does in as many
// turns. An urgent job goes before all the rest.
func (a activity) secondsLeft(id string, own backlog) float64 {
	slots := slotsFor(id, a.workers)
	if slots == 0 {
		return 0
	}
	seconds := own.Seconds
	for otherID, other := range a.running {
		competes := slices.ContainsFunc(a.workers, func(w WorkerInfo) bool { return w.Runs(id) && w.Runs(otherID) })
		switch {
		case otherID == id || !competes:
		case other.Urgent == own.Urgent:
			seconds += other.Seconds * min(1, own.Turns/max(1, other.Turns))
		case other.Urgent:
			seconds += other.Seconds
		}
	}
	return max(own.Chain, seconds/float64(slots))
}
