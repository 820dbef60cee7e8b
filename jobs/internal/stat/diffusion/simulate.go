package diffusion

import (
	"context"
	"math/rand/v2"
)

// Trial says what to simulate.
type Trial struct {
	// Runs is the number of runs in all batches together.
	Runs int
	// Seed and a batch's number fix its live edges.
	Seed uint64
	// Seeds are active from the start of every run.
	Seeds []int32
}

// Simulate runs the batches from first up to end. For each node, it tallies
// the others that the node and the trial's seeds activate together.
func (s *Sampler) Simulate(ctx context.Context, trial Trial, first, end int) (Tally, error) {
	nodes := s.graph.Nodes
	sim := simulation{tally: NewTally(nodes), seeds: trial.Seeds, local: make([]int32, nodes)}
	runs := make([][]link, s.batch)
	for batch := first; batch < end; batch++ {
		runs = runs[:min(s.batch, trial.Runs-batch*s.batch)]
		s.sample(runs, rand.NewPCG(trial.Seed, mix(uint64(batch))))
		for _, links := range runs {
			sim.run(ctx, links)
			if err := ctx.Err(); err != nil {
				return Tally{}, err
			}
		}
	}
	tally := sim.tally
	for _, seed := range trial.Seeds {
		tally.Sum[seed], tally.Squares[seed] = 0, 0
	}
	for node := range nodes {
		tally.Sum[node] += sim.baseSum
		tally.Squares[node] += sim.baseSquares
	}
	return tally, nil
}

// Seconds estimates the CPU time of one run from the work in a few. It reads
// no clock, so it is the same everywhere.
func (s *Sampler) Seconds() float64 {
	const perEvent, perLink, perComponent, perStep = 1e-9, 16e-9, 80e-9, 5e-9
	sim := simulation{tally: NewTally(s.graph.Nodes), local: make([]int32, s.graph.Nodes)}
	runs := make([][]link, min(s.batch, 4))
	s.sample(runs, rand.NewPCG(1, 1))
	seconds := 0.0
	for _, links := range runs {
		sim.run(context.Background(), links)
		seconds += perLink*float64(len(links)) + perComponent*float64(len(sim.components.size))
	}
	seconds += perStep * float64(sim.reach.steps)
	return seconds/float64(len(runs)) + perEvent*float64(len(s.hazard))/float64(s.batch)
}

// mix is SplitMix64's finaliser. It sets the streams of neighbouring batches far apart.
func mix(x uint64) uint64 {
	x = (x ^ x>>30) * 0xbf58476d1ce4e5b9
	x = (x ^ x>>27) * 0x94d049bb133111eb
	return x ^ x>>31
}

// simulation holds the memory that runs share. A run works only on the nodes
// that its live edges touch, so a quiet run is quick in a graph of any size.
type simulation struct {
	seeds []int32
	// The base is what the seeds activate alone, and tally each node's difference from it.
	baseSum, baseSquares uint64
	tally                Tally

	touched []int32 // this run's nodes, by their number in this run
	local   []int32 // 1 + each node's number in this run, or 0
	active  []bool  // by number in this run
	queue   []int32

	live       adjacency
	components condensation
	reach      reachCounter
}

func (s *simulation) run(ctx context.Context, links []link) {
	s.tally.Runs++
	if len(links) == 0 {
		return
	}
	s.renumber(links)
	base := int32(0)
	if len(s.seeds) > 0 {
		links = s.spreadFromSeeds(links)
		base = int32(len(s.queue) - len(s.seeds))
		s.baseSum += uint64(base)
		s.baseSquares += uint64(base) * uint64(base)
		for _, node := range s.queue {
			s.record(s.touched[node], base, -1) // as one more seed, it no longer counts as activated
		}
		for i, l := range links {
			links[i] = link{s.touched[l.source], s.touched[l.target]}
		}
		s.forget()
		if len(links) == 0 {
			return
		}
		s.renumber(links)
	}
	s.components.build(&s.live)
	s.reach.countAll(ctx, &s.components)
	for i, node := range s.touched {
		s.record(node, base, s.reach.count[s.components.component[i]]-1)
	}
	s.forget()
}

// record notes that a node's count is base + gain. Negative terms wrap around,
// and come right once the base is added.
func (s *simulation) record(node, base, gain int32) {
	s.tally.Sum[node] += uint64(gain)
	s.tally.Squares[node] += uint64(int64(gain) * int64(2*base+gain))
}

// renumber makes links the live graph, with the seeds as its first nodes.
func (s *simulation) renumber(links []link) {
	local := s.local
	touched, n := sized(s.touched, len(local)+1), int32(0)
	number := func(node int32) int32 {
		// Whether a node is new cannot be predicted, so this is written to need no branch.
		touched[n] = node
		id := local[node]
		isNew := int32(uint32(id-1) >> 31)
		n += isNew
		id += n & -isNew
		local[node] = id
		return id - 1
	}
	for _, seed := range s.seeds {
		number(seed)
	}
	for i, l := range links {
		links[i] = link{number(l.source), number(l.target)}
	}
	s.touched = touched[:n]
	s.live.group(int(n), links)
}

func (s *simulation) forget() {
	for _, node := range s.touched {
		s.local[node] = 0
	}
}

// spreadFromSeeds lists in queue what the seeds reach, and returns the links among the rest.
func (s *simulation) spreadFromSeeds(links []link) []link {
	active, queue := zeroed(s.active, len(s.touched)), s.queue[:0]
	for seed := range int32(len(s.seeds)) {
		active[seed], queue = true, append(queue, seed)
	}
	for head := 0; head < len(queue); head++ {
		for _, target := range s.live.of(queue[head]) {
			if !active[target] {
				active[target], queue = true, append(queue, target)
			}
		}
	}
	s.active, s.queue = active, queue
	rest := links[:0]
	for _, l := range links {
		if !active[l.target] { // an active source has an active target
			rest = append(rest, l)
		}
	}
	return rest
}
