package input_test

import (
	"compress/gzip"
	"io"
	"os"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
	"testing"

	"mirgrid/jobs/analysis/check"
	"mirgrid/jobs/input"
	"mirgrid/jobs/input/names"
	"mirgrid/jobs/internal/cohort"
	"mirgrid/jobs/internal/seq"
	"mirgrid/jobs/testkit"
)

func TestAwkwardInputs(t *testing.T) {
	read := func(name string) (*input.Matrix, *input.Loader, error) {
		l := &input.Loader{}
		m, err := prepared(l, []string{testkit.Shared(t, "inputs/"+name)}, cohort.Defaults())
		return m, l, err
	}
	want, _, err := read("clean.tsv")
	must(0, err)
	for _, name := range []string{"samples-in-rows.tsv", "short-header.tsv", "tabs-bom-crlf.csv", "annotation-columns.tsv", "repeated-id.tsv", "constant-rows.tsv"} {
		got, _, err := read(name)
		wantSame(t, must(got, err), want)
	}
	for name, says := range map[string]string{"missing-cells.tsv": "imputed 3", "excel-dates.tsv": "1-Mar", "hostile-names.tsv": ""} {
		_, l, _ := read(name)
		wantNoted(t, l, says, "10 features × 14 samples")
	}
	for name, says := range map[string]string{"text-cell.tsv": "7.1o2", "cut-short.tsv": "5 of 14 values", "repeated-sample.tsv": "GSM9000001", "two-samples.tsv": "too few"} {
		_, _, err := read(name)
		wantMistake(t, err, says)
	}
}

// The counts are those that the data's sources give, or that cut, sort and wc find.
func TestPublicTables(t *testing.T) {
	for pattern, want := range map[string]string{
		"chemical/SM2miR3*":             "chemicals 2484 pairs",
		"disease/hmdd*":                 "diseases 6441 pairs of 578 miRNAs and 380 diseases",
		"disease/mir2dis.txt":           "study 2028 features × 356 samples",
		"dream4/insilico*1_multi*":      "matrix 100 features × 100 samples",
		"dream4/DREAM4*_1.tsv":          "edges 9900 edges between 100 nodes",
		"dream5/*Other1*":               "edges 100000 edges",
		"expression/*/mrna_read_*":      "matrix 17814 features × 72 samples",
		"formats/GSE*":                  "matrix 458 features × 42 samples",
		"formats/gdac*":                 "matrix 291 features × 267 samples",
		"formats/miRNA_HiSeq_gene.gz":   "matrix 685 features × 311 samples",
		"mirbase/aliases*":              "aliases 65651 accessions",
		"mirbase/hsa.gff3":              "mirbase 2883 mature forms",
		"mirfluence/*alcohol*":          "edges 162923 edges between 1733 nodes",
		"pathways/*kegg.v*":             "gene-sets 186 sets",
		"pathways/kegg_edges*":          "pathway-edges 40873 edges in 149 pathways",
		"ppi/reactome*":                 "ppi 257629 pairs",
		"prepared/breast-samples.tsv":   "samples 198 samples",
		"simulated/phenomir-layout.tbl": "study 4343 features × 267 samples",
		"snp/*premir.txt":               "snps 2326 rows",
		"targets/miR_Family_Info.txt":   "families 2064 families",
		"targets/mirtarbase_2021*":      "targets 8154 pairs",
		"targets/targetscan*":           "targets 109547 pairs of 220 miRNAs and 13037 genes",
		"tf/transmir*":                  "tf-mirna 568 pairs",
		"tf/trrust*":                    "tf-gene 8427 pairs of 795 TFs and 2492 genes",
	} {
		paths := must(filepath.Glob(filepath.Join(testkit.Shared(t, "data"), pattern)))
		c, err := check.File(new(input.Loader), paths[0], check.Defaults())
		if got := c.Kind + " " + c.Summary; !strings.HasPrefix(got, want) {
			t.Errorf("%s: got %s (%v), want %s", pattern, got, err, want)
		}
	}
}

func TestPreparedMatricesComeThroughUnchanged(t *testing.T) {
	paths := must(filepath.Glob(testkit.Shared(t, "data/prepared") + "/[bop]*.tsv.gz"))
	for _, path := range append(paths, testkit.Shared(t, "reference/infer/input.tsv")) {
		text := string(must(os.ReadFile(path)))
		if strings.HasSuffix(path, ".gz") {
			text = string(must(io.ReadAll(must(gzip.NewReader(strings.NewReader(text))))))
		}
		lines := strings.Split(strings.TrimSpace(text), "\n")
		order := seq.Order(strings.Split(lines[0], "\t")[1:])
		m := must(prepared(new(input.Loader), []string{path}, cohort.Defaults()))
		if len(m.Features) != len(lines)-1 || len(m.Samples) != len(order) {
			t.Fatalf("%s became %s", path, m.Shape())
		}
		for _, line := range lines[1:] {
			row := strings.Split(line, "\t")
			i, _ := slices.BinarySearch(m.Features, row[0])
			for k, j := range order {
				if want := must(strconv.ParseFloat(row[j+1], 64)); m.Row(i)[k] != want {
					t.Fatalf("%s: %s is %v in %s, want %v", path, row[0], m.Row(i)[k], m.Samples[k], want)
				}
			}
		}
	}
}

func TestPairingReproducesTheSampleSheets(t *testing.T) {
	folder := testkit.Shared(t, "data/expression")
	samples := func(pattern string) []string {
		return must(prepared(new(input.Loader), must(filepath.Glob(filepath.Join(folder, pattern))), with(func(o *cohort.Options) { o.Transform = "none"; o.MaxMissing = 0.0 }))).Samples
	}
	for _, cohort := range [][3]string{
		{"tcga_crc/samples_cms92.tsv", "tcga_crc/mrna_cms92*", "tcga_crc/mirna*"},
		{"tcga_crc/samples_read_agilent.tsv", "tcga_crc/mrna_read*", "tcga_crc/mirna*"},
		{"tcga_kich/samples.tsv", "tcga_kich/kich*", "tcga_kich/mirna*"},
		{"tcga_ov/samples.tsv", "tcga_ov/mrna*", "tcga_ov/mirna*"},
		{"tcga_prad/samples.tsv", "tcga_prad/mrna*", "tcga_prad/prad*"},
	} {
		sheet := must(input.ReadSheet(new(input.Loader), filepath.Join(folder, cohort[0])))
		mrna, mirna := samples(cohort[1]), samples(cohort[2])
		partner := map[string]string{}
		for _, p := range names.PairSamples(mrna, mirna) {
			partner[mrna[p.A]] = mirna[p.B]
		}
		for i, sample := range must(sheet.Column("mrna_column")) {
			if want := must(sheet.Column("mirna_column"))[i]; partner[sample] != want {
				t.Errorf("%s: %s pairs with %q, want %q", cohort[0], sample, partner[sample], want)
			}
		}
		for column, list := range map[string][]string{"mrna_column": mrna, "mirna_column": mirna} {
			places, rows, err := input.PairSheet(new(input.Loader), "m", list, sheet)
			if listed := must(must(rows, err).Column(column)); !slices.Equal(seq.Pick(list, places), listed) {
				t.Errorf("%s: the rows for %s are %v, want %v", cohort[0], column, listed, seq.Pick(list, places))
			}
		}
	}
}

func TestMiRBaseNames(t *testing.T) {
	l := &input.Loader{Aliases: testkit.Shared(t, "data/mirbase/aliases.txt.gz"), MiRBase: testkit.Shared(t, "data/mirbase/hsa.gff3")}
	known := []string{"hsa-let-7b-3p", "hsa-let-7b-5p", "hsa-miR-103a-3p", "hsa-miR-16-1-3p", "hsa-miR-16-2-3p", "hsa-miR-16-5p", "hsa-miR-21-3p", "hsa-miR-21-5p"}
	wantEqual(t, must(l.Find([]string{"hsa-miR-21", "hsa-miR-21*", "MIMAT0000076", "hsa-miR-103", "hsa-let-7b", "MI0000077"}, known)), "[[7] [6] [7] [2] [1] [6 7]]")
	wantEqual(t, must(l.Find([]string{"hsa-mir-16-2", "hsa-mir-103-1", "hsa-let-7b"}, known)), "[[4 5] [2] [0 1]]")
	wantEqual(t, must(l.Find([]string{"hsa-miR-21-5p", "hsa-mir-21"}, []string{"MIMAT0000076", "MIMAT0004494"})), "[[0] [0 1]]")
}
