package diffusion

import (
	"context"
	"errors"
	"fmt"
	"math"
	"math/rand/v2"
	"reflect"
	"slices"
	"testing"
)

// randomGraph draws edges in order of source, each with a weight from weigh.
// An acyclic one only has edges to higher nodes.
func randomGraph(random *rand.Rand, nodes, edges int, acyclic bool, weigh func() float64) Graph {
	var codes []int
	for range edges {
		a, b := random.IntN(nodes), random.IntN(nodes)
		if acyclic {
			a, b = min(a, b), max(a, b)
		}
		if a != b {
			codes = append(codes, a*nodes+b)
		}
	}
	slices.Sort(codes)
	g := Graph{Nodes: nodes}
	for _, code := range slices.Compact(codes) {
		g.Source, g.Target = append(g.Source, int32(code/nodes)), append(g.Target, int32(code%nodes))
		g.Weight = append(g.Weight, weigh())
	}
	return g
}

func simulate(t testing.TB, g Graph, model Model, trial Trial) Tally {
	t.Helper()
	s := NewSampler(g, model)
	tally, err := s.Simulate(t.Context(), trial, 0, s.Batches(trial.Runs))
	if err != nil {
		t.Fatal(err)
	}
	return tally
}

// others counts, by a plain search, what node and seeds reach besides themselves.
func others(targets [][]int32, node int32, seeds []int32) int {
	queue := slices.Clone(seeds)
	if !slices.Contains(seeds, node) {
		queue = append(queue, node)
	}
	starts, seen := len(queue), make([]bool, len(targets))
	for _, start := range queue {
		seen[start] = true
	}
	for head := 0; head < len(queue); head++ {
		for _, target := range targets[queue[head]] {
			if !seen[target] {
				seen[target], queue = true, append(queue, target)
			}
		}
	}
	return len(queue) - starts
}

func liveTargets(g Graph, live func(edge int) bool) [][]int32 {
	targets := make([][]int32, g.Nodes)
	for edge, source := range g.Source {
		if live(edge) {
			targets[source] = append(targets[source], g.Target[edge])
		}
	}
	return targets
}

// With weights of 1 the live graph is the graph, so every count is exact. The
// large acyclic graphs exhaust the searches and reach the bit sets.
func TestCountsMatchAPlainSearch(t *testing.T) {
	for seed := range 400 {
		random := rand.New(rand.NewPCG(uint64(seed), 0))
		nodes := 2 + random.IntN(80)
		if seed%50 < 2 {
			nodes = 1300
		}
		g := randomGraph(random, nodes, int(float64(nodes)*(0.3+6*math.Pow(random.Float64(), 3))), seed%2 == 0, func() float64 { return 1 })
		var seeds []int32
		for _, node := range random.Perm(nodes)[:seed%3] {
			seeds = append(seeds, int32(node))
		}
		tally, targets := simulate(t, g, Cascade, Trial{Runs: 3, Seeds: seeds}), liveTargets(g, func(int) bool { return true })
		for node := range nodes {
			if mean, se := tally.Coverage(node); mean != float64(others(targets, int32(node), seeds)) || se != 0 {
				t.Fatalf("seed %d, node %d: %v ± %v, want %d", seed, node, mean, se, others(targets, int32(node), seeds))
			}
		}
	}
}

func TestBitSetsMatchTheSearches(t *testing.T) {
	for _, edges := range []int{1500, 2200, 4000} {
		g := randomGraph(rand.New(rand.NewPCG(1, 0)), 1500, edges, false, func() float64 { return 1 })
		var links []link
		for edge, source := range g.Source {
			links = append(links, link{source, g.Target[edge]})
		}
		var s simulation
		s.live.group(g.Nodes, links)
		s.components.build(&s.live)
		s.reach.countAll(t.Context(), &s.components)
		searched := slices.Clone(s.reach.count)
		if s.reach.countBySets(t.Context(), &s.components); !slices.Equal(s.reach.count, searched) {
			t.Errorf("%d edges: the counts differ", edges)
		}
	}
}

// chance is the probability that exactly the edges in the bit mask are live.
func chance(g Graph, model Model, mask int) float64 {
	p := 1.0
	if model == Cascade {
		for edge, w := range g.Weight {
			p *= []float64{1 - w, w}[mask>>edge&1]
		}
		return p
	}
	for node := range int32(g.Nodes) {
		var sum float64
		var live []float64
		for edge, w := range g.Weight {
			if g.Target[edge] == node {
				if sum += w; mask>>edge&1 == 1 {
					live = append(live, w)
				}
			}
		}
		switch len(live) {
		case 0:
			p *= max(0, 1-sum)
		case 1:
			p *= live[0] / max(1, sum)
		default:
			return 0
		}
	}
	return p
}

func TestCoverageAndItsErrorMatchExactEnumeration(t *testing.T) {
	const nodes, runs = 6, 40_000
	for seed := range 24 {
		random := rand.New(rand.NewPCG(uint64(seed), 0))
		g := randomGraph(random, nodes, 14, false, func() float64 { return []float64{0, 0.03, 0.2, 0.5, 0.8, 1}[random.IntN(6)] })
		model, seeds := []Model{Cascade, Threshold}[seed%2], []int32{4, 1}[:seed%3]
		var first, second [nodes]float64
		for mask := range 1 << len(g.Weight) {
			p, targets := chance(g, model, mask), liveTargets(g, func(edge int) bool { return mask>>edge&1 == 1 })
			for node := range nodes {
				count := float64(others(targets, int32(node), seeds))
				first[node] += p * count
				second[node] += p * count * count
			}
		}
		tally := simulate(t, g, model, Trial{Runs: runs, Seed: uint64(seed), Seeds: seeds})
		for node, want := range first {
			wantSE := math.Sqrt(max(0, second[node]-want*want) / runs)
			if mean, se := tally.Coverage(node); math.Abs(mean-want) > 4.5*wantSE+1e-9 || math.Abs(se-wantSE) > 0.15*wantSE+1e-8 {
				t.Errorf("%s, seed %d, node %d: %v ± %v, want %v ± %v", model, seed, node, mean, se, want, wantSE)
			}
		}
	}
}

func TestBatchesMergeToTheSameTally(t *testing.T) {
	g := randomGraph(rand.New(rand.NewPCG(1, 0)), 50, 300, false, func() float64 { return 0.2 })
	trial, s := Trial{Runs: 1234, Seed: 7, Seeds: []int32{3}}, NewSampler(g, Cascade)
	merged := NewTally(g.Nodes)
	for batch := range s.Batches(trial.Runs) {
		part, err := s.Simulate(t.Context(), trial, batch, batch+1)
		if err != nil {
			t.Fatal(err)
		}
		merged.Merge(part)
	}
	if whole := simulate(t, g, Cascade, trial); whole.Runs != trial.Runs || !reflect.DeepEqual(merged, whole) {
		t.Errorf("the tallies differ, with %d and %d runs", merged.Runs, whole.Runs)
	}
}

func TestCancelStopsTheRuns(t *testing.T) {
	ctx, cancel := context.WithCancel(t.Context())
	cancel()
	if _, err := NewSampler(Graph{Nodes: 1}, Cascade).Simulate(ctx, Trial{Runs: 1}, 0, 1); !errors.Is(err, context.Canceled) {
		t.Errorf("got %v", err)
	}
}

func BenchmarkRun(b *testing.B) {
	for _, c := range []struct {
		nodes, edges int
		weight       float64
		acyclic      bool
		model        Model
	}{
		{1733, 163_000, 0.0001, false, Cascade}, {1733, 163_000, 0.01, false, Cascade}, {1733, 163_000, 0.02, false, Cascade},
		{1733, 163_000, 0.5, false, Cascade}, {1733, 163_000, 0.5, true, Cascade}, {1733, 163_000, 0.01, false, Threshold},
		{20_000, 2_000_000, 0.01, false, Cascade}, {20_000, 2_000_000, 0.5, false, Cascade}, {20_000, 2_000_000, 0.05, true, Cascade},
	} {
		b.Run(fmt.Sprint(c), func(b *testing.B) {
			g := randomGraph(rand.New(rand.NewPCG(1, 0)), c.nodes, c.edges, c.acyclic, func() float64 { return c.weight })
			b.ResetTimer()
			simulate(b, g, c.model, Trial{Runs: b.N})
		})
	}
}
