package modules

import (
	"fmt"
	"math"
	"slices"
	"strings"
	"testing"

	"mirgrid/jobs/internal/seq"
	"mirgrid/jobs/internal/simd"
	"mirgrid/jobs/internal/stat"
	"mirgrid/jobs/testkit"
)

func numbered(format string, n int) (names []string) {
	for i := range n {
		names = append(names, fmt.Sprintf(format, i+1))
	}
	return names
}

// unrelated has miRNAs that have nothing to do with the genes, whose sets and
// interactions join those that move together. change edits both matrices.
func unrelated(t *testing.T, seed uint64, change func(rows [][]float64)) Options {
	const samples = 48
	mirnas, genes, names := testkit.Correlated(2*seed, 8, samples), testkit.Correlated(2*seed+1, 120, samples), numbered("G%d", 120)
	sets, ppi := "", "gene1\tgene2\n"
	for g, row := range genes {
		distances := make([]float64, len(genes))
		for other := range genes {
			distances[other] = -math.Abs(correlation(stat.Standardised(row), stat.Standardised(genes[other])))
		}
		nearest := seq.Pick(names, stat.Order(distances)[:10])
		sets += fmt.Sprintf("set%d\t-\t%s\n", g, strings.Join(nearest, "\t"))
		for _, partner := range nearest[1:] {
			ppi += names[g] + "\t" + partner + "\n"
		}
	}
	change(mirnas)
	change(genes)
	o := Defaults()
	o.MiRNA = []string{testkit.WriteMatrix(t, "mirna.tsv", numbered("hsa-miR-%d-5p", 8), numbered("s%d", samples), mirnas)}
	o.MRNA = []string{testkit.WriteMatrix(t, "mrna.tsv", names, numbered("s%d", samples), genes)}
	o.Size, o.PPI, o.GeneSets = 10, []string{testkit.WriteFile(t, "ppi.tsv", ppi)}, []string{testkit.WriteFile(t, "sets.gmt", sets)}
	sheet := "sample\ttwins\tbatch\n"
	for i := range samples {
		sheet += fmt.Sprintf("s%d\tp%d\tb%d\n", i+1, i/2, i/4)
	}
	o.Cohort.Samples = testkit.WriteFile(t, "sheet.tsv", sheet)
	return o
}

// fires says whether any method finds a supported module, a gene set or interactions.
func fires(out testkit.Outcome) bool {
	return slices.ContainsFunc(out.Table("methods.tsv"), func(row testkit.Row) bool {
		return row.Float("supported")+row.Float("with_interactions")+row.Float("with_gene_set") > 0
	})
}

func TestFindsNothingInUnrelatedMatrices(t *testing.T) {
	const runs = 20
	fired := seq.Where(runs, func(seed int) bool { return fires(run(t, unrelated(t, uint64(seed), func([][]float64) {}))) })
	if len(fired) > runs/10 {
		t.Errorf("runs %v of %d find something", fired, runs)
	}
}

func TestPatientsAndBatchesAreNotTakenForModules(t *testing.T) {
	twins := unrelated(t, 1, func(rows [][]float64) {
		for _, row := range rows {
			for i := 1; i < len(row); i += 2 {
				row[i] = row[i-1] + 0.01*row[i]
			}
		}
	})
	batches := unrelated(t, 1, func(rows [][]float64) {
		for _, row := range rows {
			simd.AddScaled(row, 1, slices.Concat(slices.Repeat([]float64{3}, 24), make([]float64, 24)))
		}
	})
	if !fires(run(t, twins)) || !fires(run(t, batches)) {
		t.Error("the simulated studies mislead no method")
	}
	twins.Cohort.Patient, batches.Cohort.Covariates = "twins", []string{"batch"}
	if byPatient, byBatch := fires(run(t, twins)), fires(run(t, batches)); byPatient || byBatch {
		t.Errorf("something is found with --patient: %t; with --covariates: %t", byPatient, byBatch)
	}
}

func TestTwinsCountAsOne(t *testing.T) {
	a, patients := []float64{1, 1, -1, -1}, []int{0, 0, 1, 1}
	if twins, unlike := designEffect(a, a, patients), designEffect(a, []float64{1, -1, 1, -1}, patients); twins != 2 || unlike != 1 || designEffect(a, a, nil) != 1 {
		t.Errorf("design effects %g and %g", twins, unlike)
	}
}
