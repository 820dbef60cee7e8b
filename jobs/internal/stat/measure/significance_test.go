package measure

import (
	"math"
	"slices"
	"testing"

	"gonum.org/v1/gonum/stat/combin"
)

func TestSpearmanTestCountsTheOrdersOfFewSamples(t *testing.T) {
	const n = 7
	orders, counts := combin.Permutations(n, n), map[int]float64{}
	for _, order := range orders {
		d := 0
		for i, place := range order {
			d += (i - place) * (i - place)
		}
		counts[d]++
	}
	test, reach := SpearmanTest(n), 0.0
	for d := 0; d <= 20; d += 2 {
		reach += counts[d]
		rho := 1 - 6*float64(d)/(n*n*n-n)
		if got, want := test(rho), 2*reach/float64(len(orders)); math.Abs(got-want) > 1e-12 {
			t.Errorf("ρ = %.3f has p = %v, want %v", rho, got, want)
		}
	}
	if got, want := SpearmanTest(ExactSamples)(1), 2/math.Gamma(ExactSamples+1); math.Abs(got/want-1) > 1e-9 {
		t.Errorf("a perfect order of %d has p = %v, want %v", ExactSamples, got, want)
	}
}

func TestCountingTheTailAloneChangesNoShare(t *testing.T) {
	const n, tail = 13, 45
	whole := displacementCDF(n, (n*n*n-n)/6)
	if all := whole[len(whole)-1]; math.Abs(all-1) > 1e-12 {
		t.Errorf("the shares of all orders add up to %v", all)
	}
	if got := displacementCDF(n, tail); !slices.Equal(got, whole[:tail+1]) {
		t.Errorf("the tail is %v, want %v", got, whole[:tail+1])
	}
}

func TestPFallsAsRhoRises(t *testing.T) {
	for _, n := range []int{4, wholeSamples, wholeSamples + 1, ExactSamples, ExactSamples + 1} {
		test := SpearmanTest(n)
		for i := range 1000 {
			if rho := float64(i) / 1000; test(rho+0.001) > test(rho) {
				t.Errorf("with %d samples, p rises after ρ = %v", n, rho)
			}
		}
	}
}
