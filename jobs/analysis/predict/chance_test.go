package predict

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"mirgrid/jobs/internal/cohort"
	"mirgrid/jobs/internal/seq"
	"mirgrid/jobs/internal/simd"
	"mirgrid/jobs/internal/stat"
	"mirgrid/jobs/testkit"
)

const cohortSize = 40

// written saves 60 miRNAs and then the genes, with a sheet whose column random
// has even groups, twins has pairs of samples, and batch has fours.
func written(t *testing.T, seed uint64, rows [][]float64) Options {
	var names, samples []string
	for i := range rows {
		if names = append(names, fmt.Sprintf("G%d", i)); i < 60 {
			names[i] = fmt.Sprintf("hsa-miR-%d-5p", i+1)
		}
	}
	sheet := "sample\trandom\ttwins\tbatch\thigh\n"
	for i, place := range stat.Stream(seed).Perm(cohortSize) {
		samples = append(samples, fmt.Sprint("s", i))
		sheet += fmt.Sprintf("s%d\tg%d\tp%d\tb%d\tg%t\n", i, place%2, i/2, i/4, rows[60][i] > stat.Median(rows[60]))
	}
	o := Defaults()
	o.MiRNA = []string{testkit.WriteMatrix(t, "mirna.tsv", names[:60], samples, rows[:60])}
	o.MRNA = []string{testkit.WriteMatrix(t, "mrna.tsv", names[60:], samples, rows[60:])}
	o.Cohort.Samples, o.Folds = testkit.WriteFile(t, "sheet.tsv", sheet), "5"
	return o
}

// coexpressed has genes that the miRNAs predict, and a set of each gene with those that it correlates with most.
func coexpressed(t *testing.T, seed uint64, contrast string) Options {
	rows, sets := testkit.Correlated(seed, 260, cohortSize), ""
	for gene := 60; gene < 90; gene++ {
		var distances []float64
		for _, row := range rows[60:] {
			distances = append(distances, -simd.Dot(stat.Standardised(rows[gene]), stat.Standardised(row)))
		}
		sets += fmt.Sprintf("near G%d\t-", gene)
		for _, other := range stat.Order(distances)[:15] {
			sets += fmt.Sprintf("\tG%d", 60+other)
		}
		sets += "\n"
	}
	o := written(t, seed, rows)
	o.Cohort.Contrast, o.TopGenes, o.Permutations, o.GeneSets = contrast, 30, 39, []string{testkit.WriteFile(t, "sets.gmt", sets)}
	return o
}

func overlapFires(out testkit.Outcome) bool {
	return strings.Contains(strings.Join(out.Page.Findings, " "), "That is more than chance")
}

func setsFire(out testkit.Outcome) bool {
	return slices.ContainsFunc(out.Table("gene-sets.tsv"), func(row testkit.Row) bool {
		return min(row.Float("q_real"), row.Float("q_predicted")) <= stat.Significant
	})
}

func TestRandomGroupsSeldomGiveAFinding(t *testing.T) {
	const runs = 30
	var outcomes []testkit.Outcome
	for seed := range uint64(runs) {
		outcomes = append(outcomes, run(t, coexpressed(t, seed, "random:g1:g0")))
	}
	if overlaps, sets := seq.CountFunc(outcomes, overlapFires), seq.CountFunc(outcomes, setsFire); max(overlaps, sets) > runs/10 {
		t.Errorf("of %d runs, %d have an overlap and %d a gene set", runs, overlaps, sets)
	}
	if out := run(t, coexpressed(t, 0, "high:gtrue:gfalse")); !setsFire(out) {
		t.Errorf("groups that differ give %q", out.Page.Findings)
	}
}

func TestPatientsAndBatchesDoNotLeakBetweenFolds(t *testing.T) {
	unrelated := func(change func(row []float64)) Options {
		rows := slices.Concat(testkit.Correlated(1, 60, cohortSize), testkit.Correlated(2, 100, cohortSize))
		for _, row := range rows {
			change(row)
		}
		return written(t, 1, rows)
	}
	twins := unrelated(func(row []float64) {
		for i := 1; i < len(row); i += 2 {
			row[i] = row[i-1] + 0.01*row[i]
		}
	})
	batches := unrelated(func(row []float64) {
		for i := range row[:20] {
			row[i] += 2
		}
	})
	batches.Folds = "loo"
	byPatient, byBatch := twins, batches
	byPatient.Cohort.Patient, byBatch.Cohort.Covariates = "twins", []string{"batch"}
	for i, o := range []Options{twins, batches, byPatient, byBatch} {
		for _, o.Model = range []string{ridgeModel, stepwiseModel} {
			out := run(t, o)
			if skill := 1 - overall(out, "rmse")/overall(out, "mean_rmse"); (skill > 0) != (i < 2) {
				t.Errorf("study %d, %s: the error is %.0f%% below the mean's", i, o.Model, 100*skill)
			}
		}
	}
}

func TestAPatientCountsOnceInEachGroup(t *testing.T) {
	d := newDesign(cohort.Design{Group: []float64{cohort.Case, cohort.Case, cohort.Neither, cohort.Control, cohort.Control}, Patients: []int{0, 0, 1, 1, 2}})
	if got := d.columns([]float64{1, 3, 9, 4, 5}); !slices.Equal(got, []float64{2, 4, 5}) || !slices.Equal(d.Model.Tested, []float64{1, 0, 0}) {
		t.Errorf("columns %v of groups %v", got, d.Model.Tested)
	}
}
