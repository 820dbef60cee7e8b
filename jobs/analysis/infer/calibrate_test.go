//go:build calibrate

package infer

import (
	"fmt"
	"math"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"mirgrid/jobs/input"
	"mirgrid/jobs/internal/seq"
	"mirgrid/jobs/testkit"
)

// realTable is a table of real values.
type realTable struct {
	features, samples []string
	rows              [][]float64
}

func readReal(t *testing.T, file string) realTable {
	parts, err := input.ReadMatrices(new(input.Loader), []string{testkit.Shared(t, file)}, input.MatrixDefaults())
	if err != nil {
		t.Fatal(err)
	}
	return realTable{parts[0].Features, parts[0].Samples, parts[0].Rows()}
}

func (r realTable) with(rows [][]float64) realTable { return realTable{r.features, r.samples, rows} }

func (r realTable) each(change func(row []float64) []float64) realTable {
	var rows [][]float64
	for _, row := range r.rows {
		rows = append(rows, change(slices.Clone(row)))
	}
	return r.with(rows)
}

func (r realTable) logged() realTable {
	return r.each(func(row []float64) []float64 {
		for s, count := range row {
			row[s] = math.Log2(count + 1)
		}
		return row
	})
}

func (r realTable) ofSamples(samples []int) realTable {
	r = r.each(func(row []float64) []float64 { return seq.Pick(row, samples) })
	r.samples = seq.Pick(r.samples, samples)
	return r
}

// byTissue returns the places of the tumours and of the normals, each in the order of the patients.
func (r realTable) byTissue() [2][]int {
	isNormal := func(s int) bool { return strings.HasPrefix(r.samples[s][13:], "11") }
	return [2][]int{seq.Where(len(r.samples), func(s int) bool { return !isNormal(s) }), seq.Where(len(r.samples), isNormal)}
}

// shuffledWithin shuffles each row within the tumours and within the normals: in
// two orders, or in one, which keeps the two samples of a patient together.
func (r realTable) shuffledWithin(together bool, random *rand.Rand) realTable {
	tissues := r.byTissue()
	return r.each(func(row []float64) []float64 {
		before, order := slices.Clone(row), random.Perm(len(tissues[0]))
		for _, places := range tissues {
			if !together {
				order = random.Perm(len(places))
			}
			for i, s := range places {
				row[s] = before[places[order[i]]]
			}
		}
		return row
	})
}

func (r realTable) options(t *testing.T) Options {
	return tested(testkit.WriteMatrix(t, "matrix.tsv", r.features, r.samples, r.rows))
}

// Since q does not depend on the methods, and --min-score is 0, a run with no edge
// has none by any method.
func TestCalibrateInfer(t *testing.T) {
	counts, breast := readReal(t, "data/expression/tcga_kich/mirna_precursor_counts.tsv"), readReal(t, "data/prepared/breast-mirna.tsv.gz")
	kidney, prostate := counts.logged(), readReal(t, "data/prepared/prostate-mirna.tsv.gz")
	tumours := breast.ofSamples(breast.byTissue()[0])
	few := func(n int) func(*rand.Rand) realTable {
		return func(random *rand.Rand) realTable { return tumours.ofSamples(random.Perm(len(tumours.samples))[:n]) }
	}
	whole := func(r realTable) func(*rand.Rand) realTable { return func(*rand.Rand) realTable { return r } }
	everyRow := func(r realTable, random *rand.Rand) realTable { return r.with(shuffled(r.rows, random)) }
	for _, c := range []struct {
		table, null string
		draw        func(*rand.Rand) realTable
		unlink      func(realTable, *rand.Rand) realTable
	}{
		{"Kidney miRNAs as log2(count + 1)", "each row shuffled", whole(kidney), everyRow},
		{"Breast miRNAs in 20 tumours", "each row shuffled", few(20), everyRow},
		{"Breast miRNAs in 30 tumours", "each row shuffled", few(30), everyRow},
		{"Breast miRNAs in 50 tumours", "each row shuffled", few(50), everyRow},
		{"Breast miRNAs in 50 tumours, 15% imputed", "each row shuffled", func(random *rand.Rand) realTable {
			r := few(50)(random)
			return r.with(blanked(r.rows, 0.15, random))
		}, everyRow},
		{"Kidney miRNAs of tumours and normals", "each row shuffled within each", whole(kidney), func(r realTable, random *rand.Rand) realTable { return r.shuffledWithin(false, random) }},
		{"Prostate miRNAs, two samples a patient", "each row's patients shuffled", whole(prostate), func(r realTable, random *rand.Rand) realTable { return r.shuffledWithin(true, random) }},
	} {
		testkit.Nulls(t, "infer", c.table+", "+c.null+": any edge", 0.1, func(run int) bool {
			random := rand.New(rand.NewPCG(uint64(run), 1))
			o := c.unlink(c.draw(random), random).options(t)
			o.MinScore = 0
			return edgeCount(t, o) > 0
		})
		o := c.draw(rand.New(rand.NewPCG(0, 1))).options(t)
		o.MinScore = 0
		pairs := edgeCount(t, o) / 2
		if testkit.Figure(t, "infer", c.table+", as they are", fmt.Sprint(pairs, " pairs with q ≤ 0.05")); pairs < 100 {
			t.Errorf("%s have too few edges", c.table)
		}
	}
}
