package sites

import (
	"math/rand/v2"
	"slices"
	"testing"

	"gonum.org/v1/gonum/floats"

	"mirgrid/jobs/internal/simd"
)

func TestColumnScoresAreThoseOfEachColumn(t *testing.T) {
	const genes, samples = 120, 37
	random, sets := rand.New(rand.NewPCG(2, 9)), make([]Set, 2*LeastSets)
	for i := range sets {
		sets[i] = SetOf(slices.Sorted(slices.Values(random.Perm(genes)[:2*i])))
		for k := range sets[i].Weights {
			sets[i].Weights[k] = random.ExpFloat64()
		}
	}
	bySample := simd.Rows[float64](samples, genes)
	for _, column := range bySample {
		for gene := range column {
			column[gene] = random.NormFloat64()
		}
	}
	load := NewLoad(genes, sets)
	adjusted := Adjust(load, sets)
	for sample, got := range simd.Transposed(ColumnScores(t.Context(), load, sets, simd.Transposed(bySample))) {
		adjusted.Remove(bySample[sample])
		if want := adjusted.Scores(bySample[sample]); !floats.EqualApprox(got, want, 1e-12) {
			t.Errorf("sample %d: got %v, want %v", sample, got, want)
		}
	}
}
