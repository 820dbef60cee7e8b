package infer

import (
	"bytes"
	"fmt"
	"math"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"github.com/sbinet/npyio/npy"

	"mirgrid/jobs"
	"mirgrid/jobs/input"
	"mirgrid/jobs/testkit"
)

// simulate draws features that share a few factors, rounded so that some values tie.
func simulate(seed uint64, features, samples int, signal float64) [][]float64 {
	random := rand.New(rand.NewPCG(seed, 0))
	rows := make([][]float64, 3+features)
	for i := range rows {
		loading := signal * random.NormFloat64()
		for s := range samples {
			value := random.NormFloat64()
			if i >= 3 {
				value += loading * rows[i%3][s]
			}
			rows[i] = append(rows[i], math.Round(100*value)/100)
		}
	}
	return rows[3:]
}

func name(feature int) string { return fmt.Sprintf("G%04d", feature) }

func matrixFile(t *testing.T, rows [][]float64) string {
	return shuffledFile(t, rows, func(int, func(i, j int)) {})
}

func shuffledFile(t *testing.T, rows [][]float64, shuffle func(n int, swap func(i, j int))) string {
	order := func(n int) []int {
		places := make([]int, n)
		for i := range places {
			places[i] = i
		}
		shuffle(n, func(i, j int) { places[i], places[j] = places[j], places[i] })
		return places
	}
	var text strings.Builder
	samples := order(len(rows[0]))
	text.WriteString("id")
	for _, s := range samples {
		fmt.Fprintf(&text, "\tsample%04d", s)
	}
	for _, i := range order(len(rows)) {
		text.WriteString("\n" + name(i))
		for _, s := range samples {
			fmt.Fprint(&text, "\t", rows[i][s])
		}
	}
	return testkit.WriteFile(t, "matrix.tsv", text.String()+"\n")
}

func listFile(t *testing.T, features ...int) []string {
	var text string
	for _, feature := range features {
		text += name(feature) + "\n"
	}
	return []string{testkit.WriteFile(t, "list.txt", text)}
}

// options are the defaults with small forests, every matrix, and any q.
func options(matrix string, methods ...string) Options {
	o := Defaults()
	o.Matrices, o.Trees, o.MethodMatrices, o.MaxQ = []string{matrix}, 20, true, 1
	if methods != nil {
		o.Methods = methods
	}
	return o
}

func run(t *testing.T, o Options) testkit.Outcome {
	t.Helper()
	draft := &jobs.Draft{Seed: 1}
	job, err := Prepare(draft, new(input.Loader), o)
	if err != nil {
		t.Fatal(err)
	}
	return testkit.Run(t, Analysis, draft, job)
}

// matrix reads a result's matrix with the npy library, as rows.
func matrix(t *testing.T, outcome testkit.Outcome, name string) [][]float32 {
	t.Helper()
	var values []float32
	if err := npy.Read(bytes.NewReader(outcome.Files[name+".npy"]), &values); err != nil {
		t.Fatalf("%s.npy: %v", name, err)
	}
	return slices.Collect(slices.Chunk(values, len(lines(outcome, "targets.txt"))))
}

func lines(outcome testkit.Outcome, file string) []string {
	return strings.Fields(string(outcome.Files[file]))
}

// offDiagonal lists the scores of all pairs, row by row.
func offDiagonal(m [][]float32) (scores []float64) {
	for i, row := range m {
		for j, score := range row {
			if i != j {
				scores = append(scores, float64(score))
			}
		}
	}
	return scores
}

// ends returns the numbers of an edge's features.
func ends(row testkit.Row) (source, target int) {
	_, _ = fmt.Sscanf(row["source"]+row["target"], "G%04dG%04d", &source, &target)
	return source, target
}

func near(t *testing.T, what string, got, want, tolerance float64) {
	t.Helper()
	if !(math.Abs(got-want) <= tolerance) {
		t.Fatalf("%s is %g, want %g within %g", what, got, want, tolerance)
	}
}
