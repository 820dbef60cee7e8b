//go:build calibrate

package loops

import (
	"fmt"
	"math/rand/v2"
	"testing"

	"mirgrid/jobs/input"
	"mirgrid/jobs/internal/cohort"
	"mirgrid/jobs/internal/seq"
	"mirgrid/jobs/testkit"
)

func withPathways(t *testing.T, o Options) Options {
	o.Targets, o.PathwayEdges = data(t, "targets/mirtarbase_6_hsa.tsv.gz"), data(t, "pathways/kegg_edges.tsv.gz")
	return o
}

func passing(out testkit.Outcome, table, column string) int {
	return seq.Count(lines(out, table, column), "TRUE")
}

func TestCalibrateLoops(t *testing.T) {
	const folder = "expression/tcga_kich/"
	kidney := tumours(t, folder+"samples.tsv", folder+"mirna_precursor_counts.tsv", folder+"kich-rsem-count-tcga-t.txt.gz")
	breast := tumours(t, "prepared/breast-samples.tsv", "prepared/breast-mirna.tsv.gz", "prepared/breast-mrna.tsv.gz")
	for _, c := range []struct {
		name    string
		options Options
		size    int
	}{{"Kidney counts", kidney, 3}, {"Breast", breast, 5}, {"Breast", breast, 50}} {
		null := fmt.Sprintf("%s, %d random tumours against %[2]d", c.name, c.size)
		t.Run(null, func(t *testing.T) {
			testkit.Nulls(t, "loops", null+": any loop, rescue or pathway", 0.1, func(i int) bool {
				o := withPathways(t, c.options)
				o.Cohort.Samples, o.Cohort.Contrast = testkit.RandomGroups(t, o.Cohort.Samples, c.size, i), "group:a:b"
				out, _ := run(t, o)
				loops, rescues, pathways := len(out.Table("loops.tsv")), passing(out, "rescue.tsv", "rescued"), passing(out, "pathways.tsv", "deregulated")
				if loops+rescues+pathways > 0 {
					t.Logf("run %d: %d loops, %d rescues and %d pathways", i, loops, rescues, pathways)
				}
				return loops+rescues+pathways > 0
			})
		})
	}
}

// With the miRNAs' names shuffled, none has its own targets, and consistency is chance.
func TestCalibrateConsistency(t *testing.T) {
	o := tumours(t, "prepared/prostate-samples.tsv", "prepared/prostate-mirna.tsv.gz", "prepared/prostate-mrna.tsv.gz")
	out, _ := run(t, o)
	pathways := passing(out, "pathways.tsv", "deregulated")
	if testkit.Figure(t, "loops", "KEGG sets found in the real prostate pairs", pathways); pathways < 10 {
		t.Error("want 10 or more")
	}
	mirnas, err := cohort.MiRNA(new(input.Loader), o.MiRNA, cohort.Defaults())
	must(t, err)
	testkit.Nulls(t, "loops", "Prostate, the miRNAs' names shuffled: either share above chance", 0.1, func(i int) bool {
		names := seq.Pick(mirnas.Features, rand.New(rand.NewPCG(uint64(i), 1)).Perm(len(mirnas.Features)))
		o.MiRNA = []string{testkit.WriteMatrix(t, "mirna.tsv", names, mirnas.Samples, mirnas.Rows())}
		out, _ := run(t, o)
		return seq.CountFunc(out.Table("baselines.tsv"), func(row testkit.Row) bool { return row.Float("p") <= 0.05 }) > 0
	})
}
