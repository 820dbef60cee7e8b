package simd

import (
	"math/rand/v2"
	"testing"
)

func TestCountFlagsAgreesWithCounting(t *testing.T) {
	random, rows := rand.New(rand.NewPCG(1, 4)), make([]Flags, 700)
	raised := func(row, column, flag int) bool { return column == flag || (row*row+flag)%(column+1) == 1 }
	for row := range rows {
		for place := range 2 * FlagColumns {
			column, flag := place/2, place%2
			if raised(row, column, flag) {
				rows[row].Set(column, flag)
			}
			if rows[row].Has(column, flag) != raised(row, column, flag) {
				t.Fatalf("row %d, column %d: flag %d is not as set", row, column, flag)
			}
		}
	}
	EachKernels(func() {
		var counts FlagCounts
		for _, size := range []int{1, 0, 14, 15, 16, 30, 700} {
			picked := random.Perm(len(rows))[:size]
			CountFlags(&counts, rows, picked)
			for place := range 2 * FlagColumns {
				column, flag, want := place/2, place%2, uint16(0)
				for _, row := range picked {
					if raised(row, column, flag) {
						want++
					}
				}
				if got := uint16(counts[flag][column/4] >> (column % 4 * 16)); got != want {
					t.Fatalf("%s, %d rows: flag %d of column %d counts %d, want %d", Kernels(), size, flag, column, got, want)
				}
			}
		}
	})
}
