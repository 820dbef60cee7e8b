package diffusion

import (
	"math"
	"math/rand/v2"
	"slices"
)

const (
	// batchLinks bounds the live edges of a batch, so that they stay in cache.
	batchLinks = 1 << 19
	// batchRuns is the most runs of a batch.
	batchRuns = 128
	// likely is the hazard above which tossing a coin for each run is quicker than jumping.
	likely = 0.2
	// certain is the hazard of a sure event: it fails once in e⁶⁴ runs.
	certain = 64
)

// Sampler draws live edges for a batch of runs at a time. It does not toss a
// coin for each edge and run, but jumps to the next success: an event of
// probability p takes up a hazard of −ln(1 − p) on a line, and the gaps
// between successes on that line are exponential.
type Sampler struct {
	graph Graph
	// hazard is that of each edge, or under Threshold of each node having a live in-edge.
	hazard []float64
	// Under Threshold, into lists each node's in-edges and upTo their running weights.
	into adjacency
	upTo []float64
	// batch is the number of runs drawn together.
	batch int
}

// NewSampler prepares a graph for simulation. A Sampler is safe for concurrent use.
func NewSampler(g Graph, model Model) *Sampler {
	s := &Sampler{graph: g}
	chances := g.Weight
	if model == Threshold {
		chances = s.groupByTarget()
	}
	live := 1.0
	s.hazard = make([]float64, len(chances))
	for i, p := range chances {
		s.hazard[i] = min(-math.Log1p(-p), certain)
		live += p
	}
	// Halving keeps the size, and so the draws, when a few edges are added at the end.
	for s.batch = batchRuns; s.batch > 1 && float64(s.batch)*live > batchLinks; {
		s.batch /= 2
	}
	return s
}

// groupByTarget returns each node's chance of having a live in-edge: the sum
// of its in-weights, or 1 where that is more.
func (s *Sampler) groupByTarget() []float64 {
	edges := make([]link, len(s.graph.Target))
	for edge, target := range s.graph.Target {
		edges[edge] = link{target, int32(edge)}
	}
	s.into.group(s.graph.Nodes, edges)
	chances := make([]float64, s.graph.Nodes)
	s.upTo = make([]float64, 0, len(edges))
	for node := range chances {
		sum := 0.0
		for _, edge := range s.into.of(int32(node)) {
			sum += s.graph.Weight[edge]
			s.upTo = append(s.upTo, sum)
		}
		chances[node] = min(sum, 1)
	}
	return chances
}

// Batches is the number of batches that make up the given runs.
func (s *Sampler) Batches(runs int) int { return (runs + s.batch - 1) / s.batch }

// sample fills each of runs with its live edges.
func (s *Sampler) sample(runs [][]link, source *rand.PCG) {
	random := rand.New(source)
	for run := range runs {
		runs[run] = runs[run][:0]
	}
	gap := random.ExpFloat64()
	for event, hazard := range s.hazard {
		if hazard > likely && s.upTo == nil {
			toss(runs, link{s.graph.Source[event], s.graph.Target[event]}, s.graph.Weight[event], source)
			continue
		}
		// The conversions forbid fused multiply-adds, which only some processors have.
		if span := float64(hazard * float64(len(runs))); gap >= span {
			gap -= span
			continue
		}
		for run, perHazard := 0, 1/hazard; ; run++ {
			skip := int(gap * perHazard)
			if left := len(runs) - run; skip >= left {
				gap = max(0, gap-float64(hazard*float64(left)))
				break
			}
			run += skip
			edge := event
			if s.upTo != nil {
				edge = s.inEdge(event, random)
			}
			runs[run] = append(runs[run], link{s.graph.Source[edge], s.graph.Target[edge]})
			gap = random.ExpFloat64()
		}
	}
}

// toss adds an edge to each run with probability p, without a branch on the coin.
func toss(runs [][]link, edge link, p float64, source *rand.PCG) {
	below := uint64(p * (1 << 32))
	var coins uint64
	for run, links := range runs {
		if coins >>= 32; run%2 == 0 {
			coins = source.Uint64()
		}
		live := (coins&math.MaxUint32 - below) >> 63
		runs[run] = append(links, edge)[:len(links)+int(live)]
	}
}

// inEdge picks one of a node's in-edges in proportion to its weight.
func (s *Sampler) inEdge(node int, random *rand.Rand) int {
	upTo := s.upTo[s.into.start[node]:s.into.start[node+1]]
	place, _ := slices.BinarySearch(upTo, (1-random.Float64())*upTo[len(upTo)-1])
	return int(s.into.of(int32(node))[place])
}
