package modules

import (
	"math"
	"math/rand/v2"
	"slices"
	"testing"

	"mirgrid/jobs/internal/stat"
)

// leaveOneOutBySorting sorts all distances for every sample and prefix.
func leaveOneOutBySorting(genes [][]float64, levels []uint8) []int {
	correct := make([]int, len(genes))
	for i, level := range levels {
		distances := make([]float64, len(levels))
		distances[i] = math.Inf(1)
		for g, values := range genes {
			for j, v := range values {
				distances[j] += float64((v - values[i]) * (v - values[i]))
			}
			votes := make([]int, levelCount)
			for _, j := range stat.Order(distances)[:neighbourCount(len(levels))] {
				votes[levels[j]]++
			}
			if slices.Index(votes, slices.Max(votes)) == int(level) {
				correct[g]++
			}
		}
	}
	return correct
}

func TestLeaveOneOutAgreesWithSorting(t *testing.T) {
	random := rand.New(rand.NewPCG(7, 2))
	for trial := range 120 {
		samples := 4 + random.IntN(100)
		levels := discretise(normal(random, samples))
		if trial%2 == 0 { // even levels make close votes
			for i := range levels {
				levels[i] = uint8(random.IntN(levelCount))
			}
		}
		genes := make([][]float64, 8)
		for g := range genes {
			genes[g] = normal(random, samples)
			for i, v := range genes[g] { // as they are, coarse, or mostly zero
				genes[g][i] = []float64{v + float64(levels[i]), math.Round(v), max(0, v-1)}[trial%3]
			}
		}
		if got, want := leaveOneOut(t.Context(), genes, levels, nil), leaveOneOutBySorting(genes, levels); !slices.Equal(got, want) {
			t.Fatalf("trial %d, %d samples: %v, want %v", trial, samples, got, want)
		}
	}
}

// Whole numbers give exact distances, and standardising them must break no tie.
func TestDistancesThatTieExactlyTie(t *testing.T) {
	random := rand.New(rand.NewPCG(3, 4))
	for trial := range 50 {
		levels, tenths, values := make([]uint8, 60), make([]float64, 60), make([]float64, 60)
		for i := range levels {
			levels[i], tenths[i] = uint8(random.IntN(levelCount)), float64(50+random.IntN(30))
			values[i] = tenths[i] / 10
		}
		got := leaveOneOut(t.Context(), [][]float64{stat.Standardised(values)}, levels, nil)
		if want := leaveOneOutBySorting([][]float64{tenths}, levels); !slices.Equal(got, want) {
			t.Fatalf("trial %d: %v, want %v", trial, got, want)
		}
	}
}
