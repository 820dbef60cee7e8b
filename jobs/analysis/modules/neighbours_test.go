package modules

import (
	"math"
	"math/rand/v2"
	"slices"
	"testing"

	"mirgrid/jobs/internal/seq"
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

func TestAPatientsOwnSamplesDoNotVote(t *testing.T) {
	// Each patient's three samples are alike, and the nearest other patient is at another level.
	var values []float64
	var levels []uint8
	var patients []int
	for sample := range 12 {
		patient := sample / 3
		values, levels, patients = append(values, float64(patient*patient)), append(levels, uint8(patient%2)), append(patients, patient)
	}
	if own, others := leaveOneOut(t.Context(), [][]float64{values}, levels, nil), leaveOneOut(t.Context(), [][]float64{values}, levels, patients); own[0] != 12 || others[0] != 0 {
		t.Errorf("%d are right with their own patient's votes, and %d without", own[0], others[0])
	}
}

func TestVotingOnOthersAgreesWithLeavingOneOut(t *testing.T) {
	random := rand.New(rand.NewPCG(7, 5))
	for range 20 { // 30 samples and 29 both have 5 neighbours
		genes := [][]float64{normal(random, 30), normal(random, 30)}
		levels, correct := discretise(genes[0]), 0
		for i := range levels {
			held := []int{i}
			correct += voteOnOthers([][]float64{seq.Without(genes[0], held), seq.Without(genes[1], held)}, seq.Without(levels, held),
				[][]float64{{genes[0][i]}, {genes[1][i]}}, levels[i:i+1])
		}
		if want := leaveOneOutBySorting(genes, levels)[1]; correct != want {
			t.Fatalf("%d are right, want %d", correct, want)
		}
	}
}
