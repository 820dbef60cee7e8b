package forest

import (
	"fmt"
	"math"
	"slices"
	"testing"

	"mirgrid/jobs/internal/stat"
)

// sumOfSquares is computed from its definition.
func sumOfSquares(g *grower, samples []int32) (squares float64) {
	var weight, mean float64
	for _, s := range samples {
		weight += float64(g.weights[s])
		mean += float64(g.weights[s]) * g.response[s]
	}
	for _, s := range samples {
		deviation := g.response[s] - mean/weight
		squares += float64(g.weights[s]) * deviation * deviation
	}
	return squares
}

// bestGain tries every threshold of a regulator, in float64 on the raw values.
// It is -1 if the regulator is constant in the node.
func bestGain(g *grower, node []int32, values []float64) float64 {
	sorted := slices.Clone(node)
	slices.SortFunc(sorted, func(a, b int32) int { return int(math.Copysign(1, values[a]-values[b])) })
	whole, best := g.summarise(node), -1.0
	var side mass
	for i, s := range sorted[:len(sorted)-1] {
		side = side.plus(g.mass(s, whole))
		if values[s] != values[sorted[i+1]] {
			best = max(best, side.sum*side.sum/side.weight+side.sum*side.sum/(whole.weight-side.weight))
		}
	}
	return best
}

// lastCandidates returns the regulators that bestSplit drew for the node.
func lastCandidates(g *grower, node []int32) (regulators []int32) {
	if g.walks(node) {
		return g.pool[:g.deck.candidates]
	}
	for i := range g.deck.candidates {
		regulators = append(regulators, g.deck.candidate(i).regulator)
	}
	return regulators
}

// worstShortfall grows a tree, and returns the largest share of a node's sum of
// squares by which its split fell short of the best that its candidates offered.
func worstShortfall(t *testing.T, g *grower, rows [][]float64, node []int32) float64 {
	if len(node) < 2 || g.response[node[len(node)-1]]-g.response[node[0]] <= negligible {
		return 0
	}
	by, cut, found := g.bestSplit(node)
	best := -1.0
	for _, c := range lastCandidates(g, node) {
		best = max(best, bestGain(g, node, rows[c]))
	}
	if found != (best >= 0) {
		t.Fatalf("found a split: %v; brute force gains %g", found, best)
	}
	if !found {
		return 0
	}
	left, _ := new(division).divide(node, g.spare, g.response, by, cut)
	squares := sumOfSquares(g, node)
	gain := squares - sumOfSquares(g, node[:left]) - sumOfSquares(g, node[left:])
	return max(math.Abs(best-gain)/squares, worstShortfall(t, g, rows, node[:left]), worstShortfall(t, g, rows, node[left:]))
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
				r := ranked(t, rows)
				g := newGrower(r, r.others(0), stat.Rescaled(rows[0]), 2)
				worst := 0.0
				for range shape.trees {
					root, _ := g.drawRoot()
					worst = max(worst, worstShortfall(t, g, rows, root))
				}
				if worst > shape.tolerance {
					t.Errorf("a split fell short by %g of its node's sum of squares", worst)
				}
			})
		}
	}
}

func TestUndrawnSamplesPartHalfwayBetweenTheSides(t *testing.T) {
	by := column{first: []uint16{0, 1, 2, 3, 4, 5, 6, 7}, stride: 1}
	response := []float64{1, 1, 1, 1, 3, 3, 3, 3}
	node, undrawn, spare := []int32{7, 0, 6, 1}, []int32{5, 4, 3, 2}, make([]int32, 4)
	var parts division
	_, middle := parts.divide(node, spare, response, by, 1)
	parts.divide(undrawn, spare, response, by, middle)
	if got := slices.Concat(node, undrawn); !slices.Equal(got, []int32{0, 1, 7, 6, 3, 2, 5, 4}) {
		t.Errorf("samples are in the order %v", got)
	}
	if parts.gain() != 8 { // eight samples, each 1 from the mean
		t.Errorf("gain %g, want 8", parts.gain())
	}
}
