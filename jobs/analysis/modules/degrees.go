package modules

import (
	"gonum.org/v1/gonum/mathext"

	"mirgrid/jobs/internal/knowledge"
)

// interactome is the protein network among the measured genes.
type interactome struct {
	Partners []knowledge.Edges // of each gene
	Edges    int
}

// cohesion is the test of whether a module's proteins interact.
type cohesion struct {
	Edges       int
	Expected, P float64
}

// test compares the edges among the genes with those that their degrees
// predict: Σ min(1, dᵢdⱼ/2m) over pairs (Chung and Lu), with a Poisson tail.
func (net interactome) test(genes []int) cohesion {
	c := cohesion{Edges: len(net.within(genes)), P: 1}
	for i, a := range genes {
		for _, b := range genes[:i] {
			c.Expected += min(1, float64(len(net.Partners[a].To)*len(net.Partners[b].To))/float64(2*net.Edges))
		}
	}
	if c.Edges > 0 {
		c.P = mathext.GammaIncReg(float64(c.Edges), c.Expected)
	}
	return c
}

// within returns the pairs of the genes that interact, each with the lower number first.
func (net interactome) within(genes []int) (pairs [][2]int) {
	for i, a := range genes {
		for _, b := range genes[:i] {
			if net.Partners[a].Has(int32(b)) {
				pairs = append(pairs, [2]int{min(a, b), max(a, b)})
			}
		}
	}
	return pairs
}
