package stat

import (
	"cmp"
	"math"
	"math/rand/v2"
	"slices"
	"testing"

	"gonum.org/v1/gonum/floats"
)

// Expected values are from R's rank, p.adjust, pt and scale.
func TestAgainstR(t *testing.T) {
	for name, c := range map[string]struct{ got, want []float64 }{
		"Ranks":              {Ranks([]float64{3, 1, 3, 2, 3}), []float64{4, 1, 4, 2, 4}},
		"BenjaminiHochberg":  {BenjaminiHochberg([]float64{0.04, 0.01, 0.03, 0.9}), []float64{0.16 / 3, 0.04, 0.16 / 3, 0.9}},
		"TwoSidedT":          {[]float64{TwoSidedT(-2, 10), TwoSidedT(math.Inf(1), 3)}, []float64{0.07338803, 0}},
		"Standardised, tiny": {Standardised([]float64{1e-170, 2e-170, 3e-170}), []float64{-1, 0, 1}},
		"Standardised":       {Standardised([]float64{1, 2, 3}), []float64{-1, 0, 1}},
	} {
		if !floats.EqualApprox(c.got, c.want, 1e-8) {
			t.Errorf("%s gives %v, want %v", name, c.got, c.want)
		}
	}
}

func TestEachLabelGetsItsOwnSeed(t *testing.T) {
	seeds := []uint64{Seed(1, "ab", "c"), Seed(1, "a", "bc"), Seed(2, "ab", "c"), Seed(1, "abc")}
	if slices.Sort(seeds); len(slices.Compact(seeds)) != 4 {
		t.Errorf("seeds repeat: %v", seeds)
	}
}

func TestOrderIsAStableSort(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 1))
	values := []float64{0, math.Copysign(0, -1), 1, 1 + 1e-15, 1 + 2e-15, -1, -1 - 1e-15, 5e-324, -5e-324, 1e300, math.Inf(1), math.Inf(-1), math.NaN()}
	for length := range 200 {
		x, want := make([]float64, length), make([]int, length)
		for i := range x {
			// Some lengths draw from only the first few, and some mix in values that are spread out.
			if x[i], want[i] = values[random.IntN(1+length%len(values))], i; length%3 == 0 && i%4 > 0 {
				x[i] = random.NormFloat64()
			} else if length%5 == 0 {
				x[i] = 1 + float64(random.IntN(300))*0x1p-52
			}
		}
		slices.SortStableFunc(want, func(a, b int) int { return cmp.Compare(x[a], x[b]) })
		if got := Order(x); !slices.Equal(got, want) {
			t.Fatalf("%v is ordered %v, want %v", x, got, want)
		}
	}
}
