package forest

import (
	"math"
	"slices"
)

// crewSize is a few batches. Some targets have twice the large nodes of others, and
// the lanes of those that finish early go to the rest.
const crewSize = 4 * Batch

// A crew grows the forests of several targets in rounds. In a round each target
// splits one large node, and all have the same candidates, so that one pass of
// the sieve serves a batch. What a round deals depends on its number alone.
type crew struct {
	*Regulators
	growers []*grower
	deck    *deck
	sorter  *sorter
	walker  *walker
	sieve   *sieve
	passed  []int32 // the candidates to walk for one node

	random random
	rounds int
	packs  [packCount]pack
}

// Each pack deals every regulator once before it deals any again, so chance favours
// none across all the targets. With so many packs, a node's candidates say next to
// nothing of its parts'.
const packCount = 32

type pack struct {
	regulators []int32
	dealt      int
}

func newCrew(r *Regulators) *crew {
	return &crew{Regulators: r, deck: newDeck(r), sorter: newSorter(r.samples), walker: newWalker(r), sieve: newSieve(r)}
}

// candidatesAmong is how many of so many regulators a node draws.
func candidatesAmong(regulators int) int { return int(math.Round(math.Sqrt(float64(regulators)))) }

// start sets each target to grow so many trees.
func (c *crew) start(targets []Target, trees int, seed uint64) {
	c.random, c.rounds, c.growers = random(seed), 0, nil
	for i := range c.deck.order {
		c.deck.order[i] = int32(i)
	}
	for i := range c.packs {
		c.packs[i] = pack{regulators: append(c.packs[i].regulators[:0], c.deck.order...)}
	}
	for _, target := range targets {
		c.growers = append(c.growers, newGrower(c, target, trees))
	}
}

// round reports whether any tree is left to grow.
func (c *crew) round() bool {
	if c.rounds%c.shuffleRounds() == 0 {
		c.deck.shuffle(&c.random)
		for _, g := range c.growers {
			g.hand.pickUp(&g.random)
		}
	}
	c.rounds++
	candidates := c.deal()

	var room [crewSize]*grower
	waiting := room[:0]
	for _, g := range c.growers {
		// A target that is dealt itself waits for the next round.
		if g.advance() && !slices.Contains(candidates[:g.hand.size], g.hand.self) {
			waiting = append(waiting, g)
		}
	}
	for batch := range slices.Chunk(waiting, Batch) {
		c.splitLarge(batch, candidates)
	}
	return slices.ContainsFunc(c.growers, (*grower).busy)
}

// splitLarge splits each one's next large node by the best of the candidates.
func (c *crew) splitLarge(growers []*grower, candidates []int32) {
	sieved := c.sieve.pays(len(growers))
	for lane, g := range growers {
		n := g.nextLarge()
		if loads := g.walkLoads(g.loads, n); sieved {
			c.sieve.enter(lane, g.list(n.drawn), loads, int(n.weight))
		}
	}
	if sieved {
		c.sieve.score(candidates)
	}
	for lane, g := range growers {
		// Each target breaks ties its own way, by starting at another candidate.
		own, first, least := candidates[:g.hand.size], g.random.below(g.hand.size), -1.0
		if sieved {
			c.passed, least = c.sieve.sift(c.passed[:0], lane, own, first)
		} else {
			c.passed = append(append(c.passed[:0], own[first:]...), own[:first]...)
		}
		n := g.nextLarge()
		g.splitLarge(c.walker.search(c.passed, least, g.list(n.drawn), g.loads, int(n.weight)))
	}
}

// shuffleRounds is the rounds that a deck lasts: about 30 trees with 4,000 regulators,
// and 2 with 200. Fewer cost time, and more add noise. Trees take more rounds as the
// tails get shorter.
func (c *crew) shuffleRounds() int { return 1 + c.count*c.samples/(20*(1+c.tailLength)) }

// deal returns a round's candidates.
func (c *crew) deal() []int32 {
	p, size := &c.packs[c.random.below(packCount)], candidatesAmong(c.count)
	if p.dealt+size > c.count {
		p.dealt = 0
	}
	p.dealt += size
	return c.random.choose(p.regulators[p.dealt-size:], size)
}
