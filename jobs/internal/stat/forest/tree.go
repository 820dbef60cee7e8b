package forest

import (
	"math"

	"mirgrid/jobs/internal/stat"
)

const (
	// A node of up to smallNode samples first looks for a candidate that makes
	// its ideal split. In larger nodes there is seldom one.
	smallNode = 10
	// A step of a walk takes as long as sorting stepCost samples.
	stepCost = 5
	// Responses that span no more than negligible have no variance that a
	// float64 can hold.
	negligible = 1e-150
)

// A grower grows the trees of one target. It keeps no tree, only what each
// split adds to the importances.
//
// A node is a slice of distinct samples in ascending order of response. A
// sample that the bootstrap drew several times counts as one, with a weight.
type grower struct {
	regulators *Regulators
	pool       []int32 // the regulators that may be drawn
	random     random
	deck       deck
	sorter     sorter

	response   []float64 // by sample
	weights    []uint8   // by sample
	masses     []mass    // by sample; all 0 between walks
	byResponse []int
	importance []float64

	drawn, undrawn, spare []int32
}

func newGrower(r *Regulators, pool []int32, response []float64, seed uint64) *grower {
	candidates := int(math.Round(math.Sqrt(float64(len(pool)))))
	return &grower{
		regulators: r,
		pool:       pool,
		random:     random(seed),
		deck:       newDeck(r, pool, candidates),
		sorter:     newSorter(r.samples, candidates),
		response:   response,
		weights:    make([]uint8, r.samples),
		masses:     make([]mass, r.samples),
		byResponse: stat.Order(response),
		importance: make([]float64, r.count),
		drawn:      make([]int32, r.samples+blockRows), // the kernels read whole blocks
		undrawn:    make([]int32, r.samples),
		spare:      make([]int32, r.samples),
	}
}

// drawRoot draws a bootstrap sample, and returns it and the samples left out.
func (g *grower) drawRoot() (node, undrawn []int32) {
	g.random.bootstrap(g.weights)
	size := 0
	for i, s := range g.byResponse {
		g.drawn[size], g.undrawn[i-size] = int32(s), int32(s)
		size += int(min(g.weights[s], 1))
	}
	return g.drawn[:size], g.undrawn[:len(g.weights)-size]
}

// grow splits the node, and then its parts, as long as any can be split. The
// undrawn samples have no say in the splits, but follow them and count in the
// importances.
func (g *grower) grow(node, undrawn []int32) {
	for len(node) > 1 && g.response[node[len(node)-1]]-g.response[node[0]] > negligible {
		by, cut, found := g.bestSplit(node)
		if !found {
			return
		}
		parts := division{origin: g.response[node[0]]}
		left, middle := parts.divide(node, g.spare, g.response, by, cut)
		leftUndrawn, _ := parts.divide(undrawn, g.spare, g.response, by, middle)
		g.importance[by.regulator] += parts.gain()
		if left > 1 {
			g.grow(node[:left], undrawn[:leftUndrawn])
		}
		node, undrawn = node[left:], undrawn[leftUndrawn:]
	}
}

// bestSplit draws candidates and returns the best split that they offer: the
// samples whose rank is at most cut go left. There is none if every candidate
// is constant in the node.
func (g *grower) bestSplit(node []int32) (by column, cut uint16, found bool) {
	if g.walks(node) {
		return g.walk(node, g.random.choose(g.pool, g.deck.candidates))
	}
	g.deck.deal(&g.random, len(node))
	if len(node) <= smallNode {
		left := g.idealSplit(node)
		if by, found = g.deck.separating(node, left); found {
			return by, min(by.highest(node[:left]), by.highest(node[left:])), true
		}
	}
	whole := g.summarise(node)
	g.sorter.load(node, g.response, g.weights, whole)
	return g.sorter.search(&g.deck, node, whole)
}

// walks reports whether walking would search the node sooner than sorting.
func (g *grower) walks(node []int32) bool {
	return float64(len(node)) > stepCost*g.regulators.tailLength
}

// A summary describes a node's samples.
type summary struct {
	weight, mean, heaviest float64
}

func (g *grower) summarise(node []int32) summary {
	var weight, heaviest int
	var sum float64
	lowest := g.response[node[0]]
	for _, s := range node {
		w := int(g.weights[s])
		weight += w
		heaviest = max(heaviest, w)
		sum += float64(w) * (g.response[s] - lowest)
	}
	return summary{float64(weight), lowest + sum/float64(weight), float64(heaviest)}
}

func (g *grower) mass(sample int32, whole summary) mass {
	weight := float64(g.weights[sample])
	return mass{weight, weight * (g.response[sample] - whole.mean)}
}

// idealSplit returns the best of all ways to divide the node in two, whatever
// the regulators allow. That way always parts the low responses, node[:left],
// from the high.
func (g *grower) idealSplit(node []int32) (left int) {
	if len(node) == 2 {
		return 1
	}
	whole := g.summarise(node)
	var side mass
	var best uint64 // scores are not negative, so their bits compare as they do, and without a branch
	for i, s := range node[:len(node)-1] {
		side = side.plus(g.mass(s, whole))
		if score := math.Float64bits(side.score(whole.weight)); score >= best {
			best, left = score, i+1
		}
	}
	return left
}

func (g *grower) walk(node, candidates []int32) (by column, cut uint16, found bool) {
	whole := g.summarise(node)
	for _, s := range node {
		g.masses[s] = g.mass(s, whole)
	}
	by, cut, found = g.regulators.walk(candidates, g.masses, whole.weight)
	for _, s := range node {
		g.masses[s] = mass{}
	}
	return by, cut, found
}
