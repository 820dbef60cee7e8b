package forest

import (
	"testing"

	"mirgrid/jobs/internal/seq"
)

// BenchmarkGenie3 times one batch of targets with 100 trees.
func BenchmarkGenie3(b *testing.B) {
	benchmarkShapes(b, func(b *testing.B, rows [][]float64) {
		r := ranked(b, rows)
		for b.Loop() {
			gains(b, r, firstTargets(rows, Batch), 100, 1)
		}
	})
}

// BenchmarkBoost times one batch of targets.
func BenchmarkBoost(b *testing.B) {
	benchmarkShapes(b, func(b *testing.B, rows [][]float64) {
		curves, err := NewCurves(b.Context(), rows, len(rows))
		for err == nil && b.Loop() {
			_, err = curves.Boost(b.Context(), rows[:boostBatch], seq.Places(boostBatch))
		}
		if err != nil {
			b.Fatal(err)
		}
	})
}

func benchmarkShapes(b *testing.B, measure func(*testing.B, [][]float64)) {
	b.Run("breast", func(b *testing.B) { measure(b, sharedMatrix(b, "data/prepared/breast-4343.tsv.gz", 1)) })
	for _, s := range []struct {
		name, kind        string
		features, samples int
	}{
		{"few", "continuous", 2000, 50}, {"many", "continuous", 500, 2000}, {"narrow", "continuous", 100, 100},
		{"tied", "tied", 4343, 267}, {"mostly 0", "mostly 0", 4343, 267}, {"99% zeros", "99% zeros", 4343, 267},
		{"cells", "mostly 0", 1500, 10000},
	} {
		b.Run(s.name, func(b *testing.B) { measure(b, correlated(kinds[s.kind], s.features, s.samples, 1)) })
	}
}
