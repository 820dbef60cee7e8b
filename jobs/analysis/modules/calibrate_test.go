//go:build calibrate

package modules

import (
	"fmt"
	"testing"

	"mirgrid/jobs/input"
	"mirgrid/jobs/internal/seq"
	"mirgrid/jobs/internal/stat"
	"mirgrid/jobs/testkit"
)

func withTests(t *testing.T, cancer string) Options {
	o := Defaults()
	o.MiRNA = []string{testkit.Shared(t, "data/prepared/"+cancer+"-mirna.tsv.gz")}
	o.MRNA = []string{testkit.Shared(t, "data/prepared/"+cancer+"-mrna.tsv.gz")}
	o.PPI = []string{testkit.Shared(t, "data/ppi/reactome_fi_2021.tsv.gz")}
	o.GeneSets = []string{testkit.Shared(t, "data/pathways/h.all.v2022.1.Hs.symbols.gmt"), testkit.Shared(t, "data/pathways/c2.cp.kegg.v2022.1.Hs.symbols.gmt")}
	return o
}

func TestCalibrateShuffledSamples(t *testing.T) {
	o := withTests(t, "prostate")
	parts, err := input.ReadMatrices(new(input.Loader), o.MiRNA, o.Cohort.MatrixOptions)
	if err != nil {
		t.Fatal(err)
	}
	var sideBySide [][]testkit.Row
	for k, method := range methods {
		null := fmt.Sprintf("Prostate, 30 random miRNAs, shuffled samples, `%s`: a supported module, a gene set or interactions", method)
		testkit.Nulls(t, "modules", null, 0.1, func(null int) bool {
			if random := stat.Stream(1, null); null == len(sideBySide) {
				m := parts[0].SelectFeatures(random.Perm(len(parts[0].Features))[:30])
				o.MiRNA = []string{testkit.WriteMatrix(t, "mirna.tsv", m.Features, seq.Pick(m.Samples, random.Perm(len(m.Samples))), m.Rows())}
				sideBySide = append(sideBySide, run(t, o).Table("methods.tsv"))
			}
			row := sideBySide[null][k]
			return row.Float("supported")+row.Float("with_interactions")+row.Float("with_gene_set") > 0
		})
	}
}

func TestCalibratePower(t *testing.T) {
	for _, cancer := range []string{"prostate", "ovarian"} {
		out := run(t, withTests(t, cancer))
		for _, row := range out.Table("methods.tsv") {
			testkit.Figure(t, "modules", fmt.Sprintf("Power: %s, `%s`", cancer, row["method"]), fmt.Sprintf("%s of %d modules supported, %s with interactions, %s with a gene set",
				row["supported"], len(out.Table("mirnas.tsv")), row["with_interactions"], row["with_gene_set"]))
			if row.Float("supported") < 50 {
				t.Errorf("%s: %v", cancer, row)
			}
		}
	}
}
