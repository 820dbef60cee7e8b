//go:build calibrate

package targets

import (
	"cmp"
	"fmt"
	"maps"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"mirgrid/jobs/input"
	"mirgrid/jobs/internal/knowledge"
	"mirgrid/jobs/internal/seq"
	"mirgrid/jobs/testkit"
)

// cohorts holds the miRNA matrix, and then the mRNA matrices, of breast, prostate, ovary, kidney, colon and rectum.
var cohorts = [][]string{
	{"prepared/breast-mirna.tsv.gz", "prepared/breast-mrna.tsv.gz"},
	{"prepared/prostate-mirna.tsv.gz", "prepared/prostate-mrna.tsv.gz"},
	{"prepared/ovarian-mirna.tsv.gz", "prepared/ovarian-mrna.tsv.gz"},
	{"expression/tcga_kich/mirna_precursor_counts.tsv", "expression/tcga_kich/kich-rsem-count-tcga-t.txt.gz", "expression/tcga_kich/kich-rsem-count-tcga.txt.gz"},
	{"expression/tcga_crc/mirna_precursor_counts.tsv", "expression/tcga_crc/mrna_cms92.tsv.gz"},
	{"expression/tcga_crc/mirna_precursor_counts.tsv", "expression/tcga_crc/mrna_read_agilent.tsv.gz"},
}

const targetScan = "data/targets/targetscan_conserved_human.tsv.gz"

func realCohort(t *testing.T, cohort int) (input.Loader, Options) {
	var paths []string
	for _, name := range cohorts[cohort%len(cohorts)] {
		paths = append(paths, testkit.Shared(t, "data/"+name))
	}
	o := Defaults()
	o.MiRNA, o.MRNA, o.Targets = paths[:1], paths[1:], []string{testkit.Shared(t, targetScan)}
	return input.Loader{Families: testkit.Shared(t, "data/targets/miR_Family_Info.txt")}, o
}

func TestCalibratePower(t *testing.T) {
	var regulators, validated, negative int
	for cohort := range cohorts {
		l, o := realCohort(t, cohort)
		out := run(t, l, o)
		regulators += len(called(out, "regulators.tsv"))
		best := out.Table("pairs.tsv")[:1000]
		var mirnas, genes []string
		for _, p := range best {
			mirnas, genes = append(mirnas, p["mirna"]), append(genes, p["gene"])
		}
		mirnas, genes = seq.Distinct(mirnas), seq.Distinct(genes)
		l.Aliases = testkit.Shared(t, "data/mirbase/aliases.txt.gz") // the ovarian miRNAs have old names
		strong, err := knowledge.Targets.Edges(&l, []string{testkit.Shared(t, "data/targets/mirtarbase_2021_strong.tsv.gz")},
			knowledge.Features{Names: mirnas}, knowledge.Features{Names: genes})
		if err != nil {
			t.Fatal(err)
		}
		validated += seq.CountFunc(best, func(p testkit.Row) bool {
			return strong[slices.Index(mirnas, p["mirna"])].Has(int32(slices.Index(genes, p["gene"])))
		})
		negative += seq.CountFunc(best, func(p testkit.Row) bool { return p.Float("rho") < 0 })
	}
	validated, negative = validated/len(cohorts), negative/len(cohorts)
	testkit.Figure(t, "targets", "Power: regulators in six cohorts", regulators)
	testkit.Figure(t, "targets", "Power: of the best 1,000 pairs, those in miRTarBase's strong set, and those with ρ < 0", fmt.Sprint(validated, " and ", negative))
	if regulators < 55 || validated < 120 || negative < 800 {
		t.Error("the power has fallen")
	}
}

func TestCalibrateShuffledSamples(t *testing.T) {
	var pairs []bool
	testkit.Nulls(t, "targets", "Regulators in six cohorts, with shuffled samples", 0.1, func(seed int) bool {
		l, o := realCohort(t, seed)
		header, rows, _ := strings.Cut(testkit.ReadText(t, o.MiRNA[0]), "\n")
		samples := strings.Split(header, "\t")[1:]
		samples = seq.Pick(samples, rand.New(rand.NewPCG(uint64(seed), 1)).Perm(len(samples)))
		o.MiRNA = []string{testkit.WriteFile(t, "mirna.tsv", "id\t"+strings.Join(samples, "\t")+"\n"+rows)}
		out := run(t, l, o)
		pairs = append(pairs, strings.Contains(string(out.Files["pairs.tsv"]), "\tTRUE\t"))
		return len(called(out, "regulators.tsv")) > 0
	})
	testkit.Nulls(t, "targets", "Pairs in the same runs", 0.1, func(seed int) bool { return pairs[seed] })
}

// swapLikeGenes replaces each gene in a tab-separated text by one that about as many families target.
func swapLikeGenes(t *testing.T, seed int, text string) string {
	load := map[string]int{}
	for line := range strings.Lines(testkit.ReadText(t, testkit.Shared(t, targetScan))) {
		load[strings.Split(line, "\t")[1]]++
	}
	delete(load, "feature")
	genes, loads := slices.Sorted(maps.Keys(load)), []int{}
	for _, gene := range genes {
		loads = append(loads, load[gene])
	}
	random, swapped := rand.New(rand.NewPCG(uint64(seed), 2)), map[string]string{}
	for like := range slices.Chunk(seq.Pick(genes, seq.Order(loads)), 200) {
		for i, other := range random.Perm(len(like)) {
			swapped[like[i]] = like[other]
		}
	}
	var lines []string
	for line := range strings.SplitSeq(text, "\n") {
		cells := strings.Split(line, "\t")
		for i, cell := range cells {
			cells[i] = cmp.Or(swapped[cell], cell)
		}
		lines = append(lines, strings.Join(cells, "\t"))
	}
	return strings.Join(lines, "\n")
}

func TestCalibrateDecoyTargets(t *testing.T) {
	testkit.Nulls(t, "targets", "Regulators in six cohorts, with targets swapped among genes of a like load", 0.1, func(seed int) bool {
		l, o := realCohort(t, seed)
		o.Targets = []string{testkit.WriteFile(t, "targets.tsv", swapLikeGenes(t, seed, testkit.ReadText(t, o.Targets[0])))}
		return len(called(run(t, l, o), "regulators.tsv")) > 0
	})
}

func TestCalibratePathways(t *testing.T) {
	l, o := realCohort(t, 0)
	kegg := testkit.Shared(t, "data/pathways/c2.cp.kegg.v2022.1.Hs.symbols.gmt")
	testkit.Nulls(t, "targets", "Pathways in breast, with KEGG's genes swapped among those of a like load", 0.1, func(seed int) bool {
		o.GeneSets = []string{testkit.WriteFile(t, "sets.gmt", swapLikeGenes(t, seed, testkit.ReadText(t, kegg)))}
		return len(called(run(t, l, o), "pathways.tsv")) > 0
	})
	o.GeneSets = []string{kegg}
	testkit.Figure(t, "targets", "Power: pairs of a regulator and a KEGG pathway in breast", len(called(run(t, l, o), "pathways.tsv")))
}
