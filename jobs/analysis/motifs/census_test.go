package motifs

import (
	"math/rand/v2"
	"slices"
	"testing"

	"mirgrid/storage"
)

func (g *graph) link(a, b int) {
	g.neighbours(a).add(b)
	g.neighbours(b).add(a)
}

// randomGraph links each pair with the given chance.
func randomGraph(random *rand.Rand, density float64, nodes int) *graph {
	g := newGraph(nodes)
	for a := range nodes {
		for b := range a {
			if random.Float64() < density {
				g.link(a, b)
			}
		}
	}
	return g
}

func randomTies(random *rand.Rand, density float64, rows, columns int) ties {
	g := ties{make([]storage.Array[int32], rows), columns}
	for row := range rows {
		for _, column := range random.Perm(columns) {
			if random.Float64() < density {
				g.Rows[row] = append(g.Rows[row], int32(column))
			}
		}
	}
	return g
}

// asGraph numbers the columns first.
func (g ties) asGraph() *graph {
	whole := newGraph(g.Columns + len(g.Rows))
	for i, row := range g.Rows {
		for _, column := range row {
			whole.link(g.Columns+i, int(column))
		}
	}
	return whole
}

// shapeByDegrees tells a connected subgraph by its sorted degrees; a triple's start with −1.
var shapeByDegrees = map[[4]int]int{
	{-1, 1, 1, 2}: path3, {-1, 2, 2, 2}: triangle,
	{1, 1, 1, 3}: star, {1, 1, 2, 2}: path4, {1, 2, 2, 3}: tailedTriangle,
	{2, 2, 2, 2}: square, {2, 2, 3, 3}: diamond, {3, 3, 3, 3}: clique,
}

// censusByTrial looks at every three and every four nodes.
func censusByTrial(g *graph) (c counts, at []counts) {
	at = make([]counts, g.Nodes)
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
				at[node][shape]++
			}
		}
		for ; next < g.Nodes && len(nodes) < 4; next++ {
			visit(append(nodes, next), next+1)
		}
	}
	visit(make([]int, 0, 4), 0)
	return c, at
}

func TestCensusAgreesWithBruteForce(t *testing.T) {
	random := rand.New(rand.NewPCG(9, 1))
	graphs := []*graph{randomGraph(random, 0.5, 70)} // it crosses a word of bits
	for range 150 {
		graphs = append(graphs, randomGraph(random, random.Float64(), 1+random.IntN(12)))
	}
	for i, g := range graphs {
		if want, at := censusByTrial(g); census(t.Context(), g) != want || int64(g.trianglesAt(0)) != at[0][triangle] {
			t.Fatalf("graph %d: %v, want %v", i, census(t.Context(), g), want)
		}
	}
}

func TestEachDiseasesMotifsAgreeWithBruteForce(t *testing.T) {
	random := rand.New(rand.NewPCG(9, 5))
	for i := range 150 {
		g := randomTies(random, random.Float64(), 1+random.IntN(7), 1+random.IntN(7))
		want, at := censusByTrial(g.asGraph())
		if got := g.shapesAt(); !slices.Equal(got, at[:g.Columns]) || g.census(got) != want {
			t.Fatalf("graph %d: %v and %v, want %v and %v", i, got, g.census(got), at[:g.Columns], want)
		}
	}
}

func TestProjectionJoinsNodesThatShareANeighbour(t *testing.T) {
	random := rand.New(rand.NewPCG(9, 2))
	for range 20 {
		g := randomTies(random, 0.04, 40, 1+random.IntN(80))
		whole, want, number := g.asGraph(), newGraph(g.Columns), g.hubsFirst()
		for a := range g.Columns {
			for b := range a {
				if whole.neighbours(a).shared(whole.neighbours(b)) > 0 {
					want.link(number[a], number[b])
				}
			}
		}
		if got := g.projection(number); !slices.Equal(got.Bits, want.Bits) {
			t.Fatalf("%d nodes: degrees %v, want %v", got.Nodes, got.degrees(), want.degrees())
		}
	}
}
