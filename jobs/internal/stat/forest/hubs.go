package forest

import "math"

const (
	// An importance of clearImportance stands, whatever its source's background.
	clearImportance = 0.1
	// faint puts the importances below their source's background after the others.
	faint = 0x1p-30
)

// Reach sums Boost's importances over the targets, for each source.
type Reach struct {
	// strong is Σ importance^1.5, in which one clear edge outweighs many faint
	// ones, and broad is Σ importance^0.5, in which it does not.
	strong, broad []float64
	targets       int
}

// NewReach returns the sums over no target.
func NewReach(sources int) *Reach {
	return &Reach{strong: make([]float64, sources), broad: make([]float64, sources)}
}

// Add counts the importances for one target.
func (r *Reach) Add(importances []float64) {
	for i, importance := range importances {
		root := math.Sqrt(importance)
		r.strong[i] += float64(importance * root)
		r.broad[i] += root
	}
	r.targets++
}

// Hubs turns importances into scores, by what the whole network shows of each source.
type Hubs struct {
	// Weights are 1 + (strong reach / its mean)². A pair's data seldom show which
	// of the two regulates the other, but a gene that explains many others is the
	// likelier source, and the less likely target. Without hubs the weights are alike.
	Weights []float64
	// Backgrounds are each source's typical importance, as a square root. A source
	// that follows the state of the tissue explains a little of every gene, and its
	// weight would otherwise make an edge of each.
	Backgrounds []float64
	Heaviest    float64
}

// Hubs weighs the sources, once every target has been added.
func (r *Reach) Hubs() (h Hubs) {
	sum := math.SmallestNonzeroFloat64
	for _, reach := range r.strong {
		sum += reach
	}
	for i, reach := range r.strong {
		relative := reach / sum * float64(len(r.strong))
		h.Weights = append(h.Weights, 1+float64(relative*relative))
		h.Backgrounds = append(h.Backgrounds, min(r.broad[i]/float64(r.targets), math.Sqrt(clearImportance)))
		h.Heaviest = max(h.Heaviest, h.Weights[i])
	}
	return h
}

// Scores appends one target's scores, which are at most 1: importance × the
// source's weight / √the target's weight. self is as for Boost.
func (h Hubs) Scores(scores, importances []float64, self int) []float64 {
	divisor := h.Heaviest
	if self >= 0 {
		divisor *= math.Sqrt(h.Weights[self])
	}
	for i, importance := range importances {
		score := importance * h.Weights[i] / divisor
		if math.Sqrt(importance) < h.Backgrounds[i] {
			score *= faint
		}
		scores = append(scores, score)
	}
	return scores
}
