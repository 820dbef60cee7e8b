package normalise

import (
	"fmt"
	"math"
	"math/rand/v2"
	"slices"
	"testing"

	"pgregory.net/rapid"
)

var na = math.NaN()

func TestQuantiles(t *testing.T) {
	rows := [][]float64{{5, 4, 3}, {2, 1, 4}, {3, 4, 6}, {4, 2, 8}}
	Quantiles(rows)
	// From limma's normalizeQuantiles.
	if got, want := fmt.Sprintf("%.3f", rows), "[[5.667 5.167 2.000] [2.000 2.000 3.000] [3.000 5.167 4.667] [4.667 3.000 5.667]]"; got != want {
		t.Errorf("got %s, want %s", got, want)
	}
}

func TestSizeFactors(t *testing.T) {
	var rows [][]float64
	for i := 1; i <= 60; i++ {
		rows = append(rows, []float64{float64(i), float64(i*i%17 + 1), float64(100 - i)})
	}
	// In R: apply(log(x) - rowMeans(log(x)), 2, function(r) exp(median(r))). A row with a zero has no say.
	if got, want := fmt.Sprintf("%.6f", SizeFactors(append(rows, []float64{0, 900, 9}))), "[1.273649 0.355119 2.878533]"; got != want {
		t.Errorf("got %s, want %s", got, want)
	}
	if got := fmt.Sprintf("%.2f", SizeFactors([][]float64{{1, 4, 0}, {2, 8, na}})); got != "[0.50 2.00 1.00]" {
		t.Errorf("with a gap in every row, got %s", got)
	}
}

func TestLog2(t *testing.T) {
	rows := [][]float64{{0, 2046, na}}
	if Log2(rows, []float64{1, 2, 1}, 1); fmt.Sprint(rows) != "[[0 10 NaN]]" {
		t.Errorf("got %v", rows)
	}
}

func TestLeast(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		keys := rapid.SliceOfN(rapid.Uint64Range(0, 40), 30, 200).Draw(t, "keys")
		n := rapid.IntRange(1, len(keys)).Draw(t, "n")
		want := slices.Sorted(slices.Values(keys))[:n]
		if got := least(keys, n); got[n-1] != want[n-1] || !slices.Equal(slices.Sorted(slices.Values(got)), want) {
			t.Fatalf("got %v, want %v", got, want)
		}
	})
}

func TestImpute(t *testing.T) {
	rows := [][]float64{{1, 2, na, 4}, {1, 2, na, 4.5}, {1.5, na, 3, 4}, {2, 3, 5, 5}, {0, 1, 10, 2}, {9, 9, 9, 9}}
	Impute(rows, 2)
	// From scikit-learn's KNNImputer(n_neighbors=3).
	if got, want := fmt.Sprintf("%.4f", []float64{rows[0][2], rows[1][2], rows[2][1]}), "[6.0000 6.0000 2.3333]"; got != want {
		t.Errorf("got %s, want %s", got, want)
	}
	alone := [][]float64{{1, na, 5}}
	if Impute(alone, 1); alone[0][1] != 3 {
		t.Errorf("with no neighbour, got %v, want the mean", alone)
	}
}

func TestShortlistsFindTheNearest(t *testing.T) {
	// Modules of 10 features, each at its own level, with 3% missing.
	simulate := func() (rows [][]float64) {
		random := rand.New(rand.NewPCG(5, 6))
		shared := make([]float64, 50)
		for i := range 1500 {
			level, row := 10*random.Float64(), make([]float64, len(shared))
			for j := range row {
				if i%10 == 0 {
					shared[j] = level + random.NormFloat64()
				}
				if row[j] = shared[j] + 0.5*random.NormFloat64(); random.Float64() < 0.03 {
					row[j] = na
				}
			}
			rows = append(rows, row)
		}
		return rows
	}
	exact, quick, threaded := simulate(), simulate(), simulate()
	impute(exact, 1, math.MaxInt)
	impute(quick, 1, 0)
	impute(threaded, 3, 0)
	differ := 0
	for i := range exact {
		if !slices.Equal(quick[i], threaded[i]) {
			t.Fatalf("row %d depends on the threads", i)
		}
		if !slices.Equal(quick[i], exact[i]) {
			differ++
		}
	}
	if differ > len(exact)/100 {
		t.Errorf("%d rows differ from the exact search", differ)
	}
}
