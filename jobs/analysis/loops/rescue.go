package loops

import (
	"cmp"
	"math"
	"slices"

	"mirgrid/jobs/input"
	"mirgrid/jobs/internal/seq"
	"mirgrid/jobs/internal/stat"
	"mirgrid/jobs/internal/stat/linear"
)

// Thresholds decide what counts as deregulated.
type Thresholds struct {
	// FDR is for a molecule's own change.
	FDR float64 `json:"fdr"`
	// SetFDR is for the rank-sum tests.
	SetFDR float64 `json:"set_fdr"`
	// MinSetSize is the fewest measured genes in a set that is tested.
	MinSetSize int `json:"min_set_size"`
}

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
	TFTests, MiRNATests, PathwayTests []setTest
	// Pairs are the edges of the deregulated pathways, in order of their ends.
	Pairs []pair
}

// setTest is the rank-sum test of a regulator's targets, or of a pathway.
type setTest struct {
	Of, Genes int
	// Mixed ranks |t|; Up and Down rank t.
	Mixed, Up, Down float64
	// P is the one of the three that decides.
	P, FDR float64
	Passed bool
}

// pair is two genes that interact, with the pathways in which they do.
type pair struct {
	_        struct{} `cbor:",toarray"`
	Ends     [2]int32
	Pathways []int
}

// call finds what changed by itself, and adds the regulators and pathways whose genes did.
func (th Thresholds) call(reg *regulation, genes, mirnas linear.Changes) calls {
	sizes := make([]float64, len(genes.T))
	for i, t := range genes.T {
		sizes[i] = math.Abs(t)
	}
	tester := setTester{th, newRanking(sizes), newRanking(genes.T)}
	c := calls{Genes: th.changed(genes), MiRNAs: th.changed(mirnas)}
	mixed := func(test setTest) float64 { return test.Mixed }

	c.TFTests = tester.family(len(reg.Genes), mixed, func(tf int) []int32 {
		if c.Genes[tf] != unchanged {
			return nil
		}
		return reg.TFGenes[tf].To
	})
	rescue(c.Genes, c.TFTests)

	opposite := func(test setTest) float64 {
		if mirnas.T[test.Of] > 0 {
			return test.Down
		}
		return test.Up
	}
	c.MiRNATests = tester.family(len(reg.MiRNAs), opposite, func(m int) []int32 {
		if c.MiRNAs[m] != unchanged || !reg.Rescuable[m] || mirnas.T[m] == 0 {
			return nil
		}
		return reg.Targets[m].Marked(input.Validated)
	})
	rescue(c.MiRNAs, c.MiRNATests)

	// The two kinds are corrected apart, so that adding gene sets changes no loop.
	for _, mapped := range []bool{false, true} {
		c.PathwayTests = append(c.PathwayTests, tester.family(len(reg.Pathways), mixed, func(i int) []int32 {
			if reg.Pathways[i].Mapped != mapped {
				return nil
			}
			return reg.Pathways[i].Genes
		})...)
	}
	slices.SortStableFunc(c.PathwayTests, byP)
	c.Pairs = pairsOf(reg.Pathways, c.PathwayTests)
	return c
}

func (th Thresholds) changed(c linear.Changes) []reason {
	reasons := make([]reason, len(c.FDR))
	for i, fdr := range c.FDR {
		if fdr <= th.FDR {
			reasons[i] = byExpression
		}
	}
	return reasons
}

func rescue(reasons []reason, tests []setTest) {
	for _, test := range tests {
		if test.Passed {
			reasons[test.Of] = byTargets
		}
	}
}

type setTester struct {
	Thresholds
	bySize, byValue ranking
}

// family tests those of n sets that are large enough, and corrects them together.
func (s setTester) family(n int, deciding func(setTest) float64, set func(int) []int32) []setTest {
	var tests []setTest
	var p []float64
	for i := range n {
		genes := set(i)
		if len(genes) < s.MinSetSize {
			continue
		}
		test := setTest{Of: i, Genes: len(genes)}
		test.Mixed, _ = s.bySize.test(genes)
		test.Up, test.Down = s.byValue.test(genes)
		test.P = deciding(test)
		tests, p = append(tests, test), append(p, test.P)
	}
	for i, fdr := range stat.BenjaminiHochberg(p) {
		tests[i].FDR, tests[i].Passed = fdr, fdr <= s.SetFDR
	}
	slices.SortStableFunc(tests, byP)
	return tests
}

func byP(a, b setTest) int { return cmp.Compare(a.P, b.P) }

// pairsOf lists each edge of the deregulated pathways once. Of an edge that runs
// both ways, the direction from the gene that sorts first is kept.
func pairsOf(pathways []pathway, tests []setTest) []pair {
	within := map[[2]int32][]int{}
	for _, test := range tests {
		if test.Passed {
			for _, ends := range pathways[test.Of].Edges {
				within[ends] = append(within[ends], test.Of)
			}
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
