package enrich

import (
	"fmt"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"mirgrid/jobs"
	"mirgrid/jobs/input"
	"mirgrid/jobs/internal/seq"
	"mirgrid/jobs/mistake"
	"mirgrid/jobs/testkit"
)

// supported returns the supported miRNAs, each with its direction.
func supported(out testkit.Outcome) (found []string) {
	for _, row := range out.Table("enrichment.tsv") {
		if row["supported"] == "TRUE" {
			found = append(found, row["mirna"]+" "+row["direction"])
		}
	}
	return found
}

const simulatedGenes = 2000

// loadedGenes draws genes as a miRNA's sites fall: the later ones have longer 3′UTRs.
func loadedGenes(random *rand.Rand) []int {
	return seq.Where(simulatedGenes, func(gene int) bool { return random.Float64() < 0.15*float64(gene)/simulatedGenes })
}

// loadedTable has 60 miRNAs, from hsa-miR-100-5p on.
func loadedTable(t *testing.T) (path []string, targets [][]int) {
	random, lines := rand.New(rand.NewPCG(1, 1)), []string{"mirna\tgene"}
	for mirna := range 60 {
		targets = append(targets, loadedGenes(random))
		for _, gene := range targets[mirna] {
			lines = append(lines, fmt.Sprintf("hsa-miR-1%02d-5p\tGENE%d", mirna, gene))
		}
	}
	return file(t, "targets.tsv", lines), targets
}

// loadedChanges is a table in which the genes with many sites fall, and some genes are shifted further.
func loadedChanges(t *testing.T, seed uint64, shifts map[int]float64) string {
	random, lines := rand.New(rand.NewPCG(seed, 2)), []string{"gene\tlogFC"}
	for gene := range simulatedGenes {
		lines = append(lines, fmt.Sprintf("GENE%d\t%.4f", gene, random.NormFloat64()-float64(gene)/simulatedGenes+shifts[gene]))
	}
	return file(t, fmt.Sprint("changes", seed, ".tsv"), lines)[0]
}

func TestFindsBothDirectionsInAWholeTable(t *testing.T) {
	table, targets := loadedTable(t)
	shifts := map[int]float64{}
	for mirna, shift := range map[int]float64{7: 0.6, 9: -1} {
		for _, gene := range targets[mirna] {
			shifts[gene] += shift
		}
	}
	out := run(t, Options{Signatures: []string{loadedChanges(t, 0, shifts)}, Targets: table})
	if got := supported(out); !slices.Equal(got, []string{"hsa-miR-109-5p down", "hsa-miR-107-5p up"}) {
		t.Errorf("supported %q", got)
	}
	if rows := out.Table("enrichment.tsv"); len(rows) != len(targets) || rows[0].Float("overlap") < 2*rows[0].Float("expected") {
		t.Errorf("%d rows, the first %v", len(rows), rows[0])
	}
}

func TestSiteLoadAloneExplainsNothing(t *testing.T) {
	const runs = 60
	table, _ := loadedTable(t)
	var tables, sets []string
	for seed := range uint64(runs) {
		list := seq.Pick(genes(0, simulatedGenes, 1), loadedGenes(rand.New(rand.NewPCG(seed, 3))))
		tables, sets = append(tables, loadedChanges(t, seed, nil)), append(sets, fmt.Sprint("list", seed, "\tna\t", strings.Join(list, "\t")))
	}
	for _, signatures := range [][]string{tables, file(t, "lists.gmt", sets)} {
		rows := run(t, Options{Signatures: signatures, Targets: table}).Table("signatures.tsv")
		if fired := seq.CountFunc(rows, func(row testkit.Row) bool { return row["supported"] != "0" }); len(rows) != runs || fired > 4 {
			t.Errorf("%d of %d signatures like %s have a miRNA", fired, len(rows), rows[0]["signature"])
		}
	}
}

func TestATableThatWasCutIsAList(t *testing.T) {
	lines := []string{"gene\tlogFC\tFDR"}
	for _, gene := range genes(0, 30, 1) {
		lines = append(lines, gene+"\t-2\t0.001")
	}
	out := run(t, Options{Signatures: file(t, "cut.tsv", lines), Targets: file(t, "targets.tsv", targetLines())})
	if got := supported(out); !slices.Equal(got, []string{"hsa-miR-1-3p/hsa-miR-206 NA"}) {
		t.Errorf("supported %q", got)
	}
}

func TestRefusesWhatAWholeTableCannotUse(t *testing.T) {
	changes := loadedChanges(t, 0, nil)
	for want, change := range map[string]func(*Options){
		"separate runs":        func(o *Options) { o.Signatures = append(o.Signatures, file(t, "down.txt", genes(0, 30, 1))...) },
		"two tables are named": func(o *Options) { o.Signatures = append(o.Signatures, loadedChanges(t, 0, nil)) },
		"leave them out":       func(o *Options) { o.Alpha = 1 },
		"at least 50 genes":    func(o *Options) { o.Background = file(t, "measured.txt", genes(0, 20, 1)) },
	} {
		o := Defaults()
		o.Signatures, o.Targets = []string{changes}, file(t, "targets.tsv", targetLines())
		change(&o)
		if _, err := Prepare(&jobs.Draft{}, new(input.Loader), o); !mistake.Is(err) || !strings.Contains(err.Error(), want) {
			t.Errorf("got %v, want %q", err, want)
		}
	}
}

func TestReportedFiles(t *testing.T) {
	in := func(name string) []string { return []string{testkit.Shared(t, "inputs/reported/"+name)} }
	whole := supported(run(t, Options{Signatures: in("whole-table/deseq2.csv"), Targets: in("whole-table/targets.gmt")}))
	if slices.Sort(whole); !slices.Equal(whole, []string{"hsa-let-7a-5p down", "hsa-let-7f-5p up"}) {
		t.Errorf("the whole table supports %q", whole)
	}
	negative := Options{Signatures: in("negative-rows/genes.txt"), Targets: in("negative-rows/multimir.csv"), Background: in("negative-rows/background.txt")}
	if got := supported(run(t, negative)); got != nil {
		t.Errorf("rows that are marked negative support %q", got)
	}
}

func TestFindsTheMiRNAThatWasKnockedOut(t *testing.T) {
	out := run(t, Options{
		Signatures: []string{testkit.Shared(t, "data/transfection/amin2015_mir218_knockout_edger.tsv.gz")},
		Targets:    []string{testkit.Shared(t, "data/targets/targetscan_conserved_mouse.tsv.gz")},
	})
	if got := supported(out); !slices.Equal(got, []string{"UGUGCUU up"}) {
		t.Errorf("supported %q", got)
	}
}
