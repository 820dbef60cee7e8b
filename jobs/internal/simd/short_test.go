package simd

import (
	"math"
	"math/rand/v2"
	"slices"
	"testing"
)

func TestShortKeepsTwelveBits(t *testing.T) {
	for _, x := range []float64{0, math.Copysign(0, -1), 1e-12, 7e-6, 0.02, 1, 6.91} {
		if got := float64(NewShort(x).Fixed(28)) / (1 << 28); math.Abs(got-x) > x/4096+0x1p-28 {
			t.Errorf("%g comes back as %g", x, got)
		}
	}
}

// Values are few, so that they often meet the bar exactly.
func TestSubtractShortsAndSiftEqualTheirTwins(t *testing.T) {
	random := rand.New(rand.NewPCG(3, 3))
	for range 200 {
		n := PaddedLength(1 + random.IntN(400))
		sums, row, values := make([]int32, n), make([]Short, n), make([]float32, n)
		for i := range n {
			sums[i], row[i], values[i] = 64*random.Int32N(4), NewShort(float64(random.IntN(4))/4), float32(random.IntN(9))
			if random.IntN(3) == 0 {
				values[i] = float32(math.Inf(1))
			}
		}
		wantSums, passed, wantPassed := slices.Clone(sums), make([]uint32, n/SiftWidth), make([]uint32, n/SiftWidth)
		subtractShortsPortable(wantSums, row, 6)
		want := siftPortable(wantPassed, values, wantSums, 0.125, -2)
		SubtractShorts(sums, row, 6, &[Coming][]Short{row, row, row, row})
		if Sift(passed, values, sums, 0.125, -2) != want || !slices.Equal(sums, wantSums) || !slices.Equal(passed, wantPassed) {
			t.Fatalf("sums %v pass as %x, want %v and %x", sums, passed, wantSums, wantPassed)
		}
	}
}
