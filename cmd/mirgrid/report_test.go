package main

import (
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/kballard/go-shellquote"

	"mirgrid/jobs/analysis"
	"mirgrid/jobs/report"
	"mirgrid/jobs/report/browsertest"
	"mirgrid/jobs/testkit"
)

// reportRuns are quick runs on real data, with what each report must draw.
// data/ and inputs/ are shared files, and out/NAME is an earlier run's result.
var reportRuns = []struct {
	name, command string
	figures       int
	network       bool
}{
	{"infer", "infer data/prepared/prostate-mirna.tsv.gz --methods pearson,spearman,clr", 2, true},
	{"hostile", "infer inputs/hostile-names.tsv --methods pearson,spearman --min-score 0 --max-q 1", 2, true},
	{"studies", "infer data/disease/mir2dis.txt --methods pearson,clr", 2, true},
	{"differential", "differential --mrna data/expression/thyroid_paired/genes.csv.gz --samples data/expression/thyroid_paired/samples.csv" +
		" --contrast disease:PTC:NTH --gene-sets data/pathways/c2.cp.kegg.v2022.1.Hs.symbols.gmt", 5, false},
	{"targets", "targets --mirna data/expression/thyroid_paired/mirna.csv.gz --mrna data/expression/thyroid_paired/genes.csv.gz" +
		" --samples data/expression/thyroid_paired/samples.csv --contrast disease:PTC:NTH --targets data/targets/mirtarbase_2021_strong.tsv.gz", 3, true},
	{"evaluate", "evaluate data/dream5/DREAM5_NetworkInference_Community_Network1.txt.gz" +
		" --truth data/dream5/DREAM5_NetworkInference_GoldStandard_Network1.tsv.gz", 2, false},
	{"signature", "signature out/studies --disease 'hepatocellular carcinoma (HCC)' --disease 'colorectal cancer'", 2, true},
	{"influence", "influence data/mirfluence/Esophageal90_Score.txt --weights 0.05 --runs 1000 --best 5", 1, true},
	{"enrich", "enrich data/transfection/mcgeary2019_down200_derived.gmt --targets data/prepared/targetscan-families.gmt", 2, true},
	{"panel", "panel out/mirnas.txt --mirna data/prepared/ovarian-mirna.tsv.gz --samples data/prepared/ovarian-samples.tsv" +
		" --group subtype --survival os_days:os_event", 2, false},
	{"predict", "predict --mirna data/prepared/prostate-mirna.tsv.gz --mrna data/prepared/prostate-mrna.tsv.gz --folds 3" +
		" --samples data/prepared/prostate-samples.tsv --contrast group:tumour:normal", 2, true},
	{"modules", "modules --mirna data/prepared/prostate-mirna.tsv.gz --mrna data/prepared/prostate-mrna.tsv.gz --size 8", 1, true},
	{"loops", "loops --mirna data/prepared/prostate-mirna.tsv.gz --mrna data/prepared/prostate-mrna.tsv.gz" +
		" --samples data/prepared/prostate-samples.tsv --contrast group:tumour:normal --surrogates 0" +
		" --targets data/targets/mirtarbase_2021_strong.tsv.gz --tf-gene data/tf/trrust_rawdata.human.tsv --tf-mirna data/tf/transmir_v1.2_tab.txt", 6, true},
	{"regulome", "regulome --diseases data/disease/hmdd_v2.txt.gz --chemicals data/chemical/SM2miR3_2015.txt.gz" +
		" --targets data/targets/mirtarbase_2021_strong.tsv.gz --tf-mirna data/tf/transmir_v1.2_tab.txt --mirna hsa-mir-21", 1, true},
	{"match", "match --diseases data/disease/hmdd_v2.txt.gz --mirna hsa-mir-21 --mirna hsa-mir-155 --mirna hsa-mir-122", 0, true},
	{"motifs", "motifs --diseases data/disease/hmdd_v2.txt.gz --random 20", 1, true},
}

func TestEveryAnalysisHasAReportRun(t *testing.T) {
	covered := map[string]bool{}
	for _, run := range reportRuns {
		covered[strings.Fields(run.command)[0]] = true
	}
	for _, analysis := range analysis.All {
		if !covered[analysis.Name] {
			t.Errorf("add %s to reportRuns", analysis.Name)
		}
	}
}

func TestEveryReportInChromium(t *testing.T) {
	shared, out, cache := filepath.Dir(testkit.Shared(t, "data")), t.TempDir(), t.TempDir()
	browser := browsertest.Start(t)
	panel := "hsa-miR-21\nhsa-miR-200c\nhsa-miR-141\nhsa-miR-150\nhsa-miR-214\nhsa-miR-145\n"
	if err := os.WriteFile(filepath.Join(out, "mirnas.txt"), []byte(panel), 0o644); err != nil {
		t.Fatal(err)
	}
	for _, run := range reportRuns {
		t.Run(run.name, func(t *testing.T) {
			process := startWithCache(t, cache, placeFiles(t, run.command+" -o out/"+run.name, shared, out)...)
			path := filepath.Join(out, run.name, "report.html")
			if process.ExitCode() != 0 || !strings.Contains(process.Log(), path) {
				t.Fatalf("the run must succeed and name its report:\n%s", process.Log())
			}
			tab := browser.OpenReport(t, path)
			tab.Screenshot(run.name)
			checkReportParts(t, tab, process.Log(), run.figures)
			if run.network {
				checkNetworkSearch(t, tab)
			}
			if run.name == "infer" {
				checkWeakestEdge(t, tab, testkit.ReadTable(t, filepath.Join(out, run.name, "edges.tsv")))
			}
			if name := "<b onmouseover=f()>x</b>"; run.name == "hostile" && !strings.Contains(tab.Text(".details"), name) {
				t.Errorf("the network does not show %s as text", name)
			}
		})
	}
}

// placeFiles splits a command, and gives its files their full paths.
func placeFiles(t *testing.T, command, shared, out string) []string {
	t.Helper()
	args, err := shellquote.Split(command)
	if err != nil {
		t.Fatal(err)
	}
	for i, arg := range args {
		switch folder, rest, _ := strings.Cut(arg, "/"); folder {
		case "data", "inputs":
			args[i] = filepath.Join(shared, arg)
		case "out":
			args[i] = filepath.Join(out, rest)
		}
	}
	return args
}

func checkReportParts(t *testing.T, tab *browsertest.Tab, terminal string, figures int) {
	t.Helper()
	for _, selector := range []string{"h1", "#findings li", "#command", "#methods p", "#methods li", "tbody td"} {
		if strings.TrimSpace(tab.Text(selector)) == "" {
			t.Errorf("the report has no %s", selector)
		}
	}
	if warnings := tab.Text(".partial, .status, .table .bar"); strings.Contains(warnings, "partial") {
		t.Errorf("the page does not hold the whole result: %s", warnings)
	}
	for _, finding := range tab.Texts("#findings li") {
		if !strings.Contains(terminal, finding) {
			t.Errorf("the terminal's summary lacks %q", finding)
		}
	}
	if drawn := len(tab.Texts(".drawing > svg")); drawn < figures {
		t.Errorf("%d figures are drawn, want at least %d", drawn, figures)
	}
	if slip := browsertest.Eval[string](tab, `document.querySelector("main").innerHTML.match(/.{0,60}(NaN|undefined|%!|<b ).{0,60}/)?.[0] ?? ""`); slip != "" {
		t.Errorf("the report holds %q", slip)
	}
}

// checkWeakestEdge asks about the last row, which a page that held only the first would lack.
func checkWeakestEdge(t *testing.T, tab *browsertest.Tab, edges []testkit.Row) {
	t.Helper()
	node, neighbours := edges[len(edges)-1]["source"], map[string]bool{}
	for _, edge := range edges {
		switch node {
		case edge["source"]:
			neighbours[edge["target"]] = true
		case edge["target"]:
			neighbours[edge["source"]] = true
		}
	}
	tab.Fill(".network .search", node)
	if want := " " + report.Count(len(neighbours), "neighbour"); !strings.Contains(tab.Text(".details"), want) {
		t.Errorf("%s has%s, but the page says %.200q", node, want, tab.Text(".details"))
	}
}

// checkNetworkSearch looks up the most connected node.
func checkNetworkSearch(t *testing.T, tab *browsertest.Tab) {
	t.Helper()
	hubs := tab.Texts(".details .link")
	if len(hubs) == 0 {
		t.Fatal("no network is drawn")
	}
	tab.Fill(".network .search", hubs[0])
	if !slices.Contains(tab.Texts(".details h3"), hubs[0]) {
		t.Errorf("a search for %s shows %q", hubs[0], tab.Text(".details"))
	}
}
