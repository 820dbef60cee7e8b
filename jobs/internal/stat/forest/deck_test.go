package forest

import (
	"math"
	"slices"
	"testing"

	"gonum.org/v1/gonum/stat"
)

// dealsEvenly checks that no deal repeats a regulator or holds self, and that the others come equally often.
func dealsEvenly(t *testing.T, count int, self int32, deal func() []int32) {
	t.Helper()
	times, lastDeal := make([]float64, count), make([]int, count)
	for number := 1; number <= 20000; number++ {
		for _, c := range deal() {
			if lastDeal[c] == number || c == self {
				t.Fatalf("%d regulators: number %d came twice, or is the target", count, c)
			}
			lastDeal[c] = number
			times[c]++
		}
	}
	if self >= 0 {
		times = slices.Delete(times, int(self), int(self)+1)
	}
	expected := stat.Mean(times, nil)
	if low, high := slices.Min(times), slices.Max(times); max(expected-low, high-expected) > 6*math.Sqrt(expected) {
		t.Errorf("%d regulators were dealt %g to %g times, want about %g", count, low, high, expected)
	}
}

func TestDealsAreDistinctAndEven(t *testing.T) {
	for _, count := range []int{2, 3, 15, 17, 273, 1100} {
		r := ranked(t, correlated(kinds["continuous"], count, 2, 1))
		c := newCrew(r)
		c.start(nil, 0, 5)
		dealsEvenly(t, count, -1, c.deal)
		for _, self := range []int{-1, 1} {
			h, deals := newHand(c.deck, self), 0
			dealsEvenly(t, count, h.self, func() (dealt []int32) {
				if deals++; deals%4 == 1 {
					c.deck.shuffle(&c.random)
					h.pickUp(&c.random)
				}
				h.deal(&c.random)
				for i := range h.size {
					by := h.candidate(i)
					if by.rank(1) != int(r.ranksOf(by.regulator)[1]) {
						t.Fatalf("%d regulators: number %d came with the wrong ranks", count, by.regulator)
					}
					dealt = append(dealt, by.regulator)
				}
				return dealt
			})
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
