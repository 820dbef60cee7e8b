//go:build calibrate

package differential

import (
	"fmt"
	"testing"

	"mirgrid/jobs/testkit"
)

func TestCalibrateDifferential(t *testing.T) {
	const kidney = "data/expression/tcga_kich/"
	for _, c := range []struct {
		name, matrix, sheet string
		size                int
	}{
		{"Kidney counts", kidney + "kich-rsem-count-tcga-t.txt.gz", kidney + "samples.tsv", 3},
		{"Breast", "data/prepared/breast-mrna.tsv.gz", "data/prepared/breast-samples.tsv", 3},
		{"Breast", "data/prepared/breast-mrna.tsv.gz", "data/prepared/breast-samples.tsv", 50},
		{"Kidney counts", kidney + "kich-rsem-count-tcga-t.txt.gz", kidney + "samples.tsv", 30},
	} {
		o := Defaults()
		o.MRNA, o.Cohort.Contrast = []string{testkit.Shared(t, c.matrix)}, "group:a:b"
		o.GeneSets = []string{testkit.Shared(t, "data/pathways/c2.cp.kegg.v2022.1.Hs.symbols.gmt")}
		null, pathways := fmt.Sprintf("%s, %d random tumours against %[2]d", c.name, c.size), map[int]bool{}
		testkit.Nulls(t, "differential", null+": any gene", 0.1, func(i int) bool {
			o.Cohort.Samples = testkit.RandomGroups(t, testkit.Shared(t, c.sheet), c.size, i)
			out := run(t, o)
			pathways[i] = deregulated(out) > 0
			return len(called(out, "mrna.tsv", "fdr", 0.05)) > 0
		})
		testkit.Nulls(t, "differential", null+": any pathway", 0.1, func(i int) bool { return pathways[i] })
	}
	testkit.Figure(t, "differential", "Genes found in the real thyroid pairs", len(called(run(t, thyroid(t)), "mrna.tsv", "fdr", 0.05)))
}
