package forest

import "mirgrid/jobs/internal/stat"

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
	loads []load // of the node at hand

	byLevel    []int
	importance []float64
	credits    []credit // not yet added to it
}

// A credit is what a split adds to its regulator's importance.
type credit struct {
	regulator int32
	gain      float64
}

func (g *grower) credit(by column, gain float64) {
	g.credits = append(g.credits, credit{by.regulator, gain})
}

// settle adds up the credits. Taken many at a time, they miss the cache less.
func (g *grower) settle() {
	for _, c := range g.credits {
		g.importance[c.regulator] += c.gain
	}
	g.credits = g.credits[:0]
}

func newGrower(c *crew, target Target, trees int) *grower {
	g := &grower{
		shelf:      newShelf(stat.Rescaled(target.Values)),
		random:     random(target.Seed),
		hand:       newHand(c.deck, target.Self),
		sorter:     c.sorter,
		walker:     c.walker,
		loads:      make([]load, c.samples),
		byLevel:    stat.Order(target.Values),
		importance: make([]float64, c.count),
	}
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
		root := g.drawRoot()
		g.take(&root)
	}
	return len(g.large) > 0
}

func (g *grower) nextLarge() *node { return &g.large[len(g.large)-1] }

// take grows a small node at once, and leaves a large one to wait.
func (g *grower) take(n *node) {
	if !g.walker.suits(int(n.drawn.size)) {
		g.grow(n)
	} else if g.varies(n) {
		g.large = append(g.large, *n)
	}
}

// Levels that lie within negligible of each other differ by under a millionth of the target's
// range, and by a billionth with a few hundred samples. No split of them shows in an importance.
const negligible = 1 << 24

func (g *grower) varies(n *node) bool {
	span := g.responses[g.samples[n.drawn.start]].level - g.responses[g.samples[n.drawn.start+n.drawn.size-1]].level
	return max(span, -span) > negligible
}

// drawRoot draws a bootstrap sample.
func (g *grower) drawRoot() node {
	responses := g.responses
	g.random.bootstrap(responses)
	all, size := g.samples[:len(responses)], 0
	for i, s := range g.byLevel {
		all[size], all[len(all)-1-(i-size)] = int32(s), int32(s)
		size -= below(0, int(responses[s].weight))
	}
	drawn, undrawn := span{0, int32(len(all))}.cut(size)
	return node{drawn, undrawn, g.total(all)}
}
