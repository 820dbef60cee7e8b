package enrich

import (
	"cmp"
	"fmt"
	"math"
	"os"
	"reflect"
	"regexp"
	"slices"
	"strings"
	"testing"

	"mirgrid/jobs"
	"mirgrid/jobs/input"
	"mirgrid/jobs/mistake"
	"mirgrid/jobs/testkit"
)

func run(t *testing.T, o Options) testkit.Outcome {
	t.Helper()
	d := &jobs.Draft{Seed: 1}
	o.Alpha = cmp.Or(o.Alpha, Defaults().Alpha)
	job, err := Prepare(d, new(input.Loader), o)
	if err != nil {
		t.Fatal(err)
	}
	return testkit.Run(t, Analysis, d, job)
}

// genes names every step-th gene from first up to, but without, end.
func genes(first, end, step int) (names []string) {
	for gene := first; gene < end; gene += step {
		names = append(names, fmt.Sprint("GENE", gene))
	}
	return names
}

func file(t *testing.T, name string, lines []string) []string {
	return []string{testkit.WriteFile(t, name, strings.Join(lines, "\n")+"\n")}
}

// targetLines covers 600 genes. hsa-miR-1-3p and hsa-miR-206 target the first 60 alone.
func targetLines() (lines []string) {
	for miRNA, targets := range map[string][]string{
		"hsa-miR-1-3p": genes(0, 60, 1), "hsa-miR-206": genes(0, 60, 1),
		"hsa-miR-21-5p": genes(0, 600, 2), "hsa-miR-22-3p": genes(1, 600, 2), "hsa-miR-23a-3p": genes(0, 600, 3),
	} {
		for _, gene := range targets {
			lines = append(lines, miRNA+"\t"+gene)
		}
	}
	return append([]string{"mirna\tgene"}, lines...)
}

func TestFindsThePlantedFamilyInAnyOrderOfLines(t *testing.T) {
	list := append(genes(0, 30, 1), genes(100, 600, 50)...)
	out := run(t, Options{Signatures: file(t, "down.txt", list), Targets: file(t, "targets.tsv", targetLines())})
	first := out.Table("enrichment.tsv")[0]
	if first["signature"] != "down" || first["mirna"] != "hsa-miR-1-3p/hsa-miR-206" || first["overlap"] != "30" || first["supported"] != "TRUE" {
		t.Errorf("the first row is %v", first)
	}
	if got := string(out.Files["mirnas.txt"]); got != "hsa-miR-1-3p\nhsa-miR-206\n" || !strings.Contains(out.Page.Findings[0], "hsa-miR-206") {
		t.Errorf("named %q in %q", got, out.Page.Findings)
	}
	lines := targetLines()
	slices.Reverse(lines[1:])
	slices.Reverse(list)
	again := run(t, Options{Signatures: file(t, "down.txt", list), Targets: file(t, "targets.tsv", lines)})
	if !reflect.DeepEqual(again.Files, out.Files) {
		t.Error("the order of lines changed the result")
	}
}

func TestSaysWhenNothingExplainsASignature(t *testing.T) {
	out := run(t, Options{Signatures: file(t, "flat.txt", genes(0, 600, 25)), Targets: file(t, "targets.tsv", targetLines())})
	if !strings.HasPrefix(out.Page.Findings[0], "No miRNA explains flat") || len(out.Files["mirnas.txt"]) > 0 {
		t.Errorf("findings %q", out.Page.Findings)
	}
}

func TestTheBackgroundIsTheUniverse(t *testing.T) {
	out := run(t, Options{
		Signatures: file(t, "down.txt", append(genes(0, 20, 1), "GENE500", "GENE900")), Targets: file(t, "targets.tsv", targetLines()),
		Background: file(t, "measured.txt", append(genes(10, 110, 1), "GENE900")), Lambda: new(0.01),
	})
	if row, first := out.Table("signatures.tsv")[0], out.Table("enrichment.tsv")[0]; row["used"] != "11" || first["targets"] != "50" {
		t.Errorf("rows %v and %v", row, first)
	}
}

func TestRefusesBadInput(t *testing.T) {
	targets, list := file(t, "targets.tsv", targetLines()), file(t, "down.txt", genes(0, 30, 1))
	for want, o := range map[string]Options{
		"--targets is needed":        {Signatures: list},
		"--alpha is 1.5":             {Signatures: list, Targets: targets, Alpha: 1.5},
		"--lambda is 0":              {Signatures: list, Targets: targets, Lambda: new(0.0)},
		"--lambda is NaN":            {Signatures: list, Targets: targets, Lambda: new(math.NaN())},
		"they look like miRNAs":      {Signatures: file(t, "m.txt", []string{"hsa-miR-21-5p", "hsa-miR-206"}), Targets: targets},
		"only 5 of the 15 genes":     {Signatures: file(t, "few.txt", genes(595, 610, 1)), Targets: targets},
		"every gene of --background": {Signatures: list, Targets: targets, Background: list},
		"--ppi: 0 of 2":              {Signatures: list, Targets: targets, PPI: file(t, "ppi.tsv", []string{"gene1\tgene2", "TP53\tMDM2"})},
	} {
		o.Alpha = cmp.Or(o.Alpha, Defaults().Alpha)
		if _, err := Prepare(&jobs.Draft{}, new(input.Loader), o); !mistake.Is(err) || !strings.Contains(err.Error(), want) {
			t.Errorf("got %v, want %q", err, want)
		}
	}
}

func transfections(t *testing.T) Options {
	return Options{
		Signatures: []string{testkit.Shared(t, "data/transfection/mcgeary2019_down200_derived.gmt")},
		Targets:    []string{testkit.Shared(t, "data/prepared/targetscan-families.gmt")},
		PPI:        []string{testkit.Shared(t, "data/ppi/reactome_fi_2021.tsv.gz")},
	}
}

// withoutOtherCase drops the four proteins that TargetScan spells in another
// case, which the reference's join in R did not match.
func withoutOtherCase(t *testing.T, path string) string {
	links, err := input.ReadPPI(new(input.Loader), []string{path})
	if err != nil {
		t.Fatal(err)
	}
	other := regexp.MustCompile(`\b(C18ORF25|C9ORF72|C1ORF50|C2ORF49)\b`)
	lines := []string{"gene1\tgene2\n"}
	for _, link := range links.Links {
		if line := links.Sources[link.Source] + "\t" + links.Targets[link.Target] + "\n"; !other.MatchString(line) {
			lines = append(lines, line)
		}
	}
	return testkit.WriteFile(t, "ppi.tsv", strings.Join(lines, ""))
}

// The reference is from glmnet 5.0.
func TestMatchesGlmnetOnTransfections(t *testing.T) {
	reference := testkit.ReadTable(t, testkit.Shared(t, "reference/enrich/glmnet-fixed-lambda.tsv"))
	for _, lambda := range []float64{0.004, 0.001} {
		o := transfections(t)
		o.Lambda, o.PPI = &lambda, []string{withoutOtherCase(t, o.PPI[0])}
		differences := map[string]map[string]float64{}
		for _, row := range reference {
			if row.Float("lambda") == lambda {
				if differences[row["signature"]] == nil {
					differences[row["signature"]] = map[string]float64{}
				}
				differences[row["signature"]][strings.TrimSpace(row["mirna"])] = row.Float("coefficient")
			}
		}
		for _, row := range run(t, o).Table("enrichment.tsv") {
			if byMiRNA := differences[row["signature"]]; byMiRNA != nil {
				byMiRNA[row["mirna"]] -= row.Float("coefficient")
			}
		}
		worst := 0.0
		for _, byMiRNA := range differences {
			for _, difference := range byMiRNA {
				worst = max(worst, math.Abs(difference))
			}
		}
		if t.Logf("λ %g: coefficients differ by up to %.2g", lambda, worst); worst > 1e-4 || len(differences) != 3 {
			t.Errorf("λ %g: %d signatures differ by up to %g", lambda, len(differences), worst)
		}
	}
}

func TestRanksEachTransfectedFamilyFirst(t *testing.T) {
	o, seeds := transfections(t), map[string]string{}
	for _, path := range []string{o.Signatures[0], o.Targets[0]} {
		content, err := os.ReadFile(path)
		if err != nil {
			t.Fatal(err)
		}
		for line := range strings.Lines(string(content)) {
			cells := strings.SplitN(line, "\t", 3)
			seeds[cells[0]] = cells[1]
		}
	}
	right := 0
	for _, row := range run(t, o).Table("enrichment.tsv") {
		if row["rank"] == "1" && row["supported"] == "TRUE" && seeds[row["mirna"]] == seeds[row["signature"]] {
			right++
		}
		if row["signature"] == "HeLa:lsy-6" && row["supported"] == "TRUE" {
			t.Errorf("the worm's miRNA is explained by %s", row["mirna"])
		}
	}
	if right != 28 {
		t.Errorf("the true family is first for %d of the 28 human miRNAs", right)
	}
}
