package infer

import (
	"testing"

	"gonum.org/v1/gonum/floats"
	"gonum.org/v1/gonum/stat"

	"mirgrid/jobs/testkit"
)

// The references are from R's cor, energy, minet and Bioconductor's GENIE3.
func TestMethodsMatchTheirReferences(t *testing.T) {
	o := options(testkit.Shared(t, "reference/infer/input.tsv"))
	o.Trees, o.Cohort.Covariates = 1000, []string{"none"}
	outcome := run(t, o)
	names := lines(outcome, "features.txt")
	for _, c := range []struct {
		method                string
		tolerance, leastAgree float64
	}{
		{"pearson", 1e-4, 0}, {"spearman", 1e-4, 0}, {"dcor", 1e-4, 0}, {"clr", 2e-3, 0},
		{"mrnetb", 1, 0.999}, {"genie3", 1, 0.99},
	} {
		reference := map[string]testkit.Row{}
		for _, row := range testkit.ReadTable(t, testkit.Shared(t, "reference/infer/"+c.method+".tsv")) {
			reference[row["id"]] = row
		}
		var want []float64
		for _, source := range names {
			for _, target := range names {
				if source != target {
					want = append(want, reference[source].Float(target))
				}
			}
		}
		got := offDiagonal(matrix(t, outcome, c.method))
		floats.Sub(got, want)
		worst := max(floats.Max(got), -floats.Min(got))
		floats.Add(got, want)
		r := stat.Correlation(got, want, nil)
		t.Logf("%s: largest difference %.2g, r = %.5f", c.method, worst, r)
		if worst > c.tolerance || !(r >= c.leastAgree) {
			t.Errorf("%s does not match its reference", c.method)
		}
	}
}
