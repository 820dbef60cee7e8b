package forest

import (
	"math"

	"mirgrid/jobs/internal/stat"
)

const (
	// A node of up to smallNode samples first looks for a candidate that makes
	// its ideal split. In larger nodes there is seldom one.
	smallNode = 10
	// More than manyUndrawn samples are found sooner in a regulator's own ranks than
	// in the deck, where each has a cache line to itself.
	manyUndrawn = 24
	// Responses that span no more than negligible have no variance that a
	// float64 can hold.
	negligible = 1e-150
)

// A grower grows the trees of one target. It keeps no tree, only what each
// split adds to the importances.
type grower struct {
	shelf
	pool   []int32 // the regulators that may be drawn
	random random
	deck   deck
	sorter sorter
	walker walker

	response   []float64 // by sample
	weights    []uint8   // by sample
	masses     masses    // of the node at hand
	byResponse []int
	importance []float64
}

func newGrower(r *Regulators, pool []int32, response []float64, seed uint64) *grower {
	g := &grower{
		shelf:      newShelf(response),
		pool:       pool,
		random:     random(seed),
		sorter:     newSorter(r.samples),
		walker:     newWalker(r),
		response:   response,
		weights:    make([]uint8, r.samples),
		byResponse: stat.Order(response),
		importance: make([]float64, r.count),
	}
	g.masses = masses{sums: make([]int32, r.samples), weights: g.weights}
	g.deck = newDeck(r, pool, int(math.Round(math.Sqrt(float64(len(pool))))), &g.random)
	return g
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

// grow splits the node, and then its parts, as long as any can be split. The larger
// part comes first, since the search has prefetched the next deal for its samples.
func (g *grower) grow(n node) {
	for n.drawn.size > 1 {
		drawn := g.list(n.drawn)
		if math.Abs(g.response[drawn[len(drawn)-1]]-g.response[drawn[0]]) <= negligible || len(drawn) == 2 && g.splitPair(n) {
			return
		}
		var parts [2]node
		g.split(n, &parts)
		larger := below(int(parts[0].drawn.size), int(parts[1].drawn.size)) & 1
		if n = parts[larger]; parts[1-larger].drawn.size > 1 {
			g.grow(n)
			n = parts[1-larger]
		}
	}
}

// splitPair is split for a third of all nodes. Any candidate that is not tied
// parts two samples, so it looks at the first alone, and reports whether that did.
func (g *grower) splitPair(n node) bool {
	by, drawn := g.deck.top(), g.list(n.drawn)
	a, b := by.rank(drawn[0]), by.rank(drawn[1])
	if a == b {
		return false
	}
	g.deck.draw(&g.random)
	first, second := node{drawn: span{size: 1}}, node{drawn: span{size: 1}}
	first.undrawn, second.undrawn, first.sum = g.divide(n.undrawn, g.ranksIn(n.undrawn, by), (a+b)>>1, below(b, a))
	first.sum += g.levels[drawn[0]]
	second.sum = n.sum - first.sum
	g.importance[by.regulator] += gain(first, second)
	return true
}

// split draws candidates, makes the best split that they offer, and credits its
// regulator. It leaves the parts empty if every candidate is constant in the node.
func (g *grower) split(n node, parts *[2]node) {
	drawn := g.list(n.drawn)
	whole, first, second := g.summarise(drawn), &parts[0], &parts[1]
	var by column
	var cut, falling int
	var found, ideal bool
	if g.walker.suits(len(drawn)) {
		by, cut, found = g.walker.search(g.random.choose(g.pool, g.deck.candidates), drawn, g.scaled(drawn, whole, tallyBits))
	} else {
		g.deck.deal(&g.random, len(drawn))
		if len(drawn) <= smallNode {
			first.drawn, second.drawn = n.drawn.cut(g.idealSplit(drawn, whole))
			by, cut, ideal = g.deck.separating(drawn, int(first.drawn.size))
		}
		if !ideal {
			by, cut, found = g.sorter.search(&g.deck, drawn, g.scaled(drawn, whole, g.sorter.responseBits()))
		}
	}
	switch {
	case ideal:
		falling = below(cut, by.rank(drawn[0]))
		for _, s := range g.list(first.drawn) {
			first.sum += g.levels[s]
		}
	case found:
		ranks := g.ranksIn(n.drawn, by)
		first.drawn, second.drawn, first.sum = g.divide(n.drawn, ranks, cut, 0)
		cut = halfway(ranks, cut)
	default:
		*parts = [2]node{}
		return
	}
	if n.undrawn.size > manyUndrawn {
		by = g.deck.source.column(by.regulator)
	}
	var undrawnSum int64
	first.undrawn, second.undrawn, undrawnSum = g.divide(n.undrawn, g.ranksIn(n.undrawn, by), cut, falling)
	first.sum += undrawnSum
	second.sum = n.sum - first.sum
	g.importance[by.regulator] += gain(*first, *second)
}
