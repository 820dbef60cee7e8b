package infer

import (
	"fmt"
	"math"
	"math/rand/v2"
	"slices"
	"testing"

	"pgregory.net/rapid"

	"mirgrid/jobs/internal/stat"
	"mirgrid/jobs/testkit"
)

// sortedRanks ranks scores by a plain sort, from 1 for the highest.
func sortedRanks(scores []float64) []float64 {
	ranks := stat.Ranks(scores)
	for i := range ranks {
		ranks[i] = float64(len(ranks)+1) - ranks[i]
	}
	return ranks
}

func TestConsensusMatchesAPlainSort(t *testing.T) {
	const features, pairs = 40, 40 * 39
	path := matrixFile(t, simulate(1, features, 12, 1))
	rules := map[string]func(rank float64) float64{
		borda:       func(rank float64) float64 { return (pairs - rank) / (pairs - 1) },
		rankProduct: func(rank float64) float64 { return 1 - math.Log(rank)/math.Log(pairs) },
	}
	weights := []float64{1, 1, 0.5, 1, 0, 3, 1}
	for rule, points := range rules {
		o := options(path, MethodNames()...)
		o.Consensus, o.Weights = rule, []string{"dcor=0.5", "MRNETB = 0", "genie3=3"}
		outcome, want := run(t, o), make([]float64, pairs)
		for m, method := range o.Methods {
			for i, rank := range sortedRanks(offDiagonal(matrix(t, outcome, method))) {
				want[i] += weights[m] * points(rank) / 7.5
			}
		}
		for i, got := range offDiagonal(matrix(t, outcome, "consensus")) {
			near(t, rule, got, want[i], 1e-6)
		}
	}
}

func TestEitherRuleKeepsAboutATenthOfThePairs(t *testing.T) {
	o := options(matrixFile(t, simulate(1, 40, 50, 1)), "pearson")
	for _, o.Consensus = range []string{borda, rankProduct} {
		near(t, "the edges by "+o.Consensus, float64(edgeCount(t, o)), 40*39/10, 12)
	}
}

func TestAnOutsideRankingVotes(t *testing.T) {
	const features, pairs = 6, 30
	o := options(matrixFile(t, simulate(2, features, 20, 1)), "pearson")
	o.MinScore, o.Weights = 0, []string{"1", "2"}
	o.Includes = []string{testkit.WriteFile(t, "prior.tsv",
		"source\ttarget\tscore\nG0004\tG0001\t9\nG0000\tG0002\t5\ng0002\tG0000\t5\nG0003\tG0003\t7\nOTHER\tG0001\t8\nG0004\tG0001\t1\n")}
	outside := map[[2]int]float64{{4, 1}: 1, {0, 2}: 2.5, {2, 0}: 2.5}
	outcome := run(t, o)
	own := sortedRanks(offDiagonal(matrix(t, outcome, "pearson")))
	for _, row := range outcome.Table("edges.tsv") {
		source, target := ends(row)
		rank, listed := outside[[2]int{source, target}]
		if listed {
			near(t, "the prior's column", row.Float("prior"), rank, 0)
		} else {
			rank = (4 + pairs) / 2
		}
		if target > source {
			target--
		}
		near(t, "the score", row.Float("score"), (pairs-own[source*(features-1)+target]+2*(pairs-rank))/(pairs-1)/3, 1e-6)
	}
}

func TestAnOutsideRankingPutsLowPValuesFirst(t *testing.T) {
	o := options(matrixFile(t, simulate(2, 3, 20, 1)), "pearson")
	o.Weights = []string{"pearson=0"}
	for want, headers := range map[string][]string{
		"G0000": {"Rank", "pval", "P-value", "p.adjust", "adj.P.Val", "p_val_adj", "qvalue", "FDR"},
		"G0001": {"Score", "pcor", "-log10 p"},
	} {
		for _, header := range headers {
			o.Includes = []string{testkit.WriteFile(t, "prior.tsv", "source\ttarget\t"+header+"\nG0001\tG0002\t0.5\nG0000\tG0002\t0.001\n")}
			if got := run(t, o).Table("edges.tsv")[0]["source"]; got != want {
				t.Errorf("by %s, the best edge is from %s, want %s", header, got, want)
			}
		}
	}
}

// Two features that are each non-zero in one sample of their own relate alike,
// whatever their values and samples.
func TestScoresEqualInExactArithmeticTie(t *testing.T) {
	const features = 33 // r = −1/32 would sit on a decimal rounding boundary
	random, rows := rand.New(rand.NewPCG(3, 0)), make([][]float64, features)
	for i := range rows {
		rows[i] = make([]float64, features)
		rows[i][i] = math.Round(100+500*random.Float64()) / 100
	}
	o := options(matrixFile(t, rows), "pearson", "spearman", "dcor", "clr")
	outcome := run(t, o)
	for _, method := range append(o.Methods, "consensus") {
		if distinct := slices.Compact(offDiagonal(matrix(t, outcome, method))); len(distinct) != 1 {
			t.Errorf("%s has %d scores, want one", method, len(distinct))
		}
	}
}

func TestGridsRoundToTheNearestValue(t *testing.T) {
	for _, m := range methods {
		t.Run(m.name, rapid.MakeCheck(func(t *rapid.T) {
			score := rapid.Float64Range(0, m.grid.value(levels-1)).Draw(t, "score")
			got := m.grid.value(m.grid.round([]float64{score})[0])
			if step := math.Ldexp(score+m.grid.offset, -m.grid.bits); math.Abs(got-score) > step/2 {
				t.Fatalf("%g rounds to %g", score, got)
			}
		}))
	}
}

func TestOnlyAffectedStagesGetNewKeys(t *testing.T) {
	o := options(matrixFile(t, simulate(4, 10, 12, 1)), "pearson", "genie3")
	before := run(t, o).Steps
	changed := func(o Options) (names []string) {
		for i, step := range run(t, o).Steps {
			if step.Key != before[i].Key {
				names = append(names, step.Name)
			}
		}
		slices.Sort(names)
		return names
	}
	cut, trees := o, o
	cut.MinScore, trees.Trees = 0.5, 21
	if got := fmt.Sprint(changed(cut)); got != "[cut edges report select tally]" {
		t.Errorf("--min-score repeats %s", got)
	}
	if got := changed(trees); !slices.Contains(got, "genie3") || slices.Contains(got, "pearson") {
		t.Errorf("--trees repeats %s", got)
	}
}
