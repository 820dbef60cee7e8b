package forest

import (
	"compress/gzip"
	"io"
	"math"
	"math/rand/v2"
	"os"
	"strconv"
	"strings"
	"testing"

	"mirgrid/jobs/testkit"
)

// sharedCells reads a tab-separated file of the shared data.
func sharedCells(t testing.TB, name string) [][]string {
	t.Helper()
	text, err := os.ReadFile(testkit.Shared(t, name))
	if err == nil && strings.HasSuffix(name, ".gz") {
		var unpacked io.Reader
		if unpacked, err = gzip.NewReader(strings.NewReader(string(text))); err == nil {
			text, err = io.ReadAll(unpacked)
		}
	}
	if err != nil {
		t.Fatal(err)
	}
	var cells [][]string
	for line := range strings.Lines(string(text)) {
		if fields := strings.Fields(line); len(fields) > 0 {
			cells = append(cells, fields)
		}
	}
	return cells
}

// sharedMatrix reads the numbers below a header line and after some label columns.
func sharedMatrix(t testing.TB, name string, labels int) [][]float64 {
	t.Helper()
	var rows [][]float64
	for _, fields := range sharedCells(t, name)[1:] {
		row := make([]float64, len(fields)-labels)
		for i, field := range fields[labels:] {
			var err error
			if row[i], err = strconv.ParseFloat(field, 64); err != nil {
				t.Fatal(err)
			}
		}
		rows = append(rows, row)
	}
	return rows
}

// A kind of data turns a standard normal value into one of its own.
type kind func(z float64) float64

var kinds = map[string]kind{
	"continuous": func(z float64) float64 { return z },
	"tied":       func(z float64) float64 { return max(-2, min(2, math.Round(z))) },
	"mostly 0":   func(z float64) float64 { return zeroWithin(z, 1.28) },
	"99% zeros":  func(z float64) float64 { return zeroWithin(z, 2.576) },
	"outliers":   func(z float64) float64 { return math.Exp(z * z * z) },
}

func zeroWithin(z, bound float64) float64 {
	if math.Abs(z) < bound {
		return 0
	}
	return z
}

// correlated returns features that follow one of ten hidden factors each.
func correlated(k kind, features, samples int, seed uint64) [][]float64 {
	rng := stream(seed)
	factors := noise(rng, 10, samples)
	rows := noise(rng, features, samples)
	for i, row := range rows {
		for s := range row {
			row[s] = k(0.8*row[s] + 0.6*factors[i%len(factors)][s])
		}
	}
	return rows
}

func stream(seed uint64) *rand.Rand { return rand.New(rand.NewPCG(seed, 1)) }

func noise(rng *rand.Rand, features, samples int) [][]float64 {
	rows := make([][]float64, features)
	for i := range rows {
		rows[i] = make([]float64, samples)
		for s := range rows[i] {
			rows[i][s] = rng.NormFloat64()
		}
	}
	return rows
}
