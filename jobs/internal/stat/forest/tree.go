package forest

const (
	// A node of up to smallNode samples first looks for a candidate that makes
	// its ideal split. In larger nodes there is seldom one.
	smallNode = 10
	// More than manyUndrawn samples are found sooner in a regulator's own ranks than
	// in the deck, where each has a cache line to itself.
	manyUndrawn = 24
)

// splitLarge splits the next large node as a walk has found best.
func (g *grower) splitLarge(by column, cut int, found bool) {
	n := g.nextLarge()
	g.large = g.large[:len(g.large)-1]
	if found {
		var parts [2]node
		g.splitAt(n, &parts, by, cut)
		g.take(parts[0])
		g.take(parts[1])
	}
}

// grow splits a small node, and then its parts, as long as any can be split. The larger
// part comes first, since the search has prefetched the next deal for its samples.
func (g *grower) grow(n node) {
	for n.drawn.size > 1 {
		drawn := g.list(n.drawn)
		if !g.varies(drawn) || len(drawn) == 2 && g.splitPair(n) {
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
	by, drawn := g.hand.columnAt(g.hand.next), g.list(n.drawn)
	a, b := by.rank(drawn[0]), by.rank(drawn[1])
	if a == b {
		return false
	}
	g.hand.deal(&g.random)
	first, second := node{drawn: span{size: 1}}, node{drawn: span{size: 1}}
	first.undrawn, second.undrawn, first.sum = g.divide(n.undrawn, g.ranksIn(n.undrawn, by), (a+b)>>1, below(b, a))
	first.sum += g.levels[drawn[0]]
	second.sum = n.sum - first.sum
	g.credits = append(g.credits, credit{by.regulator, gain(first, second)})
	return true
}

// split draws candidates, makes the best split that they offer, and credits its
// regulator. It leaves the parts empty if every candidate is constant in the node.
func (g *grower) split(n node, parts *[2]node) {
	drawn := g.list(n.drawn)
	whole := g.summarise(drawn)
	g.hand.deal(&g.random)
	if len(drawn) <= smallNode {
		size := g.idealSplit(drawn, whole)
		if by, cut, found := g.hand.separating(drawn, size); found {
			parts[0].drawn, parts[1].drawn = n.drawn.cut(size)
			for _, s := range drawn[:size] {
				parts[0].sum += g.levels[s]
			}
			g.follow(n, parts, by, cut, below(cut, by.rank(drawn[0])))
			return
		}
	}
	if by, cut, found := g.sorter.search(&g.hand, drawn, g.keyMasses(drawn, whole)); found {
		g.splitAt(n, parts, by, cut)
	}
}

// splitAt puts the samples whose rank is at most cut in the first part.
func (g *grower) splitAt(n node, parts *[2]node, by column, cut int) {
	ranks := g.ranksIn(n.drawn, by)
	parts[0].drawn, parts[1].drawn, parts[0].sum = g.divide(n.drawn, ranks, cut, 0)
	g.follow(n, parts, by, halfway(ranks, cut), 0)
}

// follow sends the undrawn samples after the drawn, and credits the regulator.
func (g *grower) follow(n node, parts *[2]node, by column, cut, falling int) {
	if n.undrawn.size > manyUndrawn {
		by = g.hand.source.column(by.regulator)
	}
	first, second := &parts[0], &parts[1]
	var undrawnSum int64
	first.undrawn, second.undrawn, undrawnSum = g.divide(n.undrawn, g.ranksIn(n.undrawn, by), cut, falling)
	first.sum += undrawnSum
	second.sum = n.sum - first.sum
	g.credits = append(g.credits, credit{by.regulator, gain(*first, *second)})
}
