package motifs

import (
	"context"
	"math/rand/v2"
	"slices"
)

// rounds is how often each node trades. On HMDD the motif counts stop drifting
// after about ten; too few would leave the null close to the real graph.
const rounds = 30

// randomised returns a random graph with the same degrees and sides, by global
// Curveball trades (Carstens et al. 2018). Like edge swaps
// they sample such graphs uniformly, but they do not stall among the hubs of a
// dense graph, where nearly every swap would repeat an edge.
func randomised(ctx context.Context, g *graph, random *rand.Rand) *graph {
	t := trader{
		graph: &graph{g.Nodes, slices.Clone(g.Bits), g.Sides}, random: random,
		pool: make(set, g.words()), dealt: make(set, g.words()),
	}
	for round := 0; round < rounds && ctx.Err() == nil; round++ {
		for _, side := range g.Sides {
			nodes := slices.Clone(side)
			random.Shuffle(len(nodes), func(i, j int) { nodes[i], nodes[j] = nodes[j], nodes[i] })
			for i := 0; i+1 < len(nodes); i += 2 {
				t.trade(nodes[i], nodes[i+1])
			}
		}
	}
	return t.graph
}

type trader struct {
	*graph
	random      *rand.Rand
	pool, dealt set
	cards       []int
}

// trade pools the neighbours that only one of a and b has, and deals them anew.
func (t *trader) trade(a, b int) {
	rowA, rowB := t.neighbours(a), t.neighbours(b)
	for w := range t.pool {
		t.pool[w] = rowA[w] ^ rowB[w]
	}
	if rowA.has(b) {
		t.pool.flip(a)
		t.pool.flip(b)
	}
	// Dealing the smaller hand takes fewer random numbers.
	hand := t.pool.shared(rowA)
	if other := t.pool.shared(rowB); other < hand {
		hand, rowA, rowB = other, rowB, rowA
	}
	if hand == 0 {
		return
	}
	t.deal(hand)
	for w := range t.pool {
		moved := rowA[w]&t.pool[w] ^ t.dealt[w]
		rowA[w], rowB[w], t.pool[w] = rowA[w]^moved, rowB[w]^moved, moved
	}
	for node := range t.pool.members {
		row := t.neighbours(node)
		row.flip(a)
		row.flip(b)
	}
}

// deal draws a hand from the pool, by a partial Fisher–Yates shuffle.
func (t *trader) deal(hand int) {
	cards := t.cards[:0]
	for node := range t.pool.members {
		cards = append(cards, node)
	}
	clear(t.dealt)
	for i := range hand {
		j := i + t.random.IntN(len(cards)-i)
		t.dealt.add(cards[j])
		cards[j] = cards[i]
	}
	t.cards = cards
}
