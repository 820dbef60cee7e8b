package signature

import (
	"fmt"
	"math"
	"math/rand/v2"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"mirgrid/jobs/analysis/infer"
	"mirgrid/jobs/internal/seq"
	"mirgrid/jobs/testkit"
	"mirgrid/jobs/testkit/networktest"

	"gonum.org/v1/gonum/floats"
)

// cohort infers a network of correlated genes, after a change to their rows.
func cohort(t *testing.T, rows [][]float64, samples []int, change func(rows [][]float64)) string {
	var features, names []string
	own := make([][]float64, len(rows))
	for i, row := range rows {
		features, own[i] = append(features, fmt.Sprintf("G%02d", i)), seq.Pick(row, samples)
	}
	for _, sample := range samples {
		names = append(names, fmt.Sprint("S", sample))
	}
	change(own)
	o := infer.Defaults()
	o.Matrices, o.Methods = []string{testkit.WriteMatrix(t, "m.tsv", features, names, own)}, []string{"spearman"}
	return networktest.Run(t, o)
}

func pairs(rows []testkit.Row) (all []string) {
	for _, row := range rows {
		all = append(all, row["source"]+"-"+row["target"])
	}
	return all
}

func TestPlantedEdgesAreSharedOrParticular(t *testing.T) {
	rows, samples := testkit.Correlated(1, 30, 200), seq.Places(200)
	floats.AddScaled(rows[1], 3, rows[0])
	a := cohort(t, rows, samples[:100], func(rows [][]float64) { floats.AddScaled(rows[3], -4, rows[2]) })
	b := cohort(t, rows, samples[100:], func([][]float64) {})
	out := run(t, Options{Folders: []string{a, b}})
	shared, specific := pairs(out.Table("edges.tsv")), out.Table("specific.tsv")
	if shared[0] != "G00-G01" || slices.Contains(shared, "G02-G03") {
		t.Errorf("the shared edges are %v", shared)
	}
	if first := specific[0]; pairs(specific)[0] != "G02-G03" || first["network"] != filepath.Base(a) || first.Float("rho") > -0.9 {
		t.Errorf("the first particular edge is %v", first)
	}
	if others := slices.DeleteFunc(pairs(specific), func(pair string) bool { return strings.Contains(pair, "G03") }); len(others) > 1 {
		t.Errorf("%v are called particular, and were not changed", others)
	}
}

// The halves' lists of edges differ at the threshold, and the test must not be misled by that.
func TestHalvesOfOneCohortHaveNoParticularEdge(t *testing.T) {
	fired := 0
	for seed := range uint64(12) {
		rows, samples := testkit.Correlated(seed, 30, 80), rand.New(rand.NewPCG(seed, 2)).Perm(80)
		unchanged := func([][]float64) {}
		out := run(t, Options{Folders: []string{cohort(t, rows, samples[:40], unchanged), cohort(t, rows, samples[40:], unchanged)}})
		fired += min(1, len(out.Table("specific.tsv")))
	}
	if fired > 1 {
		t.Errorf("%d of 12 pairs of halves differ", fired)
	}
}

// R: 2*pnorm(-abs(atanh(0.6) - atanh(0.1))/sqrt(1.18/47 + 1.005/77))
func TestDifferenceOfTwoCorrelations(t *testing.T) {
	if p := difference(0.6, 50, 0.1, 80); math.Abs(p/0.002407393-1) > 1e-5 {
		t.Errorf("got %g", p)
	}
}
