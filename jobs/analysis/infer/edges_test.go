package infer

import (
	"bytes"
	"cmp"
	"fmt"
	"maps"
	"math"
	"math/rand/v2"
	"reflect"
	"slices"
	"strings"
	"testing"

	"gonum.org/v1/gonum/floats"
	gonum "gonum.org/v1/gonum/stat"

	"mirgrid/jobs"
	"mirgrid/jobs/input"
	"mirgrid/jobs/internal/network"
	"mirgrid/jobs/internal/stat"
	"mirgrid/jobs/internal/stat/measure"
	"mirgrid/jobs/mistake"
	"mirgrid/jobs/testkit"
)

func spearman(x, y []float64) float64 { return gonum.Correlation(stat.Ranks(x), stat.Ranks(y), nil) }

// checkEdges compares edges.tsv with a plain sort of the consensus matrix.
func checkEdges(t *testing.T, outcome testkit.Outcome, o Options) {
	t.Helper()
	consensus, first := matrix(t, outcome, "consensus"), matrix(t, outcome, o.Methods[0])
	sources, targets := lines(outcome, "sources.txt"), lines(outcome, "targets.txt")
	var want [][2]int
	for source, row := range consensus {
		for target, score := range row {
			if score >= float32(o.MinScore) {
				want = append(want, [2]int{source, target})
			}
		}
	}
	slices.SortStableFunc(want, func(a, b [2]int) int { return cmp.Compare(consensus[b[0]][b[1]], consensus[a[0]][a[1]]) })
	rows := outcome.Table("edges.tsv")
	if want = want[:min(len(want), o.Top)]; len(rows) != len(want) || len(rows) == 0 {
		t.Fatalf("%d edges, want %d", len(rows), len(want))
	}
	for i, row := range rows {
		source, target := slices.Index(sources, row["source"]), slices.Index(targets, row["target"])
		if want[i] != [2]int{source, target} || float32(row.Float("score")) != consensus[source][target] {
			t.Fatalf("row %d is %v, want the pair %v", i, row, want[i])
		}
		near(t, o.Methods[0], row.Float(o.Methods[0]), float64(first[source][target]), 1e-6)
	}
}

// Five samples give few distinct scores, so --top cuts through a large tie.
func TestANetworkOfSeveralTiles(t *testing.T) {
	rows := simulate(5, maxSide+60, 5, 1)
	o := options(matrixFile(t, rows), "spearman")
	o.Top = 3000
	outcome := run(t, o)
	checkEdges(t, outcome, o)
	scores, random := matrix(t, outcome, "spearman"), rand.New(rand.NewPCG(5, 0))
	for range 2000 {
		if i, j := random.IntN(len(rows)), random.IntN(len(rows)); i != j {
			near(t, "spearman", float64(scores[i][j]), math.Abs(spearman(rows[i], rows[j])), 2e-5)
		}
	}
	// The pairs with a perfect order share the least p, so their number gives their q.
	perfect := floats.Count(func(score float64) bool { return score == 1 }, offDiagonal(scores))
	p := math.Erfc(measure.SpearmanTest{Samples: 5, Strata: 1}.Z(1, 0) / math.Sqrt2)
	if q, most := outcome.Table("edges.tsv")[0].Float("q"), p*float64(len(rows)*(len(rows)-1))/float64(perfect); q > 1.05*most || q < 0.7*most {
		t.Errorf("the best edge has q = %g, want about %g", q, most)
	}
	if !strings.Contains(strings.Join(outcome.Page.Findings, " "), "--top cut") {
		t.Errorf("the summary does not mention the cut: %v", outcome.Page.Findings)
	}
}

// An outside ranking of no weight changes no score, but has every tile computed.
func TestHalfTheTilesOfAnUndirectedNetworkGiveTheWhole(t *testing.T) {
	o := options(matrixFile(t, simulate(7, maxSide+61, 8, 1)), "pearson", "clr")
	o.Top, o.MaxQ, o.Sign, o.Bootstrap = 2001, 0.9, "negative", 1
	half := run(t, o)
	names := lines(half, "sources.txt")
	o.Includes, o.Weights = []string{testkit.WriteFile(t, "idle.tsv", "source\ttarget\tscore\n"+names[0]+"\t"+names[1]+"\t1\n")}, []string{"idle=0"}
	whole := run(t, o)
	if !bytes.Equal(half.Files["consensus.npy"], whole.Files["consensus.npy"]) || half.Page.Findings[0] != whole.Page.Findings[0] {
		t.Errorf("the consensus differs: %q against %q", half.Page.Findings, whole.Page.Findings)
	}
	want := whole.Table("edges.tsv")
	for _, row := range want {
		delete(row, "idle")
	}
	if got := half.Table("edges.tsv"); len(got) != o.Top || !reflect.DeepEqual(got, want) {
		t.Errorf("the %d edges differ from the %d of the whole", len(got), len(want))
	}
}

func TestATableOfSeveralParts(t *testing.T) {
	o := options(matrixFile(t, simulate(6, 720, 6, 1)), "spearman")
	o.MinScore = 1e-9
	checkEdges(t, run(t, o), o)
}

func TestListsCutThePairs(t *testing.T) {
	o := options(matrixFile(t, simulate(7, 30, 25, 1)), "pearson", "dcor", "clr", "mrnetb", "genie3", "boost")
	full := run(t, o)
	sources, targets := []int{2, 3, 11, 29}, []int{0, 3, 4, 11, 17}
	o.Regulators, o.TargetList, o.MinScore = listFile(t, sources...), listFile(t, targets...), 0.3
	outcome := run(t, o)
	checkEdges(t, outcome, o)
	for m, method := range append(o.Methods, "consensus") {
		whole, part, sum := matrix(t, full, method), matrix(t, outcome, method), 0.0
		for i, source := range sources {
			for j, target := range targets {
				if sum += float64(part[i][j]); m < 3 || source == target { // the others choose among the regulators
					near(t, method, float64(part[i][j]), float64(whole[source][target]), 0)
				}
			}
		}
		if method == "consensus" { // mean ranks make the mean score ½
			near(t, "the sum of 18 scores", sum, 9, 1e-5)
		}
	}
}

// CLR's background is a part of the features.
func TestTheResultFollowsThePairsAskedFor(t *testing.T) {
	rows := simulate(15, 2*backgroundFeatures, 8, 1)
	o := options(matrixFile(t, rows), "pearson", "clr")
	o.Regulators, o.TargetList = listFile(t, 1, 9001), listFile(t, 3, 4001, 9999)
	outcome, size := run(t, o), 0
	for _, content := range outcome.Files {
		size += len(content)
	}
	if shards := slices.MaxFunc(outcome.Steps, func(a, b jobs.Step) int { return a.Shards - b.Shards }).Shards; size > 5000 || shards > 1 {
		t.Errorf("six pairs take %d bytes, and a stage of %d shards", size, shards)
	}
	near(t, "pearson", float64(matrix(t, outcome, "pearson")[1][2]), math.Abs(gonum.Correlation(rows[9001], rows[9999], nil)), 2e-5)
}

func TestANarrowMatrixHasLongTiles(t *testing.T) {
	for s, want := range map[shape][2]int{
		{Sources: 10, Targets: 60_000}: {1, 1}, {Sources: 60_000, Targets: 1000}: {15, 1}, {Sources: 5000, Targets: 3000}: {3, 2},
	} {
		if down, across := s.tiles(); [2]int{down, across} != want {
			t.Errorf("%d × %d pairs have %d × %d tiles, want %v", s.Sources, s.Targets, down, across, want)
		}
	}
}

// Among 100 features of six samples, about 14 pairs have the same order by chance.
func TestChanceOrdersOfFewSamplesAreNotSignificant(t *testing.T) {
	table := run(t, options(matrixFile(t, simulate(14, 100, 6, 0)), "spearman")).Table("edges.tsv")
	if best := table[0]; best["spearman"] != "1" || best.Float("q") < 0.2 {
		t.Errorf("the best edge of pure noise is %v", best)
	}
}

func TestBootstrapTellsFirmEdgesFromChance(t *testing.T) {
	rows := simulate(9, 20, 30, 0)
	for s, value := range rows[0] {
		rows[1][s] = rows[1][s]/10 - value
	}
	o := options(matrixFile(t, rows), "pearson", "clr")
	o.Bootstrap = 20
	table := run(t, o).Table("edges.tsv")
	near(t, "the planted edge's support", table[0].Float("support"), 1, 0)
	near(t, "the last edge's support", table[len(table)-1].Float("support"), 0.4, 0.35)
}

func TestTheOrderOfRowsAndColumnsChangesNoByte(t *testing.T) {
	rows := simulate(10, 30, 20, 1)
	o := options(matrixFile(t, rows), MethodNames()...)
	o.Bootstrap = 2
	want := run(t, o).Files
	o.Matrices = []string{shuffledFile(t, rows, rand.New(rand.NewPCG(1, 2)).Shuffle)}
	if !maps.EqualFunc(run(t, o).Files, want, bytes.Equal) {
		t.Error("the files differ")
	}
}

func TestOtherJobsReadTheMatricesOfASmallNetwork(t *testing.T) {
	o := options(matrixFile(t, simulate(11, 8, 10, 1)), "pearson", "genie3")
	want := matrix(t, run(t, o), "genie3")
	o.MethodMatrices = false
	folder, err := network.Open(run(t, o).Folder())
	if err != nil {
		t.Fatal(err)
	}
	var got []float32
	err = folder.Rows("genie3", []int{5}, func(_ int, row []float32) { got = slices.Clone(row) })
	if err != nil || !slices.Equal(got, want[5]) || fmt.Sprint(folder.Methods()) != "[genie3 pearson]" {
		t.Errorf("methods %v, row %v, error %v; want the row %v", folder.Methods(), got, err, want[5])
	}
}

func TestTheSmallestNetworks(t *testing.T) {
	o := options(matrixFile(t, simulate(12, 2, minSamples, 1)), MethodNames()...)
	o.MinScore = 0
	if got := len(run(t, o).Table("edges.tsv")); got != 2 {
		t.Errorf("two features give %d edges", got)
	}
	o.Regulators = listFile(t, 1)
	if table := run(t, o).Table("edges.tsv"); len(table) != 1 || table[0]["source"] != name(1) || table[0]["score"] != "1" {
		t.Errorf("one regulator gives %v", table)
	}
}

func TestOnlyGenie3IsSaidToGrowTheTrees(t *testing.T) {
	for method, want := range map[string]bool{"genie3": true, "boost": false} {
		text, _ := (&Job{Methods: []voter{{method, 1}}, Trees: 20}).methodsParagraph()
		if strings.Contains(text, "20 trees") != want {
			t.Errorf("%s: %s", method, text)
		}
	}
}

func TestBadOptionsNameTheirFlag(t *testing.T) {
	path := matrixFile(t, simulate(13, 4, 6, 1))
	for want, spoil := range map[string]func(*Options){
		"--trees":                 func(o *Options) { o.Trees = 0 },
		"--min-score":             func(o *Options) { o.MinScore = math.NaN() },
		"--max-q":                 func(o *Options) { o.MaxQ = 5 },
		"--sign":                  func(o *Options) { o.Sign = "down" },
		"beside --mirna":          func(o *Options) { o.MiRNA = o.Matrices },
		"both --mirna and --mrna": func(o *Options) { o.Matrices, o.MiRNA = nil, o.Matrices },
		"--top":                   func(o *Options) { o.Top = -1 },
		"--bootstrap":             func(o *Options) { o.Bootstrap = maxBootstrap + 1 },
		"--consensus":             func(o *Options) { o.Consensus = "mean" },
		"--methods":               func(o *Options) { o.Methods = []string{"aracne"} },
		"NAME=WEIGHT":             func(o *Options) { o.Weights = []string{"boost=2"} },
		`"5" is not`:              func(o *Options) { o.Methods, o.Weights = []string{"clr", "dcor"}, []string{"clr=0", "5"} },
		"two weights":             func(o *Options) { o.Weights = []string{"clr=1", "CLR=2"} },
		"0 or more":               func(o *Options) { o.Weights = []string{"clr=-1"} },
		"above 0":                 func(o *Options) { o.Methods, o.Weights = []string{"clr"}, []string{"0"} },
		"no pair to score":        func(o *Options) { o.Regulators, o.TargetList = listFile(t, 1), listFile(t, 1) },
	} {
		o := options(path)
		spoil(&o)
		if _, err := Prepare(new(jobs.Draft), new(input.Loader), o); !mistake.Is(err) || !strings.Contains(err.Error(), want) {
			t.Errorf("got %v, want bad input that says %q", err, want)
		}
	}
}
