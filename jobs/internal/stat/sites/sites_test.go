package sites

import (
	"math"
	"math/rand/v2"
	"slices"
	"testing"

	"gonum.org/v1/gonum/floats"
	"gonum.org/v1/gonum/floats/scalar"

	"mirgrid/jobs/internal/seq"
	"mirgrid/jobs/internal/stat"
	"mirgrid/jobs/internal/stat/linear"
)

const genes = 2000

// loaded draws sets that all favour the later genes.
func loaded(random *rand.Rand, count int) []Set {
	sets := make([]Set, count)
	for i := range sets {
		sets[i] = SetOf(seq.Where(genes, func(gene int) bool { return random.Float64() < 0.3*math.Pow(float64(gene)/genes, 3) }))
	}
	return sets
}

func TestWeightsFollowTheRanksOnAnyScale(t *testing.T) {
	sets := []Set{{Weights: []float64{17, 0.1, math.NaN()}}, {Weights: []float64{0.1, 0}}}
	Weigh(sets)
	weight := func(rank float64) float64 { return -math.Log(1 - 0.997*(rank-0.5)/4) }
	if got := slices.Concat(sets[0].Weights, sets[1].Weights); !floats.EqualApprox(got, []float64{weight(4), weight(2.5), 1, weight(2.5), weight(1)}, 1e-12) {
		t.Errorf("weights %v", got)
	}
}

func TestFewSetsGiveFishersTest(t *testing.T) {
	sets := []Set{SetOf(seq.Places(100))}
	o := NewIndex(NewLoad(genes, sets), sets).Test(seq.Places(130)[90:])[0]
	if want := stat.HypergeometricTail(10, 100, 40, genes); o.P != want || len(o.Genes) != 10 || !scalar.EqualWithinAbs(o.Expected, 2, 1e-9) {
		t.Errorf("overlap %+v, want p = %g", o, want)
	}
}

func TestMuchTargetedListsOverlapNoSetBeyondChance(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 1))
	sets := loaded(random, 100)
	index, fired := NewIndex(NewLoad(genes, sets), sets), 0
	for _, list := range loaded(random, 100) {
		if slices.Min(QValues(index.Test(seq.Convert[int](list.Genes)))) <= 0.05 {
			fired++
		}
	}
	if planted := index.Test(seq.Convert[int](sets[7].Genes[:30]))[7]; fired > 7 || planted.P > 1e-10 {
		t.Errorf("%d of 100 lists fired, and a set's own genes have p = %g", fired, planted.P)
	}
}

// The sparse arithmetic must agree with least squares on dense columns.
func TestScoresAreThoseOfAdjustedColumns(t *testing.T) {
	random := rand.New(rand.NewPCG(2, 2))
	sets := loaded(random, 30)
	load, y, covariate := NewLoad(genes, sets), make([]float64, genes), make([]float64, genes)
	for gene := range y {
		y[gene], covariate[gene] = random.NormFloat64(), random.Float64()
	}
	dense := func(s Set) []float64 {
		column := make([]float64, genes)
		for _, gene := range s.Genes {
			column[gene] = 1
		}
		return column
	}
	model := linear.Basis{}.With(covariate, dense(sets[0]))
	for k := range strata {
		model = model.With(dense(SetOf(seq.Where(genes, func(gene int) bool { return load.stratum[gene] == k }))))
	}
	want := make([]float64, len(sets))
	for i := 1; i < len(sets); i++ {
		column := model.Residual(dense(sets[i]))
		want[i] = floats.Dot(column, y) / floats.Norm(column, 2)
	}
	adjusted := Adjust(load, sets).With(covariate)
	adjusted = adjusted.With(adjusted.Column(sets[0]))
	if adjusted.Remove(y); !floats.EqualApprox(adjusted.Scores(y), want, 1e-9) {
		t.Errorf("scores %v, want %v", adjusted.Scores(y), want)
	}
}
