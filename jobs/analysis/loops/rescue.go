package loops

import (
	"slices"

	"mirgrid/jobs/input"
	"mirgrid/jobs/internal/contrast"
	"mirgrid/jobs/internal/seq"
)

// reason says why a molecule counts as deregulated.
type reason uint8

const (
	unchanged reason = iota
	byExpression
	byTargets
)

func (r reason) String() string { return [...]string{"no", "expression", "targets"}[r] }

// calls says which molecules and pathways are deregulated.
type calls struct {
	Genes, MiRNAs []reason
	// The tests are in order of p.
	TFTests, MiRNATests, PathwayTests []contrast.SetCall
	// Chosen are the pathways of --pathway, or else the deregulated ones, best first.
	Chosen []int
	// Pairs are the edges of the chosen pathways, in order of their ends.
	Pairs []pair
}

// pair is two genes that interact, with the pathways in which they do.
type pair struct {
	_        struct{} `cbor:",toarray"`
	Ends     [2]int32
	Pathways []int
}

// call finds what changed by itself, and adds the regulators and pathways whose genes did.
func call(th contrast.Thresholds, reg *regulation, genes, mirnas contrast.Result) calls {
	c, tester := calls{Genes: reasons(th.Changed(genes)), MiRNAs: reasons(th.Changed(mirnas))}, genes.Sets()
	c.TFTests = th.TestSets(tester, contrast.Family{Size: len(reg.Genes), Set: func(tf int) []int32 {
		if c.Genes[tf] != unchanged {
			return nil
		}
		return reg.TFGenes[tf].To
	}})
	rescue(c.Genes, c.TFTests)

	c.MiRNATests = th.TestSets(tester, contrast.Family{Size: len(reg.MiRNAs), Up: func(m int) bool { return mirnas.T[m] < 0 }, Set: func(m int) []int32 {
		if c.MiRNAs[m] != unchanged || !reg.Rescuable[m] || mirnas.T[m] == 0 {
			return nil
		}
		return reg.Targets[m].Marked(input.Validated)
	}})
	rescue(c.MiRNAs, c.MiRNATests)

	c.PathwayTests = th.TestPathways(tester, reg.Pathways)
	if c.Chosen = reg.Named; len(reg.Named) == 0 {
		for _, test := range contrast.Passed(c.PathwayTests) {
			c.Chosen = append(c.Chosen, test.Of)
		}
	}
	c.Pairs = pairsOf(reg.Pathways, c.Chosen)
	return c
}

func reasons(changed []bool) []reason {
	all := make([]reason, len(changed))
	for i := range all {
		if changed[i] {
			all[i] = byExpression
		}
	}
	return all
}

func rescue(reasons []reason, tests []contrast.SetCall) {
	for _, test := range contrast.Passed(tests) {
		reasons[test.Of] = byTargets
	}
}

// pairsOf lists each edge of the chosen pathways once. Of an edge that runs
// both ways, the direction from the gene that sorts first is kept.
func pairsOf(pathways []contrast.Pathway, chosen []int) []pair {
	within := map[[2]int32][]int{}
	for _, i := range chosen {
		for _, ends := range pathways[i].Edges {
			within[ends] = append(within[ends], i)
		}
	}
	var pairs []pair
	for ends, forward := range within {
		backward := within[[2]int32{ends[1], ends[0]}]
		if ends[0] < ends[1] || backward == nil {
			pairs = append(pairs, pair{Ends: ends, Pathways: seq.Distinct(slices.Concat(forward, backward))})
		}
	}
	slices.SortFunc(pairs, func(a, b pair) int { return a.compare(b.Ends) })
	return pairs
}

func (p pair) compare(ends [2]int32) int { return slices.Compare(p.Ends[:], ends[:]) }
