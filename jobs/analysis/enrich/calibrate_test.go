//go:build calibrate

package enrich

import (
	"fmt"
	"math/rand/v2"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"mirgrid/jobs"
	"mirgrid/jobs/analysis/differential"
	"mirgrid/jobs/input"
	"mirgrid/jobs/internal/seq"
	"mirgrid/jobs/testkit"
)

func targetScan(t *testing.T) []string {
	return []string{testkit.Shared(t, "data/targets/targetscan_conserved_human.tsv.gz")}
}

// fires says, for each signature in order of name, whether it has a miRNA.
func fires(t *testing.T, signatures []string) func(int) bool {
	rows := run(t, Options{Signatures: signatures, Targets: targetScan(t)}).Table("signatures.tsv")
	return func(run int) bool { return rows[run%len(rows)]["supported"] != "0" }
}

// drawLists draws 100 lists of 200 genes, each gene by how often the pool has it.
func drawLists(t *testing.T, pool []string) []string {
	random, lines := rand.New(rand.NewPCG(1, 1)), []string{}
	for i := range 100 {
		var list []string
		for len(list) < 200 {
			if gene := pool[random.IntN(len(pool))]; !slices.Contains(list, gene) {
				list = append(list, gene)
			}
		}
		lines = append(lines, fmt.Sprint("list", i, "\tna\t", strings.Join(list, "\t")))
	}
	return file(t, "lists.gmt", lines)
}

// column returns a column of a tab-separated file, without its header.
func column(t *testing.T, path string, place int) (cells []string) {
	for line := range strings.Lines(testkit.ReadText(t, path)) {
		cells = append(cells, strings.Split(line, "\t")[place])
	}
	return cells[1:]
}

func TestCalibrateLists(t *testing.T) {
	testkit.Nulls(t, "enrich", "Lists of genes with many sites", 0.07, fires(t, drawLists(t, column(t, targetScan(t)[0], 1))))
	expressed := column(t, testkit.Shared(t, "data/transfection/mcgeary2019_counts.tsv.gz"), 0)
	testkit.Nulls(t, "enrich", "Lists of expressed genes, with no background", 0.07, fires(t, drawLists(t, expressed)))
}

// compare runs differential on some samples, of which the first are the cases, and returns its table of genes.
func compare(t *testing.T, name, matrix string, cases int, samples []string) string {
	lines := []string{"sample\tgroup"}
	for i, sample := range samples {
		lines = append(lines, sample+"\t"+map[bool]string{true: "case", false: "control"}[i < cases])
	}
	o, d := differential.Defaults(), &jobs.Draft{}
	o.MRNA, o.Cohort.Samples, o.Cohort.Contrast = []string{matrix}, file(t, "samples.tsv", lines)[0], "group:case:control"
	job, err := differential.Prepare(d, new(input.Loader), o)
	if err != nil {
		t.Fatal(err)
	}
	path := filepath.Join(t.TempDir(), name+".tsv")
	if err := os.WriteFile(path, testkit.Run(t, differential.Analysis, d, job).Files["mrna.tsv"], 0o600); err != nil {
		t.Fatal(err)
	}
	return path
}

func TestCalibrateTables(t *testing.T) {
	matrices := []string{"expression/tcga_kich/kich-rsem-count-tcga-t.txt.gz", "expression/tcga_crc/mrna_cms92.tsv.gz", "prepared/breast-mrna.tsv.gz"}
	testkit.Nulls(t, "enrich", "Whole tables of 5 tumours against 5, from kidney, colon and breast", 0.1, func(seed int) bool {
		matrix := testkit.Shared(t, "data/"+matrices[seed%len(matrices)])
		header, _, _ := strings.Cut(testkit.ReadText(t, matrix), "\n")
		tumours := slices.DeleteFunc(strings.Fields(header), func(cell string) bool { return !strings.HasPrefix(cell, "TCGA") || cell[13] != '0' })
		drawn := seq.Pick(tumours, rand.New(rand.NewPCG(uint64(seed), 1)).Perm(len(tumours))[:10])
		return fires(t, []string{compare(t, "shuffled", matrix, 5, drawn)})(0)
	})
}

// Each transfection is compared with all the others of its cell line.
func TestCalibrateTransfections(t *testing.T) {
	sheet := testkit.ReadTable(t, testkit.Shared(t, "data/transfection/mcgeary2019_samples.tsv"))
	seeds, tables := map[string]string{}, []string{}
	for _, own := range sheet {
		if seeds[own["mirna"]] != "" || own["mirna"] == "lsy-6" {
			continue
		}
		var cases, controls []string
		for _, row := range sheet {
			if row["mirna"] == own["mirna"] {
				cases = append(cases, row["run"])
			} else if row["cell_line"] == own["cell_line"] {
				controls = append(controls, row["run"])
			}
		}
		seeds[own["mirna"]] = own["seed_m8"]
		tables = append(tables, compare(t, own["mirna"], testkit.Shared(t, "data/transfection/mcgeary2019_counts.tsv.gz"), len(cases), append(cases, controls...)))
	}
	var first, named, others int
	for _, row := range run(t, Options{Signatures: tables, Targets: targetScan(t)}).Table("enrichment.tsv") {
		isTrue := row["mirna"] == seeds[row["signature"]] && row["direction"] == "down"
		if isTrue && row["rank"] == "1" {
			first++
		}
		if row["supported"] == "TRUE" && isTrue {
			named++
		} else if row["supported"] == "TRUE" {
			others++
		}
	}
	testkit.Figure(t, "enrich", "Power: whole tables of 28 transfections", fmt.Sprintf("%d first and %d named, with %d other calls", first, named, others))
	if first < 28 || others >= 28 {
		t.Error("the power has fallen")
	}
}
