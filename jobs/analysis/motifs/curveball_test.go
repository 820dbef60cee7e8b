package motifs

import (
	"fmt"
	"math/rand/v2"
	"slices"
	"testing"

	"gonum.org/v1/gonum/stat/distuv"

	"mirgrid/storage"
)

func TestRandomGraphsKeepEveryDegree(t *testing.T) {
	random := rand.New(rand.NewPCG(9, 3))
	for trial := range 60 {
		g := randomTies(random, 0.1+0.8*random.Float64(), 10+random.IntN(70), 10+random.IntN(70))
		before := g.asGraph()
		// A repeated edge would be one bit, and lower two degrees.
		shuffled := randomised(t.Context(), g, random).asGraph()
		if !slices.Equal(g.asGraph().Bits, before.Bits) || slices.Equal(shuffled.Bits, before.Bits) {
			t.Fatalf("trial %d: the copy, and only the copy, should change", trial)
		}
		if !slices.Equal(shuffled.degrees(), before.degrees()) {
			t.Fatalf("trial %d: degrees %v, want %v", trial, shuffled.degrees(), before.degrees())
		}
	}
}

func TestRandomGraphsAreUniform(t *testing.T) {
	for _, test := range []struct {
		ties
		graphs int
	}{
		// There are 90 matrices of 4 × 4 whose rows and columns all sum to 2.
		{ties{[]storage.Array[int32]{{0, 1}, {0, 1}, {2, 3}, {2, 3}}, 4}, 90},
		// Rows and columns that sum to 2, 1, 1: the first row holds the first
		// column in 2·2 matrices, and lacks it in one.
		{ties{[]storage.Array[int32]{{0, 1}, {0}, {2}}, 3}, 5},
	} {
		random := rand.New(rand.NewPCG(9, 4))
		const expected = 200.0
		seen, chiSquared := map[string]float64{}, 0.0
		for range int(expected) * test.graphs {
			seen[fmt.Sprint(randomised(t.Context(), test.ties, random).asGraph().Bits)]++
		}
		for _, times := range seen {
			chiSquared += (times - expected) * (times - expected) / expected
		}
		if p := (distuv.ChiSquared{K: float64(test.graphs - 1)}).Survival(chiSquared); len(seen) != test.graphs || p < 0.001 {
			t.Errorf("%v: %d of %d graphs seen, p = %g", test.Rows, len(seen), test.graphs, p)
		}
	}
}
