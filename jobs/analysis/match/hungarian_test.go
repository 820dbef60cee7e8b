package match

import (
	"math/rand/v2"
	"testing"
)

// bestByTrial tries every matching.
func bestByTrial(rows [][]offer, taken uint) int64 {
	if len(rows) == 0 {
		return 0
	}
	best := bestByTrial(rows[1:], taken)
	for _, o := range rows[0] {
		if taken&(1<<o.column) == 0 {
			best = max(best, o.weight+bestByTrial(rows[1:], taken|1<<o.column))
		}
	}
	return best
}

func TestMatchingAgreesWithBruteForce(t *testing.T) {
	random := rand.New(rand.NewPCG(4, 1))
	for trial := range 2000 {
		rows, columns := make([][]offer, 1+random.IntN(7)), 1+random.IntN(7)
		density, heaviest := random.Float64(), 1+random.Int64N(12)
		for row := range rows {
			for column := range columns {
				if random.Float64() < density {
					rows[row] = append(rows[row], offer{column, 1 + random.Int64N(heaviest)})
				}
			}
		}
		var total int64
		for row, column := range maxWeightMatching(t.Context(), rows, columns) {
			found := column == none
			for _, o := range rows[row] {
				if o.column == column {
					total, found = total+o.weight, true
				}
			}
			if !found {
				t.Fatalf("trial %d: row %d has no edge to its match %d", trial, row, column)
			}
		}
		if want := bestByTrial(rows, 0); total != want {
			t.Fatalf("trial %d: weight %d, want %d, for %v", trial, total, want, rows)
		}
	}
}
