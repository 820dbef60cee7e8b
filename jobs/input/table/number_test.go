package table

import (
	"math"
	"math/rand/v2"
	"strconv"
	"testing"
)

func TestShortNumbersHaveStrconvsBits(t *testing.T) {
	const letters = "0123456789012345678900..-"
	random := rand.New(rand.NewPCG(1, 1))
	for range 200_000 {
		cell := make([]byte, random.IntN(19))
		for i := range cell {
			cell[i] = letters[random.IntN(len(letters))]
		}
		want, err := strconv.ParseFloat(string(cell), 64)
		if got, ok := DecimalPoint.parsePlain(string(cell)); ok != (err == nil) || ok && math.Float64bits(got) != math.Float64bits(want+0) {
			t.Fatalf("%q is read as %v (%t), want %v (%v)", cell, got, ok, want, err)
		}
	}
}
