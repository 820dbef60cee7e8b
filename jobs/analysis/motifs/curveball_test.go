package motifs

import (
	"fmt"
	"math/rand/v2"
	"slices"
	"testing"

	"gonum.org/v1/gonum/stat/distuv"
)

func TestRandomGraphsKeepEveryDegreeAndBothSides(t *testing.T) {
	random := rand.New(rand.NewPCG(9, 3))
	for trial := range 60 {
		sides := []int{10 + random.IntN(70), 10 + random.IntN(70)}[:1+trial%2]
		g := randomGraph(random, 0.1+0.8*random.Float64(), sides...).hubsFirst()
		before := slices.Clone(g.Bits)
		shuffled := randomised(t.Context(), g, random)
		if !slices.Equal(g.Bits, before) || slices.Equal(shuffled.Bits, before) {
			t.Fatalf("trial %d: the copy, and only the copy, should change", trial)
		}
		if !slices.Equal(shuffled.degrees(), g.degrees()) {
			t.Fatalf("trial %d: degrees %v, want %v", trial, shuffled.degrees(), g.degrees())
		}
		for a := range g.Nodes {
			for b := range shuffled.neighbours(a).members {
				within := len(sides) == 2 && slices.Contains(g.Sides[0], a) == slices.Contains(g.Sides[0], b)
				if a == b || within || !shuffled.neighbours(b).has(a) {
					t.Fatalf("trial %d: edge %d–%d is a loop, one-way or within a side", trial, a, b)
				}
			}
		}
	}
}

func TestRandomGraphsAreUniform(t *testing.T) {
	for _, test := range []struct {
		sides  []int
		edges  [][2]int
		graphs int
	}{
		// Six nodes of degree 2 make 5!/2 hexagons, or C(6,3)/2 pairs of triangles.
		{[]int{6}, [][2]int{{0, 1}, {1, 2}, {2, 0}, {3, 4}, {4, 5}, {5, 3}}, 70},
		// Rows and columns that sum to 2, 1, 1: the first row holds the first
		// column in 2·2 matrices, and lacks it in one.
		{[]int{3, 3}, [][2]int{{0, 3}, {0, 4}, {1, 3}, {2, 5}}, 5},
	} {
		g, random := newGraph(test.sides...), rand.New(rand.NewPCG(9, 4))
		for _, edge := range test.edges {
			g.link(edge[0], edge[1])
		}
		const expected = 200.0
		seen, chiSquared := map[string]float64{}, 0.0
		for range int(expected) * test.graphs {
			seen[fmt.Sprint(randomised(t.Context(), g, random).Bits)]++
		}
		for _, times := range seen {
			chiSquared += (times - expected) * (times - expected) / expected
		}
		if p := (distuv.ChiSquared{K: float64(test.graphs - 1)}).Survival(chiSquared); len(seen) != test.graphs || p < 0.001 {
			t.Errorf("sides %v: %d of %d graphs seen, p = %g", test.sides, len(seen), test.graphs, p)
		}
	}
}
