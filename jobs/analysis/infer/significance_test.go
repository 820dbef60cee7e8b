package infer

import (
	"fmt"
	"math"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	gonum "gonum.org/v1/gonum/stat"

	"mirgrid/jobs/input"
	"mirgrid/jobs/internal/network"
	"mirgrid/jobs/internal/stat"
	"mirgrid/jobs/internal/stat/measure"
	"mirgrid/jobs/testkit"
)

// tested are the defaults, with the quickest method.
func tested(matrix string) Options {
	o := Defaults()
	o.Matrices, o.Methods = []string{matrix}, []string{"spearman"}
	return o
}

func edgeCount(t *testing.T, o Options) int { return run(t, o).Page.Tables[0].Total }

// shuffled returns the rows, each in an order of its own.
func shuffled(rows [][]float64, random *rand.Rand) (mixed [][]float64) {
	for _, row := range rows {
		row = slices.Clone(row)
		random.Shuffle(len(row), func(i, j int) { row[i], row[j] = row[j], row[i] })
		mixed = append(mixed, row)
	}
	return mixed
}

// blanked returns the rows with a share of their cells missing.
func blanked(rows [][]float64, share float64, random *rand.Rand) (gapped [][]float64) {
	for _, row := range rows {
		row = slices.Clone(row)
		for _, sample := range random.Perm(len(row))[:int(share*float64(len(row)))] {
			row[sample] = math.NaN()
		}
		gapped = append(gapped, row)
	}
	return gapped
}

func TestRhoAndQOfEitherSignOrOne(t *testing.T) {
	const features, samples = 25, 30
	rows := testkit.Correlated(8, features, samples)
	for word, sign := range signs {
		rho, p := map[[2]int]float64{}, make([]float64, features*(features-1))
		place := func(source, target int) int { return source*(features-1) + target - min(max(target-source, 0), 1) }
		for i := range features * features {
			if source, target := i/features, i%features; source != target {
				r := spearman(rows[source], rows[target])
				z := measure.SpearmanTest{Samples: samples, Strata: 1}.Z(r, 0)
				rho[[2]int{source, target}], p[place(source, target)] = r, math.Erfc(z/math.Sqrt2)
				if sign != 0 {
					p[place(source, target)] = math.Erfc(math.Copysign(z, r*float64(sign))/math.Sqrt2) / 2
				}
			}
		}
		q, o := stat.BenjaminiHochberg(p), tested(matrixFile(t, rows))
		o.Methods, o.MinScore, o.MaxQ, o.Sign = []string{"pearson"}, 0, 0.2, word
		table := run(t, o).Table("edges.tsv")
		for _, row := range table {
			source, target := ends(row)
			near(t, "q", row.Float("q"), q[place(source, target)], row.Float("q")/100)
			near(t, "rho", row.Float("rho"), rho[[2]int{source, target}], 1e-4)
			if (row["sign"] == "-") != (row.Float("rho") < 0) || !network.HasSign(row.Float("rho"), sign) {
				t.Fatalf("--sign %s lists %v", word, row)
			}
		}
		if want := len(slices.DeleteFunc(q, func(q float64) bool { return q > o.MaxQ })); len(table) != want || want == 0 {
			t.Errorf("--sign %s: --max-q leaves %d edges, want %d", word, len(table), want)
		}
	}
}

func TestShuffledGenesRarelyHaveAnEdge(t *testing.T) {
	floored := func(rows [][]float64, _ *rand.Rand) [][]float64 {
		for _, row := range rows {
			floor := slices.Sorted(slices.Values(row))[len(row)/2]
			for s := range row {
				row[s] = max(row[s], floor)
			}
		}
		return rows
	}
	for name, spoil := range map[string]func([][]float64, *rand.Rand) [][]float64{
		"whole":           func(rows [][]float64, _ *rand.Rand) [][]float64 { return rows },
		"half at a floor": floored,
		"imputed":         func(rows [][]float64, random *rand.Rand) [][]float64 { return blanked(rows, 0.15, random) },
	} {
		const runs = 10
		random, fired := rand.New(rand.NewPCG(1, 1)), 0
		for seed := range uint64(runs) {
			rows := spoil(shuffled(testkit.Correlated(seed, 100, 20), random), random)
			fired += min(1, edgeCount(t, tested(matrixFile(t, rows))))
		}
		found := edgeCount(t, tested(matrixFile(t, spoil(testkit.Correlated(1, 100, 60), random))))
		if t.Logf("%s: %d of %d shuffled runs have an edge, and the real one has %d", name, fired, runs, found); fired > runs/10 || found < 50 {
			t.Fail()
		}
	}
}

// Every gene differs between tumours and normals, and only the first two are related within them.
func TestPooledTumoursAndNormalsAreAdjustedFor(t *testing.T) {
	rows, sheet := simulate(3, 30, 40, 0), "sample\ttissue\n"
	for s := range rows[0] {
		rows[1][s] = rows[0][s] + rows[1][s]/3
		for i := range rows {
			rows[i][s] += float64(s%2) * float64(6-12*(i%2))
		}
		sheet += fmt.Sprintf("sample%04d\t%s\n", s, []string{"normal", "tumour"}[s%2])
	}
	o := tested(matrixFile(t, rows))
	o.Methods, o.Cohort.Samples = []string{"pearson", "clr"}, testkit.WriteFile(t, "samples.tsv", sheet)
	outcome := run(t, o)
	if table := outcome.Table("edges.tsv"); len(table) != 2 || table[0]["target"] != name(1) || table[0].Float("rho") < 0.8 || table[0].Float("pearson") < 0.8 {
		t.Errorf("the adjusted network is %v", table)
	}
	if !strings.Contains(fmt.Sprint(outcome.Page.Findings), "--covariates none") {
		t.Errorf("the summary does not say so: %v", outcome.Page.Findings)
	}
	if o.Cohort.Covariates = []string{"none"}; edgeCount(t, o) < 50 {
		t.Error("--covariates none does not pool them")
	}
}

func TestRhoIsPartialOnTheRanksOfTheMeasuredValues(t *testing.T) {
	rows, sheet := simulate(5, 3, 20, 0), "sample\tage\n"
	age := rows[2]
	for s := range age {
		rows[0][s], rows[1][s] = rows[0][s]+2*age[s], rows[1][s]-age[s]
		sheet += fmt.Sprintf("sample%04d\t%v\n", s, age[s])
	}
	o := options(matrixFile(t, rows[:2]), "pearson")
	o.MinScore, o.Cohort.Samples, o.Cohort.Covariates = 0, testkit.WriteFile(t, "samples.tsv", sheet), []string{"age"}
	partial := func(x, y []float64) float64 {
		xa, ya := gonum.Correlation(x, age, nil), gonum.Correlation(y, age, nil)
		return (gonum.Correlation(x, y, nil) - xa*ya) / math.Sqrt((1-xa*xa)*(1-ya*ya))
	}
	edge := run(t, o).Table("edges.tsv")[0]
	near(t, "rho", edge.Float("rho"), partial(stat.Ranks(rows[0]), stat.Ranks(rows[1])), 1e-4)
	near(t, "pearson", edge.Float("pearson"), math.Abs(partial(rows[0], rows[1])), 1e-4)
}

func TestLaterJobsGetTheListedEdges(t *testing.T) {
	o := tested(matrixFile(t, blanked(testkit.Correlated(4, 40, 80), 0.1, rand.New(rand.NewPCG(1, 1)))))
	o.Methods, o.Regulators, o.TargetList = []string{"pearson"}, listFile(t, 0, 3, 4, 7, 9, 20, 21, 30), listFile(t, 3, 5, 6, 8, 9, 11, 12, 13, 14, 15, 33, 39)
	listed := func(o Options) (edges []string) {
		for _, row := range run(t, o).Table("edges.tsv") {
			edges = append(edges, row["source"]+row["target"])
		}
		slices.Sort(edges)
		return edges
	}
	for _, sign := range []string{"any", "negative"} {
		o.Sign, o.MaxQ, o.MinScore, o.Top = sign, 0.3, 0.8, 5
		folder, err := network.Open(run(t, o).Folder())
		if err != nil {
			t.Fatal(err)
		}
		for _, minScore := range []*float64{nil, new(float64)} {
			if minScore != nil {
				o.MinScore, o.Top = *minScore, 0
			}
			edges, err := folder.Edges(new(input.Loader), minScore)
			var got []string
			for _, e := range edges {
				got = append(got, folder.Features[e.Source]+folder.Features[e.Target])
			}
			if want := listed(o); err != nil || !slices.Equal(got, want) || len(want) < 2 || len(want) > 80 {
				t.Errorf("--sign %s --min-score %v: the folder gives %v (%v), and infer lists %v", sign, o.MinScore, got, err, want)
			}
		}
	}
}

func TestMiRNAsAreSourcesAndGenesTargets(t *testing.T) {
	rows := simulate(6, 12, 40, 0)
	var samples []string
	for s := range rows[0] {
		rows[2][s], rows[3][s], rows[4][s] = rows[2][s]/3-rows[0][s], rows[3][s]/2-rows[1][s], rows[4][s]/3+rows[1][s]
		samples = append(samples, fmt.Sprint("s", s))
	}
	o := Defaults()
	o.MiRNA = []string{testkit.WriteMatrix(t, "mirna.tsv", []string{"hsa-miR-21-5p", "hsa-miR-1-3p"}, samples, rows[:2])}
	o.MRNA = []string{testkit.WriteMatrix(t, "mrna.tsv", strings.Fields("PTEN TAGLN2 MYC A1 A2 A3 A4 A5 A6 A7"), samples, rows[2:])}
	o.Targets = []string{testkit.WriteFile(t, "targets.tsv", "miRNA\tTarget Gene\tSupport Type\nhsa-miR-21-5p\tPTEN\tFunctional MTI\nhsa-miR-1-3p\tA1\tFunctional MTI\n")}
	o.Trees, o.MinScore, o.MaxQ, o.Sign = 20, 0.5, 0.001, "negative"
	outcome := run(t, o)
	var got []string
	for _, row := range outcome.Table("edges.tsv") {
		got = append(got, fmt.Sprint(row["source"], " ", row["target"], " ", row["evidence"]))
	}
	if slices.Sort(got); !slices.Equal(got, []string{"hsa-miR-1-3p TAGLN2 ", "hsa-miR-21-5p PTEN validated"}) {
		t.Errorf("the edges are %q", got)
	}
	if consensus := matrix(t, outcome, "consensus"); len(consensus) != 2 || len(consensus[0]) != 10 || lines(outcome, "sources.txt")[0] != "hsa-miR-1-3p" {
		t.Errorf("the consensus of %v is %v", lines(outcome, "sources.txt"), consensus)
	}
}

// The features of these files are independent, but for the depth of their samples.
func TestReportedFilesHaveNoEdge(t *testing.T) {
	for _, file := range []string{"depth/depth150.tsv", "several-columns/gdcprepare.tsv", "several-columns/miRNAs_expressed_all_samples.csv", "several-columns/noread.csv"} {
		if edges := edgeCount(t, tested(testkit.Shared(t, "inputs/reported/"+file))); edges > 0 {
			t.Errorf("%s has %d edges", file, edges)
		}
	}
}
