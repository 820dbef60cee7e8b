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
	n := *g.nextLarge()
	g.large = g.large[:len(g.large)-1]
	if found {
		var parts [2]node
		g.splitAt(&n, &parts, by, cut)
		g.take(&parts[0])
		g.take(&parts[1])
	}
}

// grow splits a small node, and then its parts, as long as any can be split. The larger
// part comes first, since the search has prefetched the next deal for its samples.
func (g *grower) grow(n *node) {
	if !g.varies(n) || n.drawn.size == 2 && g.splitPair(n) {
		return
	}
	var parts [2]node
	g.split(n, &parts)
	larger := below(int(parts[0].drawn.size), int(parts[1].drawn.size)) & 1
	if parts[larger].drawn.size > 1 {
		if g.grow(&parts[larger]); parts[1-larger].drawn.size > 1 {
			g.grow(&parts[1-larger])
		}
	}
}

// splitPair is split for a third of all nodes. Any candidate that is not tied
// parts two samples, so it looks at the first alone, and reports whether that did.
func (g *grower) splitPair(n *node) bool {
	by, drawn := g.hand.columnAt(g.hand.next), g.list(n.drawn)
	a, b := by.rank(drawn[0]), by.rank(drawn[1])
	if a == b {
		return false
	}
	g.hand.deal(&g.random)
	size, sum := g.follow(n.undrawn, by, (a+b)>>1)
	g.credit(by, n.gain(int32(1+size), sum+g.responses[drawn[below(b, a)&1]].level))
	return true
}

// split draws candidates, makes the best split that they offer, and credits its
// regulator. It leaves the parts empty if every candidate is constant in the node.
func (g *grower) split(n *node, parts *[2]node) {
	drawn := g.list(n.drawn)
	g.hand.deal(&g.random)
	if len(drawn) <= smallNode {
		size := g.idealSplit(n, drawn)
		if by, cut, found := g.hand.separating(drawn, size); found {
			first := below(cut, by.rank(drawn[0])) & 1
			parts[first].drawn, parts[1-first].drawn = n.drawn.cut(size)
			g.complete(n, parts, by, cut)
			return
		}
	}
	if by, cut, found := g.sorter.search(&g.hand, drawn, g.keyLoads(g.loads, n, g.sorter.massLimit()), int(n.weight)); found {
		g.splitAt(n, parts, by, cut)
	}
}

// splitAt puts the samples whose rank is at most cut in the first part.
func (g *grower) splitAt(n *node, parts *[2]node, by column, cut int) {
	to := g.other(n.drawn)
	low, halfway := divide(g.list(to), g.list(n.drawn), by, cut)
	parts[0].drawn, parts[1].drawn = to.cut(low)
	g.complete(n, parts, by, halfway)
}

// complete sends the undrawn samples after the drawn, of which the first part has
// the low ranks, and credits the regulator.
func (g *grower) complete(n *node, parts *[2]node, by column, cut int) {
	if n.undrawn.size > manyUndrawn {
		by = g.hand.source.column(by.regulator)
	}
	low, sum := g.follow(n.undrawn, by, cut)
	parts[0].undrawn, parts[1].undrawn = g.other(n.undrawn).cut(low)
	parts[0].totals = g.total(g.list(parts[0].drawn))
	parts[0].sum += sum
	parts[1].totals = n.less(parts[0].totals)
	g.credit(by, n.gain(parts[0].drawn.size+int32(low), parts[0].sum))
}
