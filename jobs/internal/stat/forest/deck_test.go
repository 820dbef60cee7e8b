package forest

import (
	"math"
	"slices"
	"testing"

	"gonum.org/v1/gonum/stat"
)

func TestDealsAreDistinctAndEven(t *testing.T) {
	const deals = 20000
	for _, count := range []int{1, 2, 15, 17, 273, 1100} {
		r := ranked(t, correlated(kinds["continuous"], count, 2, 1))
		candidates := int(math.Round(math.Sqrt(float64(count))))
		rng := random(5)
		d := newDeck(r, r.others(-1), candidates, &rng)
		times, lastDeal := make([]float64, count), make([]int, count)
		for deal := 1; deal <= deals; deal++ {
			d.deal(&rng, 1+count/8)
			for i := range candidates {
				c := d.candidate(i)
				if lastDeal[c.regulator] == deal || c.rank(1) != int(r.ranksOf(c.regulator)[1]) {
					t.Fatalf("%d regulators: number %d came twice, or with the wrong ranks", count, c.regulator)
				}
				lastDeal[c.regulator] = deal
				times[c.regulator]++
			}
		}
		expected := float64(deals*candidates) / float64(count)
		if low, high := slices.Min(times), slices.Max(times); max(expected-low, high-expected) > 5*math.Sqrt(expected) {
			t.Errorf("%d regulators were dealt %g to %g times, want about %g", count, low, high, expected)
		}
	}
}

// Copies of one regulator tie at every node, so any bias in the draw or in the
// breaking of ties shows as uneven importances.
func TestCopiesShareEvenly(t *testing.T) {
	for _, name := range []string{"continuous", "99% zeros"} {
		rows := correlated(kinds[name], 1, 300, 1)
		target := correlated(kinds["continuous"], 1, 300, 2)[0]
		got := importances(t, genie3(4000), slices.Repeat(rows, 20), target)
		if low, high := slices.Min(got), slices.Max(got); low < 0.04 || high > 0.06 {
			t.Errorf("%s: importances run from %.3f to %.3f, want about 0.05", name, low, high)
		}
	}
}

// If neighbours were drawn together, those of a strong regulator would lose to it.
func TestNoiseIsEvenAndNeighboursAreNotCoupled(t *testing.T) {
	const count, strong, runs = 400, 200, 60
	mean := make([]float64, count)
	for run := range runs {
		rows := noise(stream(uint64(run)), count, 30)
		for i, v := range importances(t, genie3(300), rows, rows[strong]) {
			mean[i] += v * count / runs
		}
	}
	mean = slices.Delete(mean, strong, strong+1)
	all, sd := stat.MeanStdDev(mean, nil)
	for name, part := range map[string][]float64{
		"first": mean[:16], "last": mean[len(mean)-16:], "neighbouring": mean[strong-8 : strong+8],
	} {
		if z := (stat.Mean(part, nil) - all) / (sd / 4); math.Abs(z) > 3.5 {
			t.Errorf("the %s 16 columns differ from the rest: z = %.1f", name, z)
		}
	}
	if r := stat.Correlation(mean[1:], mean[:len(mean)-1], nil); math.Abs(r) > 3.5/math.Sqrt(count) {
		t.Errorf("adjacent columns correlate at %.2f", r)
	}
}
