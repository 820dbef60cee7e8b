package contrast

import (
	"math"
	"reflect"
	"slices"
	"testing"

	"mirgrid/jobs/input"
	"mirgrid/jobs/internal/seq"
	"mirgrid/jobs/internal/stat/linear"
	"mirgrid/jobs/testkit"
)

func TestBandsChangeNoResult(t *testing.T) {
	const features, samples = 120, 30
	s := Study{Features: make([]string, features), Samples: make([]string, samples), Values: slices.Concat(testkit.Correlated(1, features, samples)...)}
	for i := range samples {
		s.SizeFactors, s.Design.Tested = append(s.SizeFactors, math.Exp2(float64(i%3))), append(s.Design.Tested, float64(i%2))
	}
	s.Variants = []linear.Design{s.Design.With(s.Design.Tested)}
	c := Comparison{Features: features, Cases: samples / 2, Controls: samples / 2, Variants: 1, Voom: true, Surrogates: 2}
	m, err := c.models(t.Context(), s)
	if err != nil {
		t.Fatal(err)
	}
	inBandsOf := func(size int) Result {
		var bands []band
		for part := range slices.Chunk(seq.Places(features), size) {
			b, err := c.fit(t.Context(), s, m, part)
			if err != nil {
				t.Fatal(err)
			}
			bands = append(bands, b)
		}
		return c.moderate(s, m, bands)
	}
	whole := inBandsOf(features)
	if !reflect.DeepEqual(whole, inBandsOf(7)) {
		t.Error("the results differ")
	}
	if whole.DF != samples-2 || len(whole.Variants[0].P) > 0 {
		t.Errorf("the rotation test has %d degrees of freedom, and a confounded variant %d p-values", whole.DF, len(whole.Variants[0].P))
	}
}

func TestAutoLeavesSmallStudiesUnadjusted(t *testing.T) {
	for _, c := range []struct {
		features, df int
		asked        string
		want         int
	}{{5000, 19, Auto, 0}, {49, 100, Auto, 0}, {5000, 21, "Auto", 5}, {5000, 1000, Auto, 20}, {60, 4, "1", 1}} {
		comparison := Comparison{Features: c.features}
		if err := comparison.setSurrogates(new(input.Loader), c.asked, c.df); err != nil || comparison.Surrogates != c.want {
			t.Errorf("%+v allows %d surrogate variables (%v)", c, comparison.Surrogates, err)
		}
	}
}
