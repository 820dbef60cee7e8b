package linear

import (
	"math"

	gonumstat "gonum.org/v1/gonum/stat"
	"gonum.org/v1/gonum/stat/distuv"

	"mirgrid/jobs/internal/stat"
)

// SetCorrelation is what the competitive test assumes between the rows of a set.
const SetCorrelation = 0.01

// Evidence is a test's two-sided p-value, and the direction that it points in.
type Evidence struct {
	P  float64
	Up bool
}

// OneSided returns the p-value of a rise, or of a fall.
func (e Evidence) OneSided(up bool) float64 {
	if e.Up == up {
		return e.P / 2
	}
	return 1 - e.P/2
}

// SetTest asks two things of a set of rows. Either test alone fires too easily:
// nearly any set changes in a tumour, and correlated rows stand out by chance.
type SetTest struct {
	// Rotation asks whether the set changed, and Competitive whether it changed more than the other rows.
	Rotation, Competitive Evidence
}

// OneSided returns the p-value of the claim that both tests find a rise, or a fall.
func (t SetTest) OneSided(up bool) float64 {
	return max(t.Rotation.OneSided(up), t.Competitive.OneSided(up))
}

// P is the larger of the two p-values, or 1 where the tests point opposite ways.
func (t SetTest) P() float64 { return min(1, 2*t.OneSided(t.Competitive.Up)) }

// SetTester tests sets of a fit's rows.
type SetTester struct {
	fit Fit
	// z holds the normal deviate that has each row's p-value and sign.
	z              []float64
	mean, variance float64
}

// Sets returns the tester of sets of the rows.
func (f Fit) Sets() SetTester {
	t := SetTester{fit: f, z: make([]float64, len(f.P))}
	for i, p := range f.P {
		t.z[i] = math.Copysign(distuv.UnitNormal.Quantile(max(p/2, 1e-300)), f.T[i])
	}
	t.mean, t.variance = gonumstat.MeanVariance(t.z, nil)
	return t
}

// Test tests a set of distinct rows.
func (t SetTester) Test(set []int32) SetTest { return SetTest{t.rotation(set), t.competitive(set)} }

// rotation is the limit of the rotation test of the set's mean as the rotations
// grow many (fry; Wu et al. 2010): the t-test of the summed effects against the
// summed residuals, which carry the correlation between the rows.
func (t SetTester) rotation(set []int32) Evidence {
	samples := len(t.fit.Residuals) / len(t.z)
	effect, residuals := 0.0, make([]float64, samples)
	for _, row := range set {
		effect += t.fit.Effects[row]
		for s, residual := range t.fit.Residuals[int(row)*samples:][:samples] {
			residuals[s] += float64(residual)
		}
	}
	return tTest(effect, Squares(residuals)/float64(t.fit.DF), float64(t.fit.DF))
}

// competitive is the two-sample t-test of z inside and outside the set, with the
// variance of the set's mean inflated by 1 + (m − 1)ρ (camera; Wu and Smyth 2012).
func (t SetTester) competitive(set []int32) Evidence {
	all, inside := float64(len(t.z)), float64(len(set))
	outside, excess := all-inside, 0.0
	if outside == 0 || all < 3 {
		return Evidence{P: 1}
	}
	for _, row := range set {
		excess += t.z[row] - t.mean
	}
	difference := excess * all / (inside * outside)
	pooled := max(0, (all-1)*t.variance-difference*excess) / (all - 2)
	return tTest(difference, pooled*((1+(inside-1)*SetCorrelation)/inside+1/outside), all-2)
}

func tTest(effect, variance, df float64) Evidence {
	if effect == 0 {
		return Evidence{P: 1}
	}
	return Evidence{stat.TwoSidedT(effect/math.Sqrt(variance), df), effect > 0}
}
