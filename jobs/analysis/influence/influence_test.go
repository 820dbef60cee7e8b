package influence

import (
	"cmp"
	"fmt"
	"math"
	"math/rand/v2"
	"reflect"
	"slices"
	"strings"
	"testing"

	"mirgrid/jobs"
	"mirgrid/jobs/input"
	"mirgrid/jobs/internal/seq"
	"mirgrid/jobs/mistake"
	"mirgrid/jobs/testkit"
	"mirgrid/jobs/testkit/networktest"
)

// withDefaults fills in what the command's flags would.
func withDefaults(o Options) Options {
	o.Model, o.Combine, o.Runs = cmp.Or(o.Model, "cascade"), cmp.Or(o.Combine, union), cmp.Or(o.Runs, 1000)
	return o
}

func run(t testing.TB, o Options) testkit.Outcome {
	t.Helper()
	d := jobs.Draft{Seed: 1}
	job, err := Prepare(&d, new(input.Loader), withDefaults(o))
	if err != nil {
		t.Fatal(err)
	}
	return testkit.Run(t, Analysis, &d, job)
}

func file(t testing.TB, text string) string { return testkit.WriteFile(t, "input.txt", text) }

// expect compares some columns of a table, with spaces between cells and commas between rows.
func expect(t *testing.T, o testkit.Outcome, table, columns, want string) {
	t.Helper()
	rows := testkit.Lines(o.Table(table), strings.Fields(columns)...)
	for i, row := range rows {
		rows[i] = strings.TrimSpace(row)
	}
	if got := strings.Join(rows, ", "); got != want {
		t.Errorf("%s (%s):\n got %s\nwant %s", table, columns, got, want)
	}
}

func TestCoverageMatchesCyNetDiff(t *testing.T) {
	for _, c := range []struct {
		network, weights, reference string
		theirRuns                   float64
	}{
		{"Esophageal90_Score.txt", given, "esophageal-coverage.tsv", 100_000},
		{"miRNA_network_alcohol_90.txt.gz", "0.01", "alcohol-0.01-coverage.tsv", 10_000},
	} {
		const runs = 5000
		ours := map[string]testkit.Row{}
		for _, row := range run(t, Options{Network: testkit.Shared(t, "data/mirfluence/"+c.network), Weights: c.weights, Runs: runs}).Table("influence.tsv") {
			ours[row["node"]] = row
		}
		for _, want := range testkit.ReadTable(t, testkit.Shared(t, "reference/influence/"+c.reference)) {
			got := ours[want["node"]]
			if se := got.Float("se") * math.Sqrt(1+runs/c.theirRuns); math.Abs(got.Float("coverage")-want.Float("coverage")) > 4*se+0.001 {
				t.Errorf("%s: got %v, want %v", c.network, got, want)
			}
		}
	}
}

func TestOptimisedWeightsMatchScipy(t *testing.T) {
	path := func(name string) string { return testkit.Shared(t, "reference/influence/flow-"+name+".tsv") }
	ours := map[string]float64{}
	for _, row := range run(t, Options{Network: path("edges"), Weights: optimised, Expression: []string{path("expression")}}).Table("weights.tsv") {
		ours[row["source"]+" "+row["target"]] = row.Float("weight")
	}
	for _, want := range testkit.ReadTable(t, path("weights")) {
		if got, found := ours[want["source"]+" "+want["target"]]; !found || math.Abs(got-want.Float("weight")) > 1e-4 {
			t.Errorf("got %v, want %v", got, want)
		}
	}
}

func TestWhichWeightsAnEdgeListGets(t *testing.T) {
	half := 0.5
	for _, c := range []struct {
		list string
		Options
		want string
	}{
		{"source,target,score\nA,B,0.95\n", Options{}, "A B 0.01"},
		{"source,target,score\nA,B,0.95\n", Options{Weights: given}, "A B 0.95"},
		{"source,target,score,Probability\nA,B,7,0.3\n", Options{}, "A B 0.3"},
		{"source,target,weight\nA,B,7\n", Options{Weights: ".20"}, "A B 0.2"},
		{"A\tB\nB\tC\n", Options{}, "A B 0.01, B C 0.01"},
		{"A\tpp\tB\nB\tactivates\tC\n", Options{}, "A B 0.01, B C 0.01"},
		{"B A 0.1\nA B 0.2\nA A 1\nB A 0.3\n", Options{Weights: given}, "A B 0.2, B A 0.3"},
		{"source,target,score\nA,B,0.5\nB,C,0.4\n", Options{MinScore: &half}, "A B 0.01"},
		{"source,target,pvalue\nA,B,0.001\nB,C,0.99\nC,D,NA\n", Options{MinScore: &half}, "A B 0.01"},
		{"A\tC\nB\tC\nD\tC\n", Options{Weights: "Optimized", Expression: []string{file(t, "id,logFC,p\na,1,0\n"), file(t, "id,logFC,p\nb,-2,0\nc,1,0\nd,NA,1\n")}}, "A C 0.2, B C 0.4, D C 0"},
	} {
		c.Network = file(t, c.list)
		expect(t, run(t, c.Options), "weights.tsv", "source target weight", c.want)
	}
}

func TestNamesThatDifferInCaseArePointedOut(t *testing.T) {
	var d jobs.Draft
	l := new(input.Loader)
	if _, err := Prepare(&d, l, withDefaults(Options{Network: file(t, "MYC\tPTEN\nPten\tTP53\n")})); err != nil {
		t.Fatal(err)
	}
	if notes := fmt.Sprint(l.Notes); !strings.Contains(notes, "PTEN and Pten") {
		t.Errorf("the notes are %s", notes)
	}
}

func TestGreedySeedsAvoidWhatIsCoveredAlready(t *testing.T) {
	outcome := run(t, Options{Network: file(t, "A\tB\nB\tC\nB\tD\nE\tF\n"), Weights: "1", Best: 3})
	expect(t, outcome, "influence.tsv", "node coverage se percent rank", "A 3 0 60 1, B 2 0 40 2, E 1 0 20 3, C 0 0 0 4, D 0 0 0 4, F 0 0 0 4")
	expect(t, outcome, "seeds.tsv", "node gain coverage active", "A 4 3 4, E 2 4 6, B 0 3 6")
}

func TestThresholdScalesInWeightsThatExceedOne(t *testing.T) {
	for _, row := range run(t, Options{Network: file(t, "A C 0.9\nB C 0.6\n"), Weights: given, Model: "threshold", Runs: 20_000}).Table("influence.tsv") {
		if want := map[string]float64{"A": 0.6, "B": 0.4}[row["node"]]; math.Abs(row.Float("coverage")-want) > 0.015 {
			t.Errorf("got %v, want %v", row, want)
		}
	}
}

// classFolder has the diseases X (a→b→c), Y (a→b, d→a, d→b) and Z (b→a).
func classFolder(t *testing.T) string {
	scores := networktest.Scores{{"X:a", "X:b"}: 1, {"X:b", "X:c"}: 1, {"Y:a", "Y:b"}: 0.9, {"Y:d", "Y:a"}: 1, {"Y:d", "Y:b"}: 1, {"Z:b", "Z:a"}: 1, {"X:a", "Y:a"}: 1}
	records := "1\t1\tX\ta\t-1\n2\t2\tX\ta\t-3\n1\t1\tX\tb\t1\n1\t1\tX\tc\t1\n3\t3\tY\ta\t4\n3\t3\tY\tb\t1\n3\t3\tY\td\t4\n"
	return networktest.Folder(t, map[string]networktest.Scores{"consensus": scores}, records)
}

func TestClasses(t *testing.T) {
	dir, both := classFolder(t), []string{"y", "X"}
	outcome := run(t, Options{Network: dir, Diseases: both, Weights: "1", Best: 2})
	expect(t, outcome, "influence.tsv", "node percent diseases", "d 100 1, a 75 2, b 25 2, c 0 1")
	expect(t, outcome, "seeds.tsv", "node percent", "a 83.33333, d 100")

	for weights, want := range map[string]string{
		"0.5": "a b 0.25",
		given: "a b 0.9",
		// In X, a gives b 1 of its 2. In Y, a gives b 1 of its 4, since d has nothing to spare.
		optimised: "a b 0.125",
	} {
		expect(t, run(t, Options{Network: dir, Diseases: both, Combine: intersection, Weights: weights}), "weights.tsv", "source target weight", want)
	}
	expect(t, run(t, Options{Network: dir, Diseases: both, Weights: optimised}), "weights.tsv", "disease source target weight", "X a b 0.5, X b c 1, Y a b 0.25, Y d a 1, Y d b 0")
	if got := len(run(t, Options{Network: dir}).Table("weights.tsv")); got != 7 {
		t.Errorf("the whole folder has %d edges, want 7", got)
	}
}

func TestAnEmptyNetworkSucceedsAndSaysWhy(t *testing.T) {
	two := 2.0
	for want, o := range map[string]Options{
		"emptied by Z":          {Network: classFolder(t), Diseases: []string{"X", "Y", "Z"}, Combine: intersection, Weights: optimised, Best: 2},
		"--min-score removed 1": {Network: file(t, "source,target,score\nA,B,1\n"), MinScore: &two},
		"lists no edge":         {Network: file(t, "source,target,score\n")},
	} {
		if outcome := run(t, o); !strings.Contains(outcome.Page.Findings[0], want) || len(outcome.Table("influence.tsv")) > 0 {
			t.Errorf("got %q, want %q and an empty table", outcome.Page.Findings, want)
		}
	}
}

func TestSNPRelatedMiRNAsJoinThroughFactorsAndSharedGenes(t *testing.T) {
	outcome := run(t, Options{
		Network: file(t, "hsa-mir-1\thsa-mir-2\nhsa-mir-3\thsa-mir-4\n"), Weights: "1",
		SNPs:     []string{file(t, "snp\tmirna\tgene\nrs1\thsa-miR-8-5p\t\nrs2\thsa-miR-9-5p\tKRAS\nrs3\thsa-miR-2-3p\t\n")},
		Targets:  []string{file(t, "mirna\tgene\nhsa-miR-8-5p\tMYC\nhsa-miR-4-3p\tKRAS\nhsa-miR-2-5p\tPTEN\n")},
		TFMiRNAs: []string{file(t, "tf\tmirna\nMyc\thsa-mir-1\nTP53\thsa-mir-3\n")},
	})
	expect(t, outcome, "weights.tsv", "source target weight origin",
		"hsa-mir-1 hsa-mir-2 1 network, hsa-mir-3 hsa-mir-4 1 network, hsa-mir-4 hsa-miR-9-5p 1 snp, hsa-miR-8-5p hsa-mir-1 1 snp, hsa-miR-9-5p hsa-mir-4 1 snp")
	expect(t, outcome, "influence.tsv", "node coverage rank rank_before snps",
		"hsa-mir-3 2 1 1, hsa-miR-8-5p 2 1 NA rs1, hsa-mir-1 1 3 1, hsa-mir-4 1 3 3, hsa-miR-9-5p 1 3 NA rs2, hsa-mir-2 0 6 3 rs3")
}

func TestTheOrderOfLinesChangesNoByte(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	lines := make([]string, 3000)
	for i := range lines {
		lines[i] = fmt.Sprintf("N%d N%d %.2f\n", random.IntN(300), random.IntN(300), random.Float64()/3)
	}
	o := Options{Network: file(t, strings.Join(lines, "")), Weights: given, Best: 2}
	want := run(t, o)
	random.Shuffle(len(lines), func(i, j int) { lines[i], lines[j] = lines[j], lines[i] })
	o.Network = file(t, strings.Join(lines, ""))
	if got := run(t, o); !reflect.DeepEqual(got.Files, want.Files) {
		t.Error("the files differ")
	}
}

func TestBadInputNamesItsCause(t *testing.T) {
	plain, dir := file(t, "A\tB\n"), classFolder(t)
	for want, o := range map[string]Options{
		"line 3 has the weight 1.2":  {Network: file(t, "source,target,weight\nA,B,1\nB,C,1.2\n")},
		"line 2 has the weight -0.1": {Network: file(t, "A B 0.1\nB C -0.1\n"), Weights: given},
		"line 3 has the weight NA":   {Network: file(t, "source,target,weight\nA,B,1\nB,C,\n")},
		`"50%" is not a number`:      {Network: file(t, "source,target,weight\nA,B,50%\n")},
		"add --weights given":        {Network: file(t, "A B 0.1\nB C 0.1\n")},
		"a column named weight":      {Network: plain, Weights: given},
		`--weights is "2"`:           {Network: plain, Weights: "2"},
		`--weights is "nan"`:         {Network: plain, Weights: "NaN"},
		"needs --expression":         {Network: plain, Weights: optimised},
		"0 of 2 names matched":       {Network: plain, Weights: optimised, Expression: []string{file(t, "node,log2fc\nQ,1\n")}},
		"best where it is lowest":    {Network: file(t, "source,target,fdr\nA,B,0.01\n"), Weights: given},
		"--expression is only used":  {Network: plain, Expression: []string{plain}},
		"has only 2 nodes":           {Network: plain, Best: 3},
		"--runs is -1":               {Network: plain, Runs: -1},
		`--model is "sir"`:           {Network: plain, Model: "sir"},
		"--snps needs --targets":     {Network: plain, SNPs: []string{plain}},
		"is not a folder":            {Network: plain, Diseases: []string{"X"}},
		`the nearest names are "X"`:  {Network: dir, Diseases: []string{"XX"}},
	} {
		if _, err := Prepare(new(jobs.Draft), new(input.Loader), withDefaults(o)); !mistake.Is(err) || !strings.Contains(err.Error(), want) {
			t.Errorf("got %v, want %q", err, want)
		}
	}
}

// BenchmarkQuietNetwork times what surrounds the runs: reading, tables and the page.
func BenchmarkQuietNetwork(b *testing.B) {
	o := Options{Network: testkit.Shared(b, "data/mirfluence/miRNA_network_alcohol_90.txt.gz"), Weights: "0.0001", Runs: 10_000}
	for b.Loop() {
		run(b, o)
	}
}

func TestNodesCutTheNetworkAndDegreeStandsBesideCoverage(t *testing.T) {
	o := run(t, Options{Network: file(t, "source target\nA B\nA C\nB C\nD A\n"), Weights: "1", Nodes: []string{testkit.WriteFile(t, "nodes.txt", "A\nB\nC\n")}})
	expect(t, o, "influence.tsv", "node coverage degree", "A 2 2, B 1 1, C 0 0")
}

func TestNoiseHasNoMostInfluentialNode(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 1))
	rows, names := testkit.Correlated(1, 40, 40), strings.Fields(strings.Trim(fmt.Sprint(seq.Places(40)), "[]"))
	features := make([]string, len(rows))
	for i, row := range rows {
		random.Shuffle(len(row), func(a, b int) { row[a], row[b] = row[b], row[a] })
		features[i], names[i] = "G"+names[i], "S"+names[i]
	}
	o := run(t, Options{Network: networktest.Infer(t, testkit.WriteMatrix(t, "m.tsv", features, names, rows), "spearman")})
	if len(o.Table("influence.tsv")) > 0 || !strings.Contains(o.Page.Findings[0], "The network is empty") {
		t.Errorf("got %v", o.Page.Findings)
	}
}

func TestEveryTableOfChangesCounts(t *testing.T) {
	in := func(name string) string { return testkit.Shared(t, "inputs/reported/two-tables/"+name) }
	o := run(t, Options{Network: in("edges.tsv"), Weights: optimised, Expression: []string{in("fc_mirna.tsv"), in("fc_mrna.tsv")}})
	if !slices.ContainsFunc(o.Table("weights.tsv"), func(row testkit.Row) bool { return row.Float("weight") > 0 }) {
		t.Error("every weight is 0")
	}
}
