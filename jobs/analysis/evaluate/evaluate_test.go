package evaluate

import (
	"bytes"
	"fmt"
	"math"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"mirgrid/jobs"
	"mirgrid/jobs/input"
	"mirgrid/jobs/mistake"
	"mirgrid/jobs/testkit"
	"mirgrid/jobs/testkit/networktest"
)

func run(t *testing.T, o Options) (testkit.Outcome, string) {
	t.Helper()
	var d jobs.Draft
	l := new(input.Loader)
	job, err := Prepare(&d, l, o)
	if err != nil {
		t.Fatal(err)
	}
	return testkit.Run(t, Analysis, &d, job), fmt.Sprint(l.Notes)
}

// aurocs lists each method with its AUROC.
func aurocs(o testkit.Outcome) string {
	var all []string
	for _, row := range o.Table("metrics.tsv") {
		all = append(all, row["method"]+" "+row["auroc"])
	}
	return strings.Join(all, ", ")
}

// The figures are those of Marbach et al. (2012) for network 1.
func TestDREAM5FiguresAreReproduced(t *testing.T) {
	truth := testkit.Shared(t, "data/dream5/DREAM5_NetworkInference_GoldStandard_Network1.tsv.gz")
	for team, want := range map[string][2]float64{"Other1": {0.291, 0.815}, "Community": {0.327, 0.809}} {
		outcome, _ := run(t, Options{Ranking: testkit.Shared(t, "data/dream5/DREAM5_NetworkInference_"+team+"_Network1.txt.gz"), Truth: truth})
		if got := outcome.Table("metrics.tsv")[0]; math.Abs(got.Float("aupr")-want[0]) > 0.001 || math.Abs(got.Float("auroc")-want[1]) > 0.001 {
			t.Errorf("%s: got %v, want %v", team, got, want)
		}
	}
}

// Of its 2 × 2 couples of a true and a false pair, AUROC is the share in the right order.
const truth = "A\tB\t1\nA\tC\t0\nB\tC\t1\nB\tA\t0\n"

func TestEdgeLists(t *testing.T) {
	for name, c := range map[string]struct{ list, score, want, note string }{
		"pairs outside the gold standard do not count": {list: "C A 9\nA B 3\nA C 2\nB C 1\nB A 0\n", want: "ranking 0.75"},
		"unlisted pairs tie for last":                  {list: "A C 5\nA B 3\n", want: "ranking 0.375"},
		"a repeated pair takes its best score":         {list: "A B 1\nA C 2\nA B 3\nB C 4\n", want: "ranking 1"},
		"names match without case":                     {list: "a b 2\nb c 1\n", want: "ranking 1"},
		"low p-values come first":                      {list: "from,to,p.value\nA,B,0.01\nB,C,0.02\nA,C,0.5\n", want: "p.value 1"},
		"no scores":                                    {list: "A\tB\nA\tC\n", want: "ranking 0.5", note: "all tie"},
		"no edges":                                     {list: "source\ttarget\tscore\n", want: "score 0.5"},
		"a whole list scores every method": {
			list: "source,target,score,q,clr\nA,B,4,0.1,1\nB,C,3,0.1,2\nA,C,2,0.1,3\nB,A,1,0.1,4\n", want: "consensus 1, clr 0"},
		"a cut list does not": {
			list: "source,target,score,q,clr\nA,B,4,0.1,1\nB,C,3,0.1,2\n", want: "consensus 1", note: "left out 1 column (clr)"},
		"--score chooses": {list: "source,target,score,clr\nA,B,4,1\nA,C,3,2\n", score: "CLR", want: "clr 0.375"},
	} {
		outcome, notes := run(t, Options{testkit.WriteFile(t, "edges.txt", c.list), testkit.WriteFile(t, "gold.tsv", truth), c.score})
		if got := aurocs(outcome); got != c.want || !strings.Contains(notes, c.note) {
			t.Errorf("%s: got %q with notes %s, want %q and %q", name, got, notes, c.want, c.note)
		}
	}
}

func TestGoldStandardsAsPeopleSaveThem(t *testing.T) {
	ranking := testkit.WriteFile(t, "edges.txt", "A B 3\nA C 2\nB C 1\nC A 0\n")
	want, _ := run(t, Options{Ranking: ranking, Truth: testkit.WriteFile(t, "gold.tsv", truth)})
	for name, text := range map[string]string{
		"reordered, with a repeat": "B\tA\t0\nB\tC\t1\nA\tC\t0\nA\tB\t1\nA\tB\t1\n",
		"from R":                   "\"regulator\",\"target\",\"present\"\nA,B,TRUE\nA,C,FALSE\nB,C,TRUE\nB,A,FALSE\n",
		"as decimals":              "A B 1.0\nA C 0.0\nB C 1.0\nB A 0.0\n",
		"true pairs alone":         "A\tB\nB\tC\n",
		"true pairs, labelled":     "A\tB\t1\nB\tC\t1\n",
	} {
		got, _ := run(t, Options{Ranking: ranking, Truth: testkit.WriteFile(t, "gold.txt", text)})
		if !bytes.Equal(got.Files["metrics.tsv"], want.Files["metrics.tsv"]) {
			t.Errorf("%s: got\n%swant\n%s", name, got.Files["metrics.tsv"], want.Files["metrics.tsv"])
		}
	}
}

func TestAFolderIsScoredFromItsWholeMatrices(t *testing.T) {
	matrices := map[string]networktest.Scores{"consensus": {{"A", "B"}: 0.95, {"B", "C"}: 0.2}}
	gold := testkit.WriteFile(t, "gold.tsv", truth)
	outcome, notes := run(t, Options{Ranking: networktest.Folder(t, matrices, ""), Truth: gold})
	if got := aurocs(outcome); got != "consensus 1" || !strings.Contains(notes, "--matrices") {
		t.Errorf("got %q with notes %s", got, notes)
	}
	matrices["clr"] = networktest.Scores{{"A", "B"}: 7, {"B", "C"}: 0}
	outcome, _ = run(t, Options{Ranking: networktest.Folder(t, matrices, ""), Truth: gold})
	if got := aurocs(outcome); got != "consensus 1, clr 0.5" || len(outcome.Page.Figures[0].Series) != 2 {
		t.Errorf("got %q and the figures %v", got, outcome.Page.Figures)
	}
}

// edges.tsv is cut at 100 edges here. The AUROC is scikit-learn's, of numpy's absolute correlations.
func TestAResultOfInferHasEveryMethod(t *testing.T) {
	dir := networktest.Infer(t, testkit.Shared(t, "data/dream4/insilico_size100_1_multifactorial.tsv"), "pearson", "clr")
	outcome, _ := run(t, Options{Ranking: dir, Truth: testkit.Shared(t, "data/dream4/DREAM4_GoldStandard_InSilico_Size100_multifactorial_1.tsv")})
	rows := outcome.Table("metrics.tsv")
	if len(rows) != 3 || rows[2]["method"] != "pearson" || math.Abs(rows[2].Float("auroc")-0.7386) > 1e-3 {
		t.Errorf("got %v", rows)
	}
}

// mirtarbase has two true human pairs, one of the mouse, and one that was refuted.
const mirtarbase = "miRNA\tSpecies (miRNA)\tTarget Gene\tSupport Type\n" +
	"hsa-miR-21-5p\tHomo sapiens\tPTEN\tFunctional MTI\nhsa-miR-21-3p\tHomo sapiens\tPTEN\tFunctional MTI\nhsa-miR-1-3p\tHomo sapiens\tMET\tFunctional MTI\n" +
	"hsa-miR-9-5p\tHomo sapiens\tUNMEASURED\tFunctional MTI\nhsa-miR-1-3p\tHomo sapiens\tUNMEASURED\tFunctional MTI\n" +
	"mmu-miR-21-5p\tMus musculus\tMet\tFunctional MTI\nhsa-miR-1-3p\tHomo sapiens\tPTEN\tNon-Functional MTI\n"

func TestOnlyPairsThatCouldBeRankedCountAgainstTruePairsAlone(t *testing.T) {
	gold := testkit.WriteFile(t, "mirtarbase.tsv", mirtarbase)
	folder := networktest.Folder(t, map[string]networktest.Scores{"consensus": {
		{"hsa-mir-21", "PTEN"}: 0.9, {"hsa-mir-21", "MET"}: 0.8, {"hsa-mir-1-1", "MET"}: 0.7, {"hsa-mir-1-1", "UNKNOWN"}: 0.95, {"hsa-mir-1-1", "hsa-mir-21"}: 0.99,
	}}, "")
	outcome, _ := run(t, Options{Ranking: folder, Truth: gold})
	if got := outcome.Table("metrics.tsv")[0]; got["auroc"] != "0.75" || got["ranked"] != "4" || got["true_in_100"] != "2" || got["chance_in_100"] != "2" {
		t.Errorf("got %v", got)
	}
}

func TestTheBestPairsAreCountedBesideChance(t *testing.T) {
	var list, gold strings.Builder
	for i := range 2000 {
		fmt.Fprintf(&list, "A\tG%d\t%d\n", i, -i/40) // ties of 40
		fmt.Fprintf(&gold, "A\tG%d\t%v\n", i, i < 90 || i >= 1990)
	}
	outcome, _ := run(t, Options{Ranking: testkit.WriteFile(t, "edges.tsv", list.String()), Truth: testkit.WriteFile(t, "gold.tsv", gold.String())})
	if got := outcome.Table("metrics.tsv")[0]; got["true_in_100"] != "85" || got["chance_in_100"] != "5" || got["true_in_1000"] != "90" || got["chance_in_1000"] != "50" {
		t.Errorf("got %v", got)
	}
}

// folderOf writes files, given as names and contents, into one folder.
func folderOf(t *testing.T, files ...string) string {
	dir := t.TempDir()
	for file := range slices.Chunk(files, 2) {
		if err := os.WriteFile(filepath.Join(dir, file[0]), []byte(file[1]), 0o600); err != nil {
			t.Fatal(err)
		}
	}
	return dir
}

func TestAFolderOfTargetsIsScoredAmongItsOwnPairs(t *testing.T) {
	dir := folderOf(t, "regulators.tsv", "", pairsFile, "mirna\tgene\tscore\trho\tq\tsite_score\tpmids\n"+
		"hsa-miR-21-5p\tPTEN\t3\t-0.5\t0.1\t0.1\t1;2\nhsa-miR-21-5p\tMET\t2\t0.6\t0.1\t0.3\t3\nhsa-miR-1-3p\tMET\t1\t-0.1\t0.1\t0.2\t4\n")
	for _, path := range []string{dir, filepath.Join(dir, pairsFile)} {
		if outcome, _ := run(t, Options{Ranking: path, Truth: testkit.WriteFile(t, "mirtarbase.tsv", mirtarbase)}); aurocs(outcome) != "score 0.5, rho 1, site_score 0" {
			t.Errorf("%s: got %s", path, aurocs(outcome))
		}
	}
}

// The six pairs that count have two true ones. The first has the best coefficient, and the other ties with three for last.
func TestAFolderOfEnrichIsScoredAgainstDiseases(t *testing.T) {
	dir := folderOf(t, signaturesFile, "signature\tdescription\nC1\tRenal Cell Carcinoma\nHEART_FAILURE\t\nC3\tAsthma\nC4\tUnlisted disease\n",
		enrichmentFile, "signature\tmirna\tstandardised\nC1\thsa-miR-21-5p\t0.3\nC1\thsa-miR-1-3p/hsa-miR-206\t0.2\nC3\thsa-miR-21-5p\t-0.4\nC4\thsa-miR-21-5p\t0.9\n")
	hmdd := testkit.WriteFile(t, "hmdd.txt", "1\thsa-mir-21\tCarcinoma, Renal Cell\t17965831\tup\n2\thsa-mir-206\tHeart Failure\t17606841\tup\n3\thsa-mir-9\tAsthma\t17606842\tup\n")
	outcome, _ := run(t, Options{Ranking: dir, Truth: hmdd})
	if got := aurocs(outcome); got != "coefficient 0.6875, frequency 0.5" {
		t.Errorf("got %s", got)
	}
}

func TestTargetsThatFallInATableOfChangesRankToo(t *testing.T) {
	dir := folderOf(t, signaturesFile, "signature\tdescription\nadded\t\nlost\t\n", enrichmentFile, "signature\tmirna\tstandardised\tz\n"+
		"added\thsa-miR-21-5p\t-0.3\t-9\nadded\thsa-miR-1-3p\t0.02\t0.6\nlost\thsa-miR-1-3p\t0.2\t6\nlost\thsa-miR-21-5p\t-0.01\t-0.3\n")
	outcome, _ := run(t, Options{Ranking: dir, Truth: testkit.WriteFile(t, "gold.txt", "hsa-miR-21-5p added\nhsa-miR-1-3p lost\n")})
	if got := aurocs(outcome); got != "coefficient 1, frequency 0.5" {
		t.Errorf("got %s", got)
	}
}

func TestBadInputNamesItsCause(t *testing.T) {
	ranking := testkit.WriteFile(t, "edges.txt", "A B 0.3\nA C 0.2\n")
	gold := func(text string) string { return testkit.WriteFile(t, "gold.txt", text) }
	for want, o := range map[string]Options{
		"--truth is needed":             {Ranking: ranking},
		`line 1 has the label "0.3"`:    {Ranking: ranking, Truth: ranking},
		"on lines 1 and 3":              {Ranking: ranking, Truth: gold("A B 1\nA C 0\nA B 0\n")},
		"has 0 true pairs":              {Ranking: ranking, Truth: gold("A B 0\nA C 0\n")},
		"0 of 3 names matched":          {Ranking: ranking, Truth: gold("X Y 1\nX Z 0\n")},
		`--score is "clr"`:              {Ranking: ranking, Truth: gold(truth), Score: "clr"},
		"not a result of mirgrid infer": {Ranking: t.TempDir(), Truth: gold(truth)},
	} {
		if _, err := Prepare(new(jobs.Draft), new(input.Loader), o); !mistake.Is(err) || !strings.Contains(err.Error(), want) {
			t.Errorf("got %v, want %q", err, want)
		}
	}
}
