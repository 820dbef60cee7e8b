package literature

import (
	"context"
	"math"
	"slices"
	"sort"

	"mirgrid/jobs"
	"mirgrid/jobs/internal/seq"
	"mirgrid/jobs/internal/stat"
	"mirgrid/jobs/mistake"
)

// The numbers of random sets.
const (
	DefaultRandom = 2000
	leastRandom   = 100
	mostRandom    = 1_000_000
	// pilotSets give each term's usual share. The test draws others, so that its statistic is fixed beforehand.
	pilotSets = 500
)

// CheckRandom refuses a --random that is out of range.
func CheckRandom(random int) error {
	if random < leastRandom || random > mostRandom {
		return mistake.Errorf("--random %d: give from %d to %d random sets", random, leastRandom, mostRandom)
	}
	return nil
}

// Chance compares a set of miRNAs with random sets of miRNAs that are as much
// studied. Famous miRNAs are tied to famous diseases and genes, so a test that
// takes the partners as independent draws fires on any set (Bleazard et al. 2015).
// The zero value is a test that is not made.
type Chance struct {
	// Name is that of its stages.
	Name   string            `json:"name"`
	Pool   jobs.Input[*Pool] `json:"pool"`
	Random int               `json:"random"`
	Seed   uint64            `json:"seed"`
	Terms  int               `json:"terms"`
	// Steps is the work for one set, in about a nanosecond each, and Size the entries of the pool.
	Steps int64 `json:"steps"`
	Size  int64 `json:"size"`
}

// NewChance attaches the pool to the job, if its set can be tested.
func NewChance(d *jobs.Draft, name string, pool *Pool, random int) Chance {
	if !pool.Testable() {
		return Chance{}
	}
	c := Chance{Name: name, Pool: jobs.Attach(d, pool), Random: random, Seed: d.Seed, Terms: pool.Terms, Steps: 2000 + 20*int64(pool.Terms)}
	for _, list := range slices.Concat(pool.MiRNAs, pool.TermsOf) {
		c.Size += int64(len(list))
	}
	counts, _ := pool.count(pool.Asked)
	for _, count := range counts {
		c.Steps += 2 * int64(count)
	}
	for _, mirna := range pool.Asked {
		c.Steps += 3 * int64(len(pool.MiRNAs[mirna]))
	}
	return c
}

// baseline is what random sets usually give each term.
type baseline struct {
	// Share is the term's part of all that a set counts.
	Share []float64
}

// deviate is the root of the binomial deviance of count in total, at a share.
func deviate(count, total, share float64) float64 {
	term := func(observed, expected float64) float64 {
		if observed <= 0 {
			return 0
		}
		return observed * math.Log(observed/expected)
	}
	deviance := 2 * (term(count, total*share) + term(total-count, total*(1-share)))
	return math.Sqrt(max(0, deviance))
}

// excess is how far a term's count lies above its share, or 0.
func (b baseline) excess(term int, count int32, total int) float64 {
	if float64(count) <= float64(total)*b.Share[term] {
		return 0
	}
	return deviate(float64(count), float64(total), b.Share[term])
}

func (b baseline) excesses(counts []int32, total int) []float64 {
	all := make([]float64, len(counts))
	for term, count := range counts {
		all[term] = b.excess(term, count, total)
	}
	return all
}

func (c Chance) pilot(ctx context.Context, pool *Pool) baseline {
	b, all := baseline{make([]float64, c.Terms)}, 0
	for i := 0; i < pilotSets && ctx.Err() == nil; i++ {
		counts, total := pool.count(pool.draw(stat.Stream(c.Seed, c.Name, "pilot", i)))
		for term, count := range counts {
			b.Share[term] += float64(count)
		}
		all += total
	}
	for term := range b.Share {
		b.Share[term] = (b.Share[term] + 0.5) / float64(all+1) // neither 0 nor 1
	}
	return b
}

// tally is what some random sets gave.
type tally struct {
	// Reached[k] counts their terms whose excess reaches just k of the asked set's excesses.
	Reached []int64
	// Leaders holds each set's term with the greatest count, and Excesses that term's excess.
	Leaders  []int
	Excesses []float64
}

func (c Chance) tally(ctx context.Context, pool *Pool, b baseline, sets jobs.Span) tally {
	asked := slices.Sorted(slices.Values(b.excesses(pool.count(pool.Asked))))
	t := tally{Reached: make([]int64, c.Terms+1)}
	for i := sets.Start; i < sets.End && ctx.Err() == nil; i++ {
		counts, total := pool.count(pool.draw(stat.Stream(c.Seed, c.Name, i)))
		for term, count := range counts {
			if excess := b.excess(term, count, total); excess > 0 {
				t.Reached[reached(asked, excess)]++
			}
		}
		leader := slices.Index(counts, slices.Max(counts))
		t.Leaders, t.Excesses = append(t.Leaders, leader), append(t.Excesses, b.excess(leader, counts[leader], total))
	}
	return t
}

// reached counts the ascending values that are at most excess.
func reached(ascending []float64, excess float64) int {
	return sort.Search(len(ascending), func(i int) bool { return ascending[i] > excess })
}

// ChanceStages are the stages of a Chance.
type ChanceStages struct {
	Chance
	pilot   jobs.Output[baseline]
	tallies jobs.Output[tally]
}

// Define returns the stages, of which there are none for a test that is not made.
func (c Chance) Define() ChanceStages {
	s := ChanceStages{Chance: c}
	if c.Pool == "" {
		return s
	}
	cost := func(sets int) jobs.Cost {
		return jobs.Cost{Seconds: 1e-9 * float64(c.Steps) * float64(sets), Memory: 32<<20 + 8*c.Size, Stored: 20 * int64(c.Terms+sets)}
	}
	s.pilot = jobs.Define(jobs.Stage{Name: c.Name + "_baseline", Shards: 1, Needs: jobs.Needs(c.Pool), Params: c, Cost: cost(pilotSets)},
		func(ctx context.Context, r *jobs.Reader, _ int) (baseline, error) {
			pool, err := c.Pool.Read(ctx, r)
			if err != nil {
				return baseline{}, err
			}
			return c.pilot(ctx, pool), nil
		})
	shards := jobs.ShardsFor(c.Random, cost(c.Random).Seconds)
	s.tallies = jobs.Define(jobs.Stage{Name: c.Name + "_random", Shards: shards, Needs: jobs.Needs(c.Pool, s.pilot), Params: c, Cost: cost(c.Random)},
		func(ctx context.Context, r *jobs.Reader, shard int) (tally, error) {
			pool, b, err := s.readBaseline(ctx, r)
			if err != nil {
				return tally{}, err
			}
			return c.tally(ctx, pool, b, jobs.Split(c.Random, shards, shard)), nil
		})
	return s
}

// Needs lists what Read reads.
func (s ChanceStages) Needs() []jobs.Source { return jobs.Needs(s.Pool, s.pilot, s.tallies) }

func (s ChanceStages) readBaseline(ctx context.Context, r *jobs.Reader) (*Pool, baseline, error) {
	pool, err := s.Pool.Read(ctx, r)
	if err != nil {
		return nil, baseline{}, err
	}
	b, err := s.pilot.Read(ctx, r, 0)
	return pool, b, err
}

// Read returns the outcome, or nil for a test that is not made.
func (s ChanceStages) Read(ctx context.Context, r *jobs.Reader) (*Enrichment, error) {
	if s.Pool == "" {
		return nil, nil
	}
	pool, b, err := s.readBaseline(ctx, r)
	if err != nil {
		return nil, err
	}
	tallies, err := s.tallies.ReadAll(ctx, r)
	if err != nil {
		return nil, err
	}
	e := &Enrichment{MiRNAs: len(pool.Asked), Random: s.Random, Share: b.Share}
	e.Counts, e.Total = pool.count(pool.Asked)
	e.excess = b.excesses(e.Counts, e.Total)
	atLeast := make([]int64, s.Terms+2)
	for _, t := range tallies {
		e.leaders, e.leaderExcesses = append(e.leaders, t.Leaders...), append(e.leaderExcesses, t.Excesses...)
		for k, n := range t.Reached {
			atLeast[k] += n
		}
	}
	for k := s.Terms; k >= 0; k-- {
		atLeast[k] += atLeast[k+1]
	}
	// The terms' excesses are on one scale, so all of them serve as the null of each.
	ascending := slices.Sorted(slices.Values(e.excess))
	e.P = slices.Repeat([]float64{1}, s.Terms)
	for _, term := range seq.Where(s.Terms, func(term int) bool { return e.excess[term] > 0 }) {
		e.P[term] = float64(atLeast[reached(ascending, e.excess[term])]+1) / (float64(s.Random)*float64(s.Terms) + 1)
	}
	e.Q = stat.BenjaminiHochberg(e.P)
	return e, nil
}
