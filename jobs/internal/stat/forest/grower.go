package forest

import (
	"math"

	"mirgrid/jobs/internal/stat"
)

// Responses that span no more than negligible have no variance that a float64 can hold.
const negligible = 1e-150

// A grower grows the trees of one target. It keeps no tree, only what each
// split adds to the importances.
type grower struct {
	shelf
	random random
	hand   hand
	sorter *sorter
	walker *walker

	trees int    // not yet begun
	large []node // those that wait for a walk; the last is next

	response   []float64 // by sample
	weights    []uint8   // by sample
	masses     masses    // of the node at hand
	byResponse []int
	importance []float64
	credits    []credit // not yet added to it
}

// A credit is what a split adds to its regulator's importance.
type credit struct {
	regulator int32
	gain      float64
}

// settle adds up the credits. Taken many at a time, they miss the cache less.
func (g *grower) settle() {
	for _, c := range g.credits {
		g.importance[c.regulator] += c.gain
	}
	g.credits = g.credits[:0]
}

func newGrower(c *crew, target Target, trees int) *grower {
	response := stat.Rescaled(target.Values)
	g := &grower{
		shelf:      newShelf(response),
		random:     random(target.Seed),
		hand:       newHand(c.deck, target.Self),
		sorter:     c.sorter,
		walker:     c.walker,
		response:   response,
		weights:    make([]uint8, c.samples),
		byResponse: stat.Order(response),
		importance: make([]float64, c.count),
	}
	g.masses = masses{sums: make([]int32, c.samples), weights: g.weights}
	if g.hand.size > 0 {
		g.trees = trees
	}
	return g
}

func (g *grower) busy() bool { return g.trees > 0 || len(g.large) > 0 }

// advance reports whether a node waits for a walk. If a tree is finished it begins
// one more, which may have no such node.
func (g *grower) advance() bool {
	if len(g.large) == 0 && g.trees > 0 {
		g.trees--
		if len(g.credits) > len(g.importance)/2 {
			g.settle()
		}
		g.take(g.drawRoot())
	}
	return len(g.large) > 0
}

func (g *grower) nextLarge() node { return g.large[len(g.large)-1] }

// take grows a small node at once, and leaves a large one to wait.
func (g *grower) take(n node) {
	if !g.walker.suits(int(n.drawn.size)) {
		g.grow(n)
	} else if g.varies(g.list(n.drawn)) {
		g.large = append(g.large, n)
	}
}

func (g *grower) varies(drawn []int32) bool {
	return math.Abs(g.response[drawn[len(drawn)-1]]-g.response[drawn[0]]) > negligible
}

// drawRoot draws a bootstrap sample.
func (g *grower) drawRoot() node {
	g.random.bootstrap(g.weights)
	all, size := g.samples[:len(g.weights)], 0
	for i, s := range g.byResponse {
		all[size], all[len(all)-1-(i-size)] = int32(s), int32(s)
		size -= below(0, int(g.weights[s]))
	}
	drawn, undrawn := span{0, int32(len(all))}.cut(size)
	return node{drawn, undrawn, g.total}
}
