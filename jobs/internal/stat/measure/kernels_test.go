package measure

import (
	"crypto/sha256"
	"fmt"
	"math/rand/v2"
	"testing"

	"mirgrid/jobs/internal/seq"
	"mirgrid/jobs/internal/simd"
	"mirgrid/storage"
)

// wholeNumbers returns related features that no processor can round differently:
// continuous, tied and sparse ones in turn.
func wholeNumbers(features, samples int) [][]float64 {
	random, rows := rand.New(rand.NewPCG(5, 0)), simd.Rows[float64](features, samples)
	for s := range samples {
		factor := random.IntN(5000)
		for i, row := range rows {
			value := random.IntN(10_000) + factor
			row[s] = float64([]int{value, value / 3000, max(0, value-11_500)}[i%3])
		}
	}
	return rows
}

// The digest changes with the methods. It is here so that a run under emulation
// shows whether another processor gives the same bits, before any rounding to a grid.
func TestEveryProcessorGivesTheSameBits(t *testing.T) {
	simd.EachKernels(func() {
		digest := sha256.New()
		add := func(scores []float64, err error) {
			if err != nil {
				t.Fatal(err)
			}
			digest.Write(storage.Array[float64](scores).Bytes())
		}
		for _, rows := range [][][]float64{wholeNumbers(40, 70), wholeNumbers(6, ProductSamples+1)} {
			ctx, all, spearman := t.Context(), seq.Places(len(rows)), Spearman(rows)
			add(Pearson(rows).Absolute(ctx, all, all))
			add(NewDistances(rows).Correlations(ctx, all, all))
			backgrounds, err := spearman.Backgrounds(ctx, all, all)
			add(nil, err)
			add(spearman.CLR(ctx, backgrounds, all, all))
			mrnetb, err := NewMRNETB(ctx, spearman, all)
			add(nil, err)
			add(mrnetb.Scores(ctx, all))
		}
		if got := fmt.Sprintf("%.6x", digest.Sum(nil)); got != "fe1e48fab189" {
			t.Errorf("%s: the digest is %s", simd.Kernels(), got)
		}
	})
}
