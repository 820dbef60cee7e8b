package forest

import (
	"fmt"
	"math"
	"slices"
	"testing"
)

func above(g *grower, sample, origin int32) float64 {
	return float64(g.responses[sample].level - g.responses[origin].level)
}

// sumOfSquares is computed from its definition.
func sumOfSquares(g *grower, samples []int32) (squares float64) {
	var weight, mean float64
	for _, s := range samples {
		weight += float64(g.responses[s].weight)
		mean += float64(g.responses[s].weight) * above(g, s, samples[0])
	}
	for _, s := range samples {
		deviation := above(g, s, samples[0]) - mean/weight
		squares += float64(g.responses[s].weight) * deviation * deviation
	}
	return squares
}

// bestGain tries every threshold of a regulator, in float64 on the raw values.
// It is -1 if the regulator is constant in the node.
func bestGain(g *grower, node []int32, values []float64) float64 {
	sorted := slices.Clone(node)
	slices.SortFunc(sorted, func(a, b int32) int { return int(math.Copysign(1, values[a]-values[b])) })
	whole, best := g.total(node), -1.0
	mean := float64(whole.mass-whole.weight*g.responses[node[0]].level) / float64(whole.weight)
	var sum, weight float64
	for i, s := range sorted[:len(sorted)-1] {
		weight += float64(g.responses[s].weight)
		sum += float64(g.responses[s].weight) * (above(g, s, node[0]) - mean)
		if values[s] != values[sorted[i+1]] {
			best = max(best, sum*sum/weight+sum*sum/(float64(whole.weight)-weight))
		}
	}
	return best
}

// planted returns a crew with one target, ready to split.
func planted(r *Regulators, target Target) (*crew, *grower) {
	c := newCrew(r)
	c.start([]Target{target}, 0, 1)
	c.round()
	return c, c.growers[0]
}

// splitAlone splits a node in the way that suits it, and returns its candidates.
func splitAlone(c *crew, g *grower, n node) (parts [2]node, candidates []int32) {
	drawn := g.list(n.drawn)
	if !c.walker.suits(len(drawn)) {
		g.split(&n, &parts)
		for i := range g.hand.size {
			candidates = append(candidates, g.hand.candidate(i).regulator)
		}
		return parts, candidates
	}
	candidates = c.deal()
	if by, cut, found := c.walker.search(candidates, -1, drawn, g.walkLoads(g.loads, &n), int(n.weight)); found {
		g.splitAt(&n, &parts, by, cut)
	}
	return parts, candidates
}

// worstShortfall grows a tree, and returns the largest share of a node's sum of
// squares by which its split fell short of the best that its candidates offered.
func worstShortfall(t *testing.T, c *crew, g *grower, rows [][]float64, n node) float64 {
	drawn := g.list(n.drawn)
	if len(drawn) < 2 || !g.varies(&n) {
		return 0
	}
	parts, candidates := splitAlone(c, g, n)
	found := parts[0].drawn.size > 0
	best := -1.0
	for _, regulator := range candidates {
		best = max(best, bestGain(g, drawn, rows[regulator]))
	}
	if found != (best >= 0) {
		t.Fatalf("found a split: %v; brute force gains %g", found, best)
	}
	if !found {
		return 0
	}
	squares := sumOfSquares(g, drawn)
	gain := squares - sumOfSquares(g, g.list(parts[0].drawn)) - sumOfSquares(g, g.list(parts[1].drawn))
	return max(math.Abs(best-gain)/squares, worstShortfall(t, c, g, rows, parts[0]), worstShortfall(t, c, g, rows, parts[1]))
}

func TestEverySplitIsTheBestOnOffer(t *testing.T) {
	shapes := []struct {
		samples, regulators, trees int
		tolerance                  float64 // keys hold fewer bits of the response as ranks take more
	}{
		{3, 5, 50, 1e-6}, {9, 1, 20, 1e-6}, {50, 300, 5, 1e-6}, {256, 1200, 2, 1e-6},
		{257, 30, 3, 1e-6}, {2000, 20, 1, 1e-5}, {20000, 4, 1, 1e-3},
	}
	for name, kind := range kinds {
		for _, shape := range shapes {
			t.Run(fmt.Sprint(name, shape), func(t *testing.T) {
				rows := correlated(kind, shape.regulators+1, shape.samples, 1)
				c, g := planted(ranked(t, rows[1:]), Target{rows[0], -1, 2})
				worst := 0.0
				for range shape.trees {
					worst = max(worst, worstShortfall(t, c, g, rows[1:], g.drawRoot()))
				}
				if worst > shape.tolerance {
					t.Errorf("a split fell short by %g of its node's sum of squares", worst)
				}
			})
		}
	}
}

// The drawn samples have the lowest and the highest ranks, so all three ways to
// split must part the others in the middle.
func TestUndrawnSamplesPartHalfwayBetweenTheSides(t *testing.T) {
	const samples = 40
	rising, response := make([]float64, samples), make([]float64, samples)
	for s := range rising {
		rising[s], response[s] = float64(s), float64(1+2*(2*s/samples))
	}
	falling := slices.Clone(rising)
	slices.Reverse(falling)
	for _, regulator := range [][]float64{rising, falling} {
		for _, each := range []int{1, 2, smallNode} {
			_, g := planted(ranked(t, [][]float64{regulator}), Target{response, -1, 1})
			for place := range samples {
				g.samples[place] = int32((place + samples - each) % samples)
			}
			slices.Sort(g.samples[:2*each])
			for _, s := range g.samples[:2*each] {
				g.responses[s].weight = 1
			}
			drawn, undrawn := span{0, samples}.cut(2 * each)
			g.grow(&node{drawn, undrawn, g.total(g.samples[:samples])})
			g.settle()
			// Every sample is 1 from the mean, and the levels span 2.
			unit := float64(g.top) / 2
			if got := g.importance[0] / (unit * unit); math.Abs(got-samples) > 1e-9 {
				t.Errorf("with %d drawn on each side, the gain is %g, want %d", each, got, samples)
			}
		}
	}
}
