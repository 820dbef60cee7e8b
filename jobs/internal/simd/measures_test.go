package simd

import (
	"math"
	"math/rand/v2"
	"slices"
	"testing"
)

func TestInformationIsTheLogarithmInEveryKernel(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	rhos := []float64{0, 1, -1, 1 + 1e-15, math.Sqrt(0.5)}
	for doublings := range 21 { // where one more doubling is needed
		rho := math.Sqrt(1 - math.Ldexp(math.Sqrt2/2, -doublings))
		rhos = append(rhos, rho, math.Nextafter(rho, 0), math.Nextafter(rho, 1))
	}
	for range 10_000 {
		rhos = append(rhos, math.Tanh(3*random.NormFloat64()))
	}
	got, twin := slices.Clone(rhos), slices.Clone(rhos)
	Information(got)
	informationPortable(twin)
	for i, rho := range rhos {
		if want := -math.Log(max(1-float64(rho*rho), 1e-6)) / 2; got[i] != twin[i] || math.Abs(got[i]-want) > 1e-13 {
			t.Fatalf("ρ = %v gives %v and %v, want %v", rho, got[i], twin[i], want)
		}
	}
}

func TestCentredDistancesAreRoundedOnce(t *testing.T) {
	rows := normalRows[float64](rand.New(rand.NewPCG(1, 2)), 2, 20)
	for length := range 20 {
		got, exact := make([]float32, length+1), make([]float64, length+1)
		CentredDistances(got[:length], 0.3, 0.7, rows[0], rows[1])
		CentredDistances(exact[:length], 0.3, 0.7, rows[0], rows[1])
		if !slices.EqualFunc(got, exact, func(a float32, b float64) bool { return a == float32(b) }) {
			t.Errorf("length %d: %v, want %v", length, got, exact)
		}
	}
}
