package modules

import (
	"math"
	"math/rand/v2"
	"slices"
	"testing"

	"mirgrid/jobs/internal/stat"
)

// entropy is the joint entropy of the variables in bits, from its definition.
func entropy(variables ...[]uint8) (h float64) {
	var counts [27]float64
	for sample := range variables[0] {
		cell := uint8(0)
		for _, v := range variables {
			cell = 3*cell + v[sample]
		}
		counts[cell]++
	}
	for _, count := range counts {
		if p := count / float64(len(variables[0])); p > 0 {
			h -= p * math.Log2(p)
		}
	}
	return h
}

func mutual(a, b []uint8) float64 { return entropy(a) + entropy(b) - entropy(a, b) }

func normal(random *rand.Rand, n int) []float64 {
	x := make([]float64, n)
	for i := range x {
		x[i] = random.NormFloat64()
	}
	return x
}

func TestGreedySelectionFollowsItsDefinition(t *testing.T) {
	random := rand.New(rand.NewPCG(7, 1))
	// Ten samples make many ties; 1,200 overflow a byte.
	for _, samples := range []int{10, 11, 47, 300, 1200} {
		m, genes := discretise(normal(random, samples)), make([][]uint8, genesPerBlock+random.IntN(20))
		for g := range genes {
			genes[g] = discretise(normal(random, samples))
		}
		in := newInformation(pack(genes), m)
		checkSelection(t, genes, m, selectGreedily(t.Context(), in, 9, in.addSignificance), func(g, s []uint8) float64 {
			return entropy(g, s) + entropy(m) - entropy(g, s, m) - mutual(s, m)
		})
		checkSelection(t, genes, m, selectGreedily(t.Context(), in, 9, in.subtractRedundancy), func(g, s []uint8) float64 {
			return -mutual(g, s)
		})
	}
}

func checkSelection(t *testing.T, genes [][]uint8, mirna []uint8, picks []pick, term func(g, s []uint8) float64) {
	t.Helper()
	var chosen []int
	for _, got := range picks {
		want := pick{Score: math.Inf(-1)}
		for g, levels := range genes {
			relevance := mutual(levels, mirna)
			score := relevance
			for _, s := range chosen {
				score += term(levels, genes[s]) / float64(len(chosen))
			}
			if score > want.Score+1e-12 && !slices.Contains(chosen, g) {
				want = pick{g, relevance, score}
			}
		}
		if got.Gene != want.Gene || math.Abs(got.Score-want.Score)+math.Abs(got.Relevance-want.Relevance) > 1e-8 {
			t.Fatalf("%d samples, after %v: %+v, want %+v", len(mirna), chosen, got, want)
		}
		chosen = append(chosen, got.Gene)
	}
}

func TestLinearSelectionRanksByAbsoluteCorrelation(t *testing.T) {
	mirna := []float64{1, 2, 3, 4, 5}
	// By hand: Σxy/Σx² of the centred values is 3/10, −10/10 and 8/10.
	genes := [][]float64{{3, 1, 5, 2, 4}, {5, 4, 3, 2, 1}, {2, 1, 4, 3, 5}}
	var levels [][]uint8
	for g, values := range genes {
		genes[g], levels = stat.Standardised(values), append(levels, discretise(values))
	}
	picks := selectLinear(newInformation(pack(levels), discretise(mirna)), 3, genes, stat.Standardised(mirna))
	for rank, want := range []pick{{Gene: 1, Score: 1}, {Gene: 2, Score: 0.8}, {Gene: 0, Score: 0.3}} {
		if got := picks[rank]; got.Gene != want.Gene || got.Score != want.Score {
			t.Errorf("rank %d: %+v, want %+v", rank+1, got, want)
		}
	}
}

func TestValuesOnTheCutAreMiddle(t *testing.T) {
	// The mean is 0 and the sample sd 1.
	if got := discretise([]float64{-1, 0, 1}); !slices.Equal(got, []uint8{middle, middle, middle}) {
		t.Errorf("levels %v", got)
	}
}
