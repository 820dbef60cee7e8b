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
	c := cohesion{P: 1}
	for i, a := range genes {
		for _, b := range genes[:i] {
			c.Expected += min(1, float64(len(net.Partners[a].To)*len(net.Partners[b].To))/float64(2*net.Edges))
			if net.Partners[a].Has(int32(b)) {
				c.Edges++
			}
		}
	}
	if c.Edges > 0 {
		c.P = mathext.GammaIncReg(float64(c.Edges), c.Expected)
	}
	return c
}
