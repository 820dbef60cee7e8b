package loops

import (
	"math"
	"slices"
	"testing"

	"gonum.org/v1/gonum/stat"

	"mirgrid/jobs/internal/seq"
	"mirgrid/jobs/testkit"
)

func data(t *testing.T, names ...string) (paths []string) {
	for _, name := range names {
		paths = append(paths, testkit.Shared(t, "data/"+name))
	}
	return paths
}

// tumours compares a cohort's tumours with its normal tissue, on the public tables.
func tumours(t *testing.T, samples, mirna string, mrna ...string) Options {
	o := Defaults()
	o.Cohort.Samples, o.Cohort.Contrast, o.MiRNA, o.MRNA = data(t, samples)[0], "group:tumour:normal", data(t, mirna), data(t, mrna...)
	o.Targets, o.GeneSets = data(t, "targets/mirtarbase_2021_strong.tsv.gz"), data(t, "pathways/c2.cp.kegg.v2022.1.Hs.symbols.gmt")
	o.TFGene, o.TFMiRNA = data(t, "tf/trrust_rawdata.human.tsv"), data(t, "tf/transmir_v1.2_tab.txt")
	return o
}

func prostate(t *testing.T, surrogates string) testkit.Outcome {
	o := tumours(t, "prepared/prostate-samples.tsv", "prepared/prostate-mirna.tsv.gz", "prepared/prostate-mrna.tsv.gz")
	o.Test.Surrogates, o.Cohort.Patient = surrogates, "none"
	out, _ := run(t, o)
	return out
}

// beside returns one column of a result and of its reference, paired by id.
func beside(t *testing.T, out testkit.Outcome, table, reference, column string) (got, want []float64) {
	t.Helper()
	ours := map[string]testkit.Row{}
	for _, row := range out.Table(table) {
		ours[row["id"]] = row
	}
	for _, row := range testkit.ReadTable(t, testkit.Shared(t, "reference/loops/"+reference)) {
		if ours[row["id"]] == nil {
			t.Fatalf("%s lacks %s", table, row["id"])
		}
		got, want = append(got, ours[row["id"]].Float(column)), append(want, row.Float(column))
	}
	if len(got) != len(ours) {
		t.Fatalf("%s has %d rows, and %s %d", table, len(ours), reference, len(got))
	}
	return got, want
}

// The references are limma 3.54, alone and after sva 3.46. They have no trend in the variance, which moves t a little.
func TestProstateMatchesLimmaAndSVA(t *testing.T) {
	for surrogates, reference := range map[string]string{"0": "-limma.tsv", "5": "-sva5-limma.tsv"} {
		out := prostate(t, surrogates)
		for _, matrix := range []string{"mrna", "mirna"} {
			for column, least := range map[string]float64{"logfc": 0.99999, "t": 0.9999} {
				if got, want := beside(t, out, matrix+".tsv", matrix+reference, column); !(stat.Correlation(got, want, nil) >= least) {
					t.Errorf("%s in %s: r = %v", column, matrix+reference, stat.Correlation(got, want, nil))
				}
			}
		}
	}
}

func TestRawKidneyCountsGiveEveryKindOfLoop(t *testing.T) {
	const folder = "expression/tcga_kich/"
	o := tumours(t, folder+"samples.tsv", folder+"mirna_precursor_counts.tsv", folder+"kich-rsem-count-tcga-t.txt.gz", folder+"kich-rsem-count-tcga.txt.gz")
	o.Targets, o.PathwayEdges = append(o.Targets, data(t, "prepared/targetscan-mirnas.tsv.gz")...), data(t, "pathways/kegg_edges.tsv.gz")
	out, notes := run(t, o)
	wantText(t, notes, "mRNA matrix: comparing 60 tumour with 25 normal", "miRNA matrix: comparing 60 tumour with 25 normal", "takes both arms")
	wantLines(t, slices.Compact(lines(out, "loops.tsv", "type", "coherent")),
		"I FALSE", "I TRUE", "II-A FALSE", "II-A TRUE", "II-B FALSE", "II-B TRUE", "III NA")
}

// Each folder holds a kind of file that other tools are reported to misread. The first ten genes change.
func TestReportedFiles(t *testing.T) {
	for _, c := range []struct {
		folder, mirna, mrna, samples, contrast, id string
		logFC                                      float64
	}{
		{"few-negatives", "mirna.tsv", "mrna.tsv", "samples.tsv", "group:case:control", "AATF", -2.17},
		{"tpm", "mirna.tsv", "tpm.tsv", "samples.tsv", "group:case:control", "", 0},
		{"ct", "ct.tsv", "mrna.tsv", "samples.tsv", "group:case:control", "hsa-let-7a-5p", 2.14},
		{"ct", "ct-undetermined.tsv", "mrna.tsv", "samples.tsv", "group:case:control", "hsa-let-7a-5p", 2.14},
		{"row-numbers", "mirna-num.tsv", "mrna-num.tsv", "s_ID.csv", "code:2:1", "", 0},
	} {
		file := func(name string) []string { return []string{testkit.Shared(t, "inputs/reported/"+c.folder+"/"+name)} }
		o := Defaults()
		o.MiRNA, o.MRNA, o.Targets, o.TFGene = file(c.mirna), file(c.mrna), file("targets.tsv"), file("tf.tsv")
		o.Cohort.Samples, o.Cohort.Contrast = file(c.samples)[0], c.contrast
		if c.mirna == "ct.tsv" {
			o.Cohort.Transform = "ct" // with no word of Ct, it is refused
		}
		out, _ := run(t, o)
		if changed := seq.Count(lines(out, "mrna.tsv", "deregulated"), "expression"); changed < 10 || changed > 13 {
			t.Errorf("%s: %d genes changed", c.folder, changed)
		}
		if rows := slices.Concat(out.Table("mrna.tsv"), out.Table("mirna.tsv")); c.id != "" {
			row := rows[slices.IndexFunc(rows, func(row testkit.Row) bool { return row["id"] == c.id })]
			if math.Abs(row.Float("logfc")-c.logFC) > 0.1 {
				t.Errorf("%s: %v, want a logfc of %v", c.folder, row, c.logFC)
			}
		}
	}
}
