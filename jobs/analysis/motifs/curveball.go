package motifs

import (
	"context"
	"math/rand/v2"

	"mirgrid/jobs/internal/seq"
)

// Each side trades in turn, for so many rounds. On HMDD the motif counts stop
// drifting after about two turns each; too few would leave the null close to the real graph.
const (
	turns          = 3
	roundsEachTurn = 5
)

// randomised returns a random graph with the same degrees and sides, by global
// Curveball trades (Carstens et al. 2018). Like edge swaps
// they sample such graphs uniformly, but they do not stall among the hubs of a
// dense graph, where nearly every swap would repeat an edge.
func randomised(ctx context.Context, g ties, random *rand.Rand) ties {
	for range 2 * turns {
		g = g.transposed()
		t := trader{random: random, held: make([]bool, g.Columns)}
		order := seq.Places(len(g.Rows))
		for round := 0; round < roundsEachTurn && ctx.Err() == nil; round++ {
			random.Shuffle(len(order), func(i, j int) { order[i], order[j] = order[j], order[i] })
			for i := 0; i+1 < len(order); i += 2 {
				t.trade(g.Rows[order[i]], g.Rows[order[i+1]])
			}
		}
	}
	return g
}

type trader struct {
	random *rand.Rand
	// held is false between trades.
	held []bool
}

// trade pools the neighbours that only one of two rows has, and deals them anew.
func (t *trader) trade(a, b []int32) {
	if len(a) > len(b) {
		a, b = b, a // dealing the smaller hand takes fewer random numbers
	}
	// The neighbours that both have move to the front of each row, and stay there.
	for _, node := range a {
		t.held[node] = true
	}
	common := 0
	for i, node := range b {
		if t.held[node] {
			t.held[node], b[i], b[common] = false, b[common], node
			common++
		}
	}
	common = 0
	for i, node := range a {
		if !t.held[node] {
			a[i], a[common] = a[common], node
			common++
		}
		t.held[node] = false
	}
	// A Fisher–Yates shuffle of the two hands as one list, as far as the first reaches.
	a, b = a[common:], b[common:]
	for i := range a {
		if j := i + t.random.IntN(len(a)+len(b)-i); j < len(a) {
			a[i], a[j] = a[j], a[i]
		} else {
			a[i], b[j-len(a)] = b[j-len(a)], a[i]
		}
	}
}
