//go:build calibrate

package predict

import (
	"fmt"
	"strings"
	"testing"

	"mirgrid/jobs/input"
	"mirgrid/jobs/internal/seq"
	"mirgrid/jobs/internal/stat"
	"mirgrid/jobs/testkit"
)

// someGenes saves every nth gene of a shared matrix, to keep the nulls quick.
func someGenes(t *testing.T, name string, n int) (path string, samples []string) {
	parts, err := input.ReadMatrices(new(input.Loader), []string{testkit.Shared(t, name)}, input.MatrixDefaults())
	if err != nil {
		t.Fatal(err)
	}
	m := parts[0].SelectFeatures(seq.Spread(len(parts[0].Features), len(parts[0].Features)/n))
	return testkit.WriteMatrix(t, "mrna.tsv", m.Features, m.Samples, m.Rows()), m.Samples
}

func TestCalibrateShuffledGroups(t *testing.T) {
	for _, study := range []struct {
		name, miRNA, mRNA string
		every             int
	}{
		{"Breast, a quarter of the genes", "data/prepared/breast-mirna.tsv.gz", "data/prepared/breast-mrna.tsv.gz", 4},
		{"Kidney counts, a sixteenth of the genes", "data/expression/tcga_kich/mirna_precursor_counts.tsv", "data/expression/tcga_kich/kich-rsem-count-tcga-t.txt.gz", 16},
	} {
		o := Defaults()
		mRNA, samples := someGenes(t, study.mRNA, study.every)
		o.MiRNA, o.MRNA, o.Folds, o.Permutations = []string{testkit.Shared(t, study.miRNA)}, []string{mRNA}, "3", 39
		o.GeneSets, o.Cohort.Contrast = []string{testkit.Shared(t, "data/pathways/h.all.v2022.1.Hs.symbols.gmt")}, "group:g1:g0"
		var fired [][]bool
		for k, what := range []string{"the overlap", "a gene set"} {
			testkit.Nulls(t, "predict", study.name+", shuffled groups: "+what, 0.1, func(null int) bool {
				if sheet := "sample\tgroup\n"; null == len(fired) {
					for i, place := range stat.Stream(1, null).Perm(len(samples)) {
						sheet += fmt.Sprintf("%s\tg%d\n", samples[i], place%2)
					}
					o.Cohort.Samples = testkit.WriteFile(t, "sheet.tsv", sheet)
					out := run(t, o)
					fired = append(fired, []bool{overlapFires(out), setsFire(out)})
				}
				return fired[null][k]
			})
		}
	}
}

func TestCalibrateShuffledSamples(t *testing.T) {
	o := Defaults()
	parts, err := input.ReadMatrices(new(input.Loader), breast(t).MiRNA, input.MatrixDefaults())
	if err != nil {
		t.Fatal(err)
	}
	mRNA, samples := someGenes(t, "data/prepared/breast-mrna.tsv.gz", 8)
	testkit.Nulls(t, "predict", "Breast, 20 patients, shuffled samples: the model beats the mean", 0.1, func(null int) bool {
		order := stat.Stream(1, null).Perm(len(samples))
		m := parts[0].SelectSamples(order[:20])
		o.MiRNA, o.MRNA = []string{testkit.WriteMatrix(t, "mirna.tsv", m.Features, seq.Pick(samples, order[20:40]), m.Rows())}, []string{mRNA}
		return strings.Contains(run(t, o).Page.Findings[1], "explains")
	})
}

func TestCalibratePower(t *testing.T) {
	o := Defaults()
	o.MiRNA, o.MRNA, o.Cohort.Samples = breast(t).MiRNA, breast(t).MRNA, testkit.Shared(t, "data/prepared/breast-samples.tsv")
	o.GeneSets, o.Cohort.Contrast = []string{testkit.Shared(t, "data/pathways/h.all.v2022.1.Hs.symbols.gmt")}, "er_status:positive:negative"
	out := run(t, o)
	overlap, set := out.Table("overlap.tsv")[4], out.Table("gene-sets.tsv")[0]
	testkit.Figure(t, "predict", "Power: breast, ER status", fmt.Sprintf("%s of %s genes against %.0f (p = %s); %s, q = %.2g",
		overlap["shared"], overlap["top"], overlap.Float("expected"), overlap["p"], set["set"], set.Float("q_predicted")))
	if !overlapFires(out) || !setsFire(out) {
		t.Errorf("findings %q", out.Page.Findings)
	}
}
