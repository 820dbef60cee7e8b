package forest

import (
	"math"

	"gonum.org/v1/gonum/floats"

	"mirgrid/jobs/internal/stat"
)

const (
	// An importance of clearImportance stands, whatever its source's background.
	clearImportance = 0.1
	// faint puts the importances below their source's background after the others.
	faint = 0x1p-30
)

// Reach sums Boost's importances over the targets, for each source.
type Reach struct {
	// Strong is Σ importance^1.5, in which one clear edge outweighs many faint
	// ones, and Broad is Σ importance^0.5, in which it does not.
	Strong, Broad []float64
	Targets       int
}

// NewReach returns the sums over no target.
func NewReach(sources int) Reach {
	return Reach{Strong: make([]float64, sources), Broad: make([]float64, sources)}
}

// Add counts the importances for one target.
func (r *Reach) Add(importances []float64) {
	for i, importance := range importances {
		root := math.Sqrt(importance)
		r.Strong[i] += float64(importance * root)
		r.Broad[i] += root
	}
	r.Targets++
}

// Hubs turns importances into scores, by what the whole network shows of each source.
type Hubs struct {
	// weights are 1 + (strong reach / its mean)². A pair's data seldom show which
	// of the two regulates the other, but a gene that explains many others is the
	// likelier source, and the less likely target. Without hubs the weights are alike.
	weights []float64
	// backgrounds are each source's typical importance, as a square root. A source
	// that follows the state of the tissue explains a little of every gene, and its
	// weight would otherwise make an edge of each.
	backgrounds []float64
	heaviest    float64
}

// NewHubs weighs the sources, from reaches that cover all the targets between them.
func NewHubs(parts ...Reach) (h Hubs) {
	r := NewReach(len(parts[0].Strong))
	for _, part := range parts {
		floats.Add(r.Strong, part.Strong)
		floats.Add(r.Broad, part.Broad)
		r.Targets += part.Targets
	}
	sum := max(stat.Sum(r.Strong), math.SmallestNonzeroFloat64)
	for i, reach := range r.Strong {
		relative := reach / sum * float64(len(r.Strong))
		h.weights = append(h.weights, 1+float64(relative*relative))
		h.backgrounds = append(h.backgrounds, min(r.Broad[i]/float64(r.Targets), math.Sqrt(clearImportance)))
		h.heaviest = max(h.heaviest, h.weights[i])
	}
	return h
}

// Scores appends one target's scores, which are at most 1: importance × the
// source's weight / √the target's weight. self is as for Boost.
func (h Hubs) Scores(scores, importances []float64, self int) []float64 {
	divisor := h.heaviest
	if self >= 0 {
		divisor *= math.Sqrt(h.weights[self])
	}
	for i, importance := range importances {
		score := importance * h.weights[i] / divisor
		if math.Sqrt(importance) < h.backgrounds[i] {
			score *= faint
		}
		scores = append(scores, score)
	}
	return scores
}
