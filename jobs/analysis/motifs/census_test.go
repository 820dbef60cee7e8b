package motifs

import (
	"math/rand/v2"
	"slices"
	"testing"
)

// randomGraph links each pair that its sides allow with the given chance.
func randomGraph(random *rand.Rand, density float64, sides ...int) *graph {
	g := newGraph(sides...)
	for _, a := range g.Sides[0] {
		for _, b := range g.Sides[len(sides)-1] {
			if a < b && random.Float64() < density {
				g.link(a, b)
			}
		}
	}
	return g
}

// shapeByDegrees tells a connected subgraph by its sorted degrees; a triple's start with −1.
var shapeByDegrees = map[[4]int]int{
	{-1, 1, 1, 2}: path3, {-1, 2, 2, 2}: triangle,
	{1, 1, 1, 3}: star, {1, 1, 2, 2}: path4, {1, 2, 2, 3}: tailedTriangle,
	{2, 2, 2, 2}: square, {2, 2, 3, 3}: diamond, {3, 3, 3, 3}: clique,
}

// censusByTrial looks at every three and every four nodes.
func censusByTrial(g *graph) (c counts, squares []int64) {
	squares = make([]int64, g.Nodes)
	var visit func(nodes []int, next int)
	visit = func(nodes []int, next int) {
		degrees := [4]int{-1, -1, -1, -1}
		for i, a := range nodes {
			degrees[i] = 0
			for _, b := range nodes {
				if g.neighbours(a).has(b) {
					degrees[i]++
				}
			}
		}
		slices.Sort(degrees[:])
		if shape, connected := shapeByDegrees[degrees]; connected {
			c[shape]++
			for _, node := range nodes {
				if shape == square {
					squares[node]++
				}
			}
		}
		for ; next < g.Nodes && len(nodes) < 4; next++ {
			visit(append(nodes, next), next+1)
		}
	}
	visit(make([]int, 0, 4), 0)
	return c, squares
}

func TestCensusAgreesWithBruteForce(t *testing.T) {
	random := rand.New(rand.NewPCG(9, 1))
	// The first two cross a word of bits.
	graphs := []*graph{randomGraph(random, 0.5, 70), randomGraph(random, 0.3, 64, 5)}
	for range 150 {
		graphs = append(graphs,
			randomGraph(random, random.Float64(), 1+random.IntN(12)),
			randomGraph(random, random.Float64(), 1+random.IntN(7), 1+random.IntN(7)))
	}
	for i, g := range graphs {
		want, squares := censusByTrial(g)
		if got, sorted := census(t.Context(), g), census(t.Context(), g.hubsFirst()); got != want || sorted != want {
			t.Fatalf("graph %d: %v, and renumbered %v; want %v", i, got, sorted, want)
		}
		if len(g.Sides) == 2 && !slices.Equal(squaresAt(g), squares[:len(g.Sides[0])]) {
			t.Fatalf("graph %d: squares %v, want %v", i, squaresAt(g), squares)
		}
	}
}

func TestProjectionJoinsNodesThatShareANeighbour(t *testing.T) {
	random := rand.New(rand.NewPCG(9, 2))
	for range 20 {
		g := randomGraph(random, 0.04, 1+random.IntN(80), 40)
		want := newGraph(len(g.Sides[0]))
		for _, a := range g.Sides[0] {
			for _, b := range g.Sides[0][:a] {
				if g.neighbours(a).shared(g.neighbours(b)) > 0 {
					want.link(a, b)
				}
			}
		}
		if got := g.projection(); !slices.Equal(got.Bits, want.Bits) {
			t.Fatalf("%d nodes: degrees %v, want %v", got.Nodes, got.degrees(), want.degrees())
		}
	}
}
