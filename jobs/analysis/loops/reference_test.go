package loops

import (
	"math"
	"slices"
	"testing"

	"gonum.org/v1/gonum/stat"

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
	o.Surrogates = surrogates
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

// The references are limma 3.54's topTable and geneSetTest.
func TestProstateMatchesLimma(t *testing.T) {
	out := prostate(t, "0")
	for _, c := range []struct {
		table, reference string
		columns          []string
	}{
		{"mrna.tsv", "mrna-limma.tsv", []string{"logfc", "t", "p", "fdr"}},
		{"mirna.tsv", "mirna-limma.tsv", []string{"logfc", "t", "p", "fdr"}},
		{"pathways.tsv", "kegg-wilcoxon.tsv", []string{"genes", "mixed", "up", "down"}},
	} {
		for _, column := range c.columns {
			got, want := beside(t, out, c.table, c.reference, column)
			for i := range got {
				if !(math.Abs(got[i]-want[i]) <= 2e-6*math.Abs(want[i])+1e-14) {
					t.Fatalf("%s, row %d: %s is %v, want %v", c.reference, i+1, column, got[i], want[i])
				}
			}
		}
	}
}

// The references are sva 3.46 with five surrogate variables, then limma.
func TestProstateMatchesSVA(t *testing.T) {
	out := prostate(t, "5")
	for _, matrix := range []string{"mrna", "mirna"} {
		if got, want := beside(t, out, matrix+".tsv", matrix+"-sva5-limma.tsv", "t"); !(stat.Correlation(got, want, nil) >= 0.99999) {
			t.Errorf("%s: r = %v", matrix, stat.Correlation(got, want, nil))
		}
	}
}

// sva's num.sv finds 14 and 9.
func TestProstateHasAsManySurrogatesAsInR(t *testing.T) {
	wantText(t, prostate(t, "auto").Page.Methods, "14 for mRNA and 9 for miRNA")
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
