package motifs

import (
	"bytes"
	"math"
	"slices"
	"strings"
	"testing"

	"mirgrid/jobs"
	"mirgrid/jobs/input"
	"mirgrid/jobs/mistake"
	"mirgrid/jobs/testkit"
)

func run(t testing.TB, seed uint64, o Options) testkit.Outcome {
	t.Helper()
	draft := jobs.Draft{Seed: seed}
	job, err := Prepare(&draft, new(input.Loader), o)
	if err != nil {
		t.Fatal(err)
	}
	return testkit.Run(t, Analysis, &draft, job)
}

// smallRows hold one square (1, 2, A, B), a tail from B to C, and D apart.
var smallRows = []string{
	"1\tA\t1000001", "1\tB\t1000002", "2\tA\t1000003", "2\tA\t1000004", "2\tB\t1000005", "3\tB\t1000006", "3\tC\t1000007", "4\tD\t1000008",
}

func diseaseTable(t *testing.T, rows []string) []string {
	return []string{testkit.WriteFile(t, "diseases.tsv", "mirna\tdisease\tpmid\nhsa-mir-"+strings.Join(rows, "\nhsa-mir-")+"\n")}
}

func byMotif(outcome testkit.Outcome) map[string]testkit.Row {
	rows := map[string]testkit.Row{}
	for _, row := range outcome.Table("motifs.tsv") {
		rows[row["network"]+" "+row["motif"]] = row
	}
	return rows
}

func TestSmallNetworkByHand(t *testing.T) {
	outcome := run(t, 1, Options{Diseases: diseaseTable(t, smallRows), Random: 50, From: []string{"a"}})
	for file, want := range map[string]string{
		"distances.tsv": "distance pairs|1 2|2 1|NA 3|",
		// By way of mir-2, which has a paper more than mir-1.
		"paths.tsv": "from to steps step source target weight pmids|" +
			"A B 2 1 A hsa-mir-2 2 1000003;1000004|A B 2 2 hsa-mir-2 B 1 1000005|" +
			"A C 4 1 A hsa-mir-2 2 1000003;1000004|A C 4 2 hsa-mir-2 B 1 1000005|A C 4 3 B hsa-mir-3 1 1000006|A C 4 4 hsa-mir-3 C 1 1000007|" +
			"A D NA NA   NA |",
	} {
		if got := strings.NewReplacer("\t", " ", "\n", "|").Replace(string(outcome.Files[file])); got != want {
			t.Errorf("%s is\n%s, want\n%s", file, got, want)
		}
	}
	var diseases []string
	for _, row := range outcome.Table("diseases.tsv") {
		diseases = append(diseases, row["disease"]+row["squares"]+row["mirnas"]+row["neighbours"]+row["path3"]+row["star"]+row["path4"]+row["motifs"])
	}
	if want := []string{"A1213026", "B13261412", "C0111023", "D0100000"}; !slices.Equal(diseases, want) {
		t.Errorf("the diseases are %v, want %v", diseases, want)
	}
	rows := byMotif(outcome)
	for name, want := range map[string]string{
		"mirna-disease path3": "7 NA 3 " + fixedByDegrees,
		"mirna-disease star":  "1 NA 0 " + fixedByDegrees,
	} {
		if row := rows[name]; row["count"]+" "+row["z"]+" "+row["on_mirnas"]+" "+row["note"] != want {
			t.Errorf("%s: %v, want %s", name, row, want)
		}
	}
	if s := rows["mirna-disease square"]; s["count"] != "1" || math.Abs(s.Float("z")-(1-s.Float("mean"))/s.Float("sd")) > 1e-5 {
		t.Errorf("square: %v", s)
	}
}

func TestOnlyTheSeedChangesTheNull(t *testing.T) {
	backwards := slices.Clone(smallRows)
	slices.Reverse(backwards)
	motifs := func(seed uint64, rows []string) []byte {
		return run(t, seed, Options{Diseases: diseaseTable(t, rows), Random: 200}).Files["motifs.tsv"]
	}
	if first := motifs(1, smallRows); !bytes.Equal(first, motifs(1, backwards)) || bytes.Equal(first, motifs(2, smallRows)) {
		t.Error("the order of rows should change nothing, and the seed the means")
	}
}

func TestOneAssociationAndNoRandomGraphs(t *testing.T) {
	for _, random := range []int{0, 2} {
		for name, row := range byMotif(run(t, 1, Options{Diseases: diseaseTable(t, smallRows), MiRNAs: []string{"hsa-mir-4"}, Random: random})) {
			if row["count"] != "0" || row["z"] != "NA" || row["note"] == "" {
				t.Errorf("%s: %v", name, row)
			}
		}
	}
}

func hmdd(t testing.TB, random int) Options {
	return Options{Diseases: []string{testkit.Shared(t, "data/disease/hmdd_v2.txt.gz")}, Random: random}
}

// The counts are those of igraph's motifs.
func TestHMDDCounts(t *testing.T) {
	outcome := run(t, 1, hmdd(t, 10))
	if got := outcome.Page.Findings[0]; !strings.Contains(got, "578 miRNAs to 380 diseases by 6,441 associations") {
		t.Error(got)
	}
	rows := byMotif(outcome)
	for name, want := range map[string]string{
		"mirna-disease path3": "356233", "mirna-disease star": "14115502", "mirna-disease path4": "9338208", "mirna-disease square": "873761",
		"disease-disease path3": "1614198", "disease-disease triangle": "845891",
	} {
		if rows[name]["count"] != want {
			t.Errorf("%s: %v, want %s", name, rows[name], want)
		}
	}
	// The mean and sd of graphs from igraph's rewire, with 20 to 100 swaps an edge.
	for name, want := range map[string][2]float64{"mirna-disease square": {794900, 13000}} {
		if mean := rows[name].Float("mean"); math.Abs(mean-want[0]) > 1.5*want[1] {
			t.Errorf("%s: the random graphs have %.0f, want %.0f ± %.0f", name, mean, want[0], want[1])
		}
	}
	squares := 0.0
	for _, row := range outcome.Table("diseases.tsv") {
		squares += row.Float("squares")
	}
	if squares != 2*873761 {
		t.Errorf("the diseases lie on %.0f squares, and each square has two", squares)
	}
}

func BenchmarkHMDD(b *testing.B) {
	for b.Loop() {
		run(b, 1, hmdd(b, 200))
	}
}

func TestBadInputIsRefused(t *testing.T) {
	table := diseaseTable(t, smallRows)
	for want, o := range map[string]Options{
		"--random 1":                {Diseases: table, Random: 1},
		"--random -5":               {Diseases: table, Random: -5},
		"--to needs --from":         {Diseases: table, To: []string{"A"}},
		`--from "AA" is not known`:  {Diseases: table, From: []string{"AA"}},
		`"hsa-mir-5" is not known;`: {Diseases: table, MiRNAs: []string{"hsa-mir-5"}},
	} {
		if _, err := Prepare(new(jobs.Draft), new(input.Loader), o); !mistake.Is(err) || !strings.Contains(err.Error(), want) {
			t.Errorf("error %v, want a user's error with %q", err, want)
		}
	}
}
