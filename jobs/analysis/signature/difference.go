package signature

import (
	"context"
	"math"
	"math/bits"
	"slices"

	"mirgrid/jobs"
	"mirgrid/jobs/internal/seq"
	"mirgrid/jobs/internal/stat"
	"mirgrid/jobs/internal/stat/measure"
	"mirgrid/storage"
)

// verdict is a pair that every network has, or that may be particular to one.
type verdict struct {
	_    struct{} `cbor:",toarray"`
	Pair int      // its place in cohorts
	// Owner is the network that may have it alone, or everyone.
	Owner int
	// P is the largest p-value of the owner's difference from another network.
	P   float64
	Rho storage.Array[float32] // in each network
}

const everyone = -1

func (j *cohortJob) plan() jobs.Output[jobs.Result] {
	listed, networks := int64(j.Listed), int64(len(j.Names))
	seconds := float64(j.Listed) * (3e-7*float64(networks) + 1e-6)
	shards, data := jobs.ShardsFor(j.Listed, seconds), 16*listed+8*int64(j.Values)
	stage := jobs.Stage{Name: "compare", Shards: shards, Needs: jobs.Needs(j.Data), Cost: jobs.Cost{Seconds: seconds, Memory: 32<<20 + 3*data, Stored: 20 * listed}}
	verdicts := jobs.Define(stage, func(ctx context.Context, r *jobs.Reader, shard int) (found []verdict, err error) {
		c, err := j.Data.Read(ctx, r)
		if err != nil {
			return nil, err
		}
		ranks, err := jobs.Shared(ctx, r, func() ([]*measure.Ranks, int64, error) { return c.ranks(), 8 * int64(j.Values), nil })
		span := jobs.Split(j.Listed, shards, shard)
		for pair := span.Start; pair < span.End && err == nil; pair++ {
			found = append(found, c.judge(ranks, pair)...)
		}
		return found, err
	})
	stage = jobs.Stage{
		Name: "report", Shards: 1, Needs: jobs.Needs(j.Data, verdicts),
		Cost: jobs.Cost{Seconds: 2e-6 * float64(listed), Memory: 64<<20 + 2*data + 300*listed, Stored: 30 * listed, Output: 30 * listed},
	}
	return jobs.Define(stage, func(ctx context.Context, r *jobs.Reader, _ int) (jobs.Result, error) {
		c, err := j.Data.Read(ctx, r)
		if err != nil {
			return jobs.Result{}, err
		}
		found, err := jobs.Concat(ctx, r, verdicts)
		return j.result(c, found), err
	})
}

func (c cohorts) ranks() (all []*measure.Ranks) {
	for k, stored := range c.Ranks {
		rows := make([][]float64, len(stored))
		for i, row := range stored {
			rows[i] = row
		}
		all = append(all, measure.NewRanks(rows, c.Tests[k]))
	}
	return all
}

// judge calls a pair shared if it is an edge of one sign everywhere. Otherwise
// it may be particular to each network that has it, if in every other its ρ is weaker or of the other sign.
func (c cohorts) judge(ranks []*measure.Ranks, pair int) (found []verdict) {
	a, b := int(c.Source[pair]), int(c.Target[pair])
	rho, samples := make([]float64, len(ranks)), make([]float64, len(ranks))
	for k, r := range ranks {
		rho[k], samples[k] = r.Rho(a, b), r.Samples(a, b)
	}
	if bits.OnesCount64(c.In[pair]) == len(ranks) && slices.Min(rho)*slices.Max(rho) > 0 {
		return []verdict{{Pair: pair, Owner: everyone, Rho: seq.Convert[float32](rho)}}
	}
	for owner := range ranks {
		if c.In[pair]>>owner&1 == 0 {
			continue
		}
		p := 0.0
		for other := range ranks {
			switch {
			case other == owner:
			case rho[other]*rho[owner] >= rho[owner]*rho[owner]:
				p = 1
			default:
				p = max(p, difference(rho[owner], samples[owner], rho[other], samples[other]))
			}
		}
		if p <= stat.Significant {
			found = append(found, verdict{Pair: pair, Owner: owner, P: p, Rho: seq.Convert[float32](rho)})
		}
	}
	return found
}

// difference returns the two-sided p-value of two Spearman correlations being equal.
// Fisher's z of one in n samples has the variance (1 + ρ²/2)/(n − 3) (Bonett and Wright 2000).
func difference(rhoA, samplesA, rhoB, samplesB float64) float64 {
	if min(samplesA, samplesB) <= 3 {
		return 1
	}
	z := func(rho float64) float64 { return math.Atanh(max(-0.999999, min(rho, 0.999999))) }
	variance := (1+rhoA*rhoA/2)/(samplesA-3) + (1+rhoB*rhoB/2)/(samplesB-3)
	return stat.TwoSidedZ((z(rhoA) - z(rhoB)) / math.Sqrt(variance))
}
