package testkit

import (
	"cmp"
	"fmt"
	"math"
	"math/rand/v2"
	"os"
	"strconv"
	"strings"
	"testing"

	"mirgrid/jobs/internal/seq"

	"gonum.org/v1/gonum/floats"
)

// Nulls runs a job on as many tables with the link broken as MIRGRID_NULLS says,
// or 100, and prints a row of the calibration table. It fails if the job finds
// something in more runs than a test at the limit, a share such as 0.1, would.
func Nulls(t testing.TB, job, null string, limit float64, fires func(run int) bool) {
	t.Helper()
	runs, err := strconv.Atoi(cmp.Or(os.Getenv("MIRGRID_NULLS"), "100"))
	check(t, err)
	fired := len(seq.Where(runs, fires))
	Figure(t, job, null, fmt.Sprintf("%d of %d runs", fired, runs))
	if float64(fired) > math.Ceil(limit*float64(runs)) {
		t.Errorf("%s finds something in %d of %d runs on %s; the limit is %.0f%%", job, fired, runs, null, 100*limit)
	}
}

// Figure prints a row of the calibration table.
func Figure(t testing.TB, job, what string, value any) {
	t.Helper()
	fmt.Printf("| `%s` | %s | %v |\n", job, what, value)
}

// Correlated simulates logged expression whose features share five hidden
// factors, as real genes do. The factors explain about half of the variance.
func Correlated(seed uint64, features, samples int) [][]float64 {
	random := rand.New(rand.NewPCG(seed, 1))
	noise := func() []float64 {
		values := make([]float64, samples)
		for j := range values {
			values[j] = 0.5 * random.NormFloat64()
		}
		return values
	}
	factors := [][]float64{noise(), noise(), noise(), noise(), noise()}
	rows := make([][]float64, features)
	for i := range rows {
		rows[i] = noise()
		floats.AddConst(6+6*random.Float64(), rows[i])
		for _, factor := range factors {
			floats.AddScaled(rows[i], random.NormFloat64()/math.Sqrt(float64(len(factors))), factor)
		}
	}
	return rows
}

// WriteMatrix saves a matrix in a new file with the given name, and returns its path.
func WriteMatrix(t testing.TB, name string, features, samples []string, rows [][]float64) string {
	t.Helper()
	text := []byte("id\t" + strings.Join(samples, "\t"))
	for i, row := range rows {
		text = append(append(text, '\n'), features[i]...)
		for _, v := range row {
			text = strconv.AppendFloat(append(text, '\t'), v, 'g', 8, 64)
		}
	}
	return WriteFile(t, name, string(text)+"\n")
}
