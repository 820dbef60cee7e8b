package forest

import (
	"crypto/sha256"
	"fmt"
	"math"
	"slices"
	"testing"

	"mirgrid/jobs/internal/seq"
	"mirgrid/jobs/internal/simd"
	"mirgrid/storage"
)

// wholeNumbers returns related features that no processor can round differently.
// Each is 0 below a floor, and has ties where it is divided.
func wholeNumbers(features, samples, floor, divisor int) [][]float64 {
	rng, rows := stream(3), simd.Rows[float64](features, samples)
	for s := range samples {
		factor := rng.IntN(500)
		for i, row := range rows {
			row[s] = float64(max(0, rng.IntN(1000)+factor*(i%2)-floor) / divisor)
		}
	}
	return rows
}

// The digests change with the methods. They are here so that a run under
// emulation shows whether another processor gives the same bits.
func TestEveryProcessorGivesTheSameBits(t *testing.T) {
	simd.EachKernels(func() {
		forests, boosts := sha256.New(), sha256.New()
		for _, shape := range [][2]int{{3, 5}, {9, 300}, {90, 64}, {1200, 216}, {300, 1500}} {
			for _, kind := range [][2]int{{0, 1}, {0, 300}, {950, 1}} {
				rows := wholeNumbers(shape[0], shape[1], kind[0], kind[1])
				gains, err := ranked(t, rows).Gains(t.Context(), firstTargets(rows, min(shape[0], Batch, 4500/shape[1])), 1+300/shape[1], 4)
				if err != nil {
					t.Fatal(err)
				}
				forests.Write(storage.Array[float64](gains).Bytes())
				if shape[0] < 100 {
					boosts.Write(storage.Array[float64](slices.Concat(weighHubs(boosted(t, rows, rows[:3], seq.Places(3)), samePlace)...)).Bytes())
				}
			}
		}
		if got := fmt.Sprintf("%.6x %.6x", forests.Sum(nil), boosts.Sum(nil)); got != "6a40351e94cb 7c125b83f758" {
			t.Errorf("%s: the digests of genie3 and boost are %s", simd.Kernels(), got)
		}
	})
}

// A root that is too rough could hide the best split, and one of 0 would only be slow.
func TestEveryProcessorSievesWithinItsRoughness(t *testing.T) {
	if !hasVectors() {
		t.Skip("no vector kernels")
	}
	for _, shape := range []struct {
		kind    string
		samples int
	}{{"continuous", 5}, {"continuous", walkSamples}, {"tied", 216}, {"mostly 0", 216}, {"outliers", 1000}} {
		rows := correlated(kinds[shape.kind], 2, shape.samples, 1)
		c := newCrew(ranked(t, rows))
		c.start(slices.Repeat(firstTargets(rows, 2), Batch/2), 0, 1)
		candidates, scores := c.deal(), make([]float64, Batch)
		for lane, g := range c.growers {
			g.random = random(lane)
			if n := g.drawRoot(); g.varies(&n) {
				loads := g.walkLoads(g.loads, &n)
				c.sieve.enter(lane, g.list(n.drawn), loads, int(n.weight))
				c.walker.search(candidates, 0, g.list(n.drawn), loads, int(n.weight))
				scores[lane] = c.walker.top
			}
		}
		c.sieve.score(candidates)
		for lane, bits := range c.sieve.roots[0] {
			if root, want := float64(math.Float32frombits(bits)), math.Sqrt(scores[lane]); math.Abs(root-want) > root*(1-roughness)/2 {
				t.Errorf("%v: the root is %g, want %g", shape, root, want)
			}
		}
	}
}
