package measure

import (
	"math"
	"math/rand/v2"
	"testing"

	gonum "gonum.org/v1/gonum/stat"

	"mirgrid/jobs/internal/stat"
)

// The shares are counts of all orders up to 13 samples a stratum, and beyond
// that from importance sampling of the orders, within a few per cent.
func TestPIsTheShareOfOrdersThatReachRho(t *testing.T) {
	for _, c := range []struct {
		samples, strata int
		rho, share      float64
	}{
		{4, 1, 1, 1.0 / 12}, {8, 1, 0.5, 0.216}, {8, 1, 0.90476, 0.00456}, {8, 1, 1, 4.96e-5},
		{13, 1, 0.80220, 0.00155}, {13, 1, 0.95055, 3.67e-6}, {13, 1, 1, 3.21e-10},
		{20, 1, 0.50075, 0.0258}, {20, 1, 0.8, 4.5e-5}, {20, 1, 0.90075, 2.56e-7}, {20, 1, 0.95038, 1.57e-9},
		{30, 1, 0.80022, 3.22e-7}, {30, 1, 0.89989, 1.08e-10}, {50, 1, 0.6, 6.89e-6}, {50, 1, 0.80005, 1.87e-11},
		{16, 2, 0.90476, 2.25e-5}, {16, 2, 1, 1.23e-9}, {20, 5, 0.8, 8.94e-4}, {20, 5, 1, 2.51e-7},
	} {
		p := levelOf(SpearmanTest{c.samples, c.strata - 1, c.strata}.Z(c.rho, 0)).P()
		if ratio := p / c.share; ratio < 0.85 || ratio > 1.3 {
			t.Errorf("%+v: p is %.3g", c, p)
		}
	}
}

func TestZRisesWithRho(t *testing.T) {
	for _, test := range []SpearmanTest{{4, 0, 1}, {4, 1, 1}, {4, 2, 1}, {6, 1, 2}, {30, 9, 10}, {20, 0, 1}, {5000, 3, 2}} {
		for missing := range 4 {
			for i := range 1000 {
				if rho := float64(i) / 1000; !(test.Z(rho+0.001, missing) >= test.Z(rho, missing)) {
					t.Fatalf("%+v less %d samples: z falls after ρ = %v", test, missing, rho)
				}
			}
		}
	}
}

func ranksOf(d Design, features ...[]float64) *Ranks {
	ranker, rows := NewRanker(d), make([][]float64, len(features))
	for i, x := range features {
		rows[i] = ranker.Row(x)
	}
	return NewRanks(rows, ranker.Test)
}

func TestRhoIsOfTheSharedSamplesAndPartial(t *testing.T) {
	nan := math.NaN()
	x, y, age := []float64{3, 1, 4, 1, 5, 9, 2, 6}, []float64{2, 7, 1, 8, 2, 8, 3, 9}, []float64{1, 2, 3, 5, 8, 13, 21, 34}
	plain := Design{Strata: make([]int, 8)}
	xy, xa, ya := gonum.Correlation(stat.Ranks(x), stat.Ranks(y), nil), gonum.Correlation(stat.Ranks(x), age, nil), gonum.Correlation(stat.Ranks(y), age, nil)
	for name, c := range map[string]struct {
		ranks        *Ranks
		rho, samples float64
	}{
		"ties":        {ranksOf(plain, x, y), xy, 8 * math.Sqrt((1-6.0/504)*(1-12.0/504))},
		"a covariate": {ranksOf(Design{Strata: plain.Strata, Terms: [][]float64{age}}, x, y), (xy - xa*ya) / math.Sqrt((1-xa*xa)*(1-ya*ya)), 7 * math.Sqrt((1-6.0/504)*(1-12.0/504))},
		"strata": {ranksOf(Design{Strata: []int{0, 0, 0, 0, 1, 1, 1, 1}},
			[]float64{1, 2, 3, 4, 11, 12, 13, 14}, []float64{4, 3, 2, 1, 90, 80, 70, 60}), -1, 7},
		"gaps": {ranksOf(plain, []float64{nan, 1, 2, 3, 4, 5, 6, nan}, []float64{1, 3, nan, 2, 6, 4, 5, nan}),
			gonum.Correlation([]float64{1, 3, 4, 5, 6}, []float64{3, 2, 6, 4, 5}, nil), 5},
	} {
		scores, err := c.ranks.Absolute(t.Context(), []int{0}, []int{1})
		if rho, n := c.ranks.Rho(0, 1), c.ranks.Samples(1, 0); err != nil || math.Abs(rho-c.rho)+math.Abs(n-c.samples)+math.Abs(scores[0]-math.Abs(rho)) > 1e-12 {
			t.Errorf("%s: ρ is %v of %v samples, and scores %v; want %v of %v", name, rho, n, scores, c.rho, c.samples)
		}
	}
}

// Each null has 44,850 independent pairs, so about 45 should have p ≤ 0.001.
func TestPHoldsWhereSamplesAreNotPlain(t *testing.T) {
	const features, n = 300, 40
	groups, patients, age := make([]int, n), make([]int, n), make([]float64, n)
	for s := range n {
		groups[s], patients[s], age[s] = s/30, s/2, float64(s%7)
	}
	plain := Design{Strata: make([]int, n)}
	for name, c := range map[string]struct {
		design Design
		least  int // a test that is too timid has no power either
		value  func(noise []float64, s int, random *rand.Rand) float64
	}{
		"plain":        {plain, 25, func(noise []float64, s int, _ *rand.Rand) float64 { return noise[s] }},
		"a third tied": {plain, 15, func(noise []float64, s int, _ *rand.Rand) float64 { return max(noise[s], -0.4) }},
		"two classes":  {plain, 3, func(noise []float64, s int, _ *rand.Rand) float64 { return math.Copysign(1, noise[s]) }},
		"mostly zeros": {plain, 0, func(noise []float64, s int, _ *rand.Rand) float64 { return max(noise[s], 1.5) }},
		"gaps": {plain, 25, func(noise []float64, s int, random *rand.Rand) float64 {
			if random.Float64() < 0.15 {
				return math.NaN()
			}
			return noise[s]
		}},
		"groups that differ in mean and spread": {Design{Strata: groups}, 25, func(noise []float64, s int, _ *rand.Rand) float64 {
			return noise[s] + float64(groups[s])*(5+9*noise[s])
		}},
		"a covariate": {Design{Strata: plain.Strata, Terms: [][]float64{age}}, 25, func(noise []float64, s int, _ *rand.Rand) float64 { return noise[s] + age[s]/3 }},
		"two samples a patient": {Design{Strata: plain.Strata, Patients: patients}, 0, func(noise []float64, s int, _ *rand.Rand) float64 {
			return noise[s/2*2] + noise[s/2*2+1]*float64(s%2)/2
		}},
	} {
		random, rows := rand.New(rand.NewPCG(1, 1)), make([][]float64, features)
		for i := range rows {
			noise := make([]float64, n)
			for s := range noise {
				noise[s] = random.NormFloat64()
			}
			for s := range noise {
				rows[i] = append(rows[i], c.value(noise, s, random))
			}
		}
		ranks, small := ranksOf(c.design, rows...), 0
		for i := range features {
			for j := range i {
				if ranks.Level(i, j, math.Abs(ranks.Rho(i, j))).P() <= 0.001 {
					small++
				}
			}
		}
		if t.Logf("%s: %d pairs have p ≤ 0.001", name, small); small < c.least || small > 65 {
			t.Fail()
		}
	}
}
