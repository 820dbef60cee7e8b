package match

import (
	"fmt"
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
	var draft jobs.Draft
	o.Random = Defaults().Random
	job, err := Prepare(&draft, new(input.Loader), o)
	if err != nil {
		t.Fatal(err)
	}
	return testkit.Run(t, Analysis, &draft, job)
}

type weighted struct {
	mirna   int
	disease string
	papers  int
}

func diseaseTable(t *testing.T, associations ...weighted) []string {
	text := "mirna\tdisease\tpmid\n"
	for _, a := range associations {
		for paper := range a.papers {
			text += fmt.Sprintf("hsa-mir-%d\t%s\t%d\n", a.mirna, a.disease, 1000000+paper)
		}
	}
	return []string{testkit.WriteFile(t, "diseases.tsv", text)}
}

func TestMatchedAndAddedDiseases(t *testing.T) {
	for name, test := range map[string]struct {
		associations []weighted
		want         []string
	}{
		// Taking 1–A greedily gives 9 + 4; the best is 8 + 7. B sums to 8, so C
		// with 9 is added, and D with 8 is not.
		"not greedy": {
			[]weighted{{1, "A", 9}, {1, "B", 8}, {2, "A", 7}, {1, "C", 5}, {2, "C", 4}, {1, "D", 4}, {2, "D", 4}},
			[]string{"A 16 TRUE", "C 9 FALSE", "B 8 TRUE"}},
		"one heavy pair beats two light ones": {
			[]weighted{{1, "A", 9}, {1, "B", 1}, {2, "A", 1}}, []string{"A 10 TRUE"}},
		"a tie goes to the disease with more papers": {
			[]weighted{{1, "A", 2}, {1, "B", 2}, {2, "B", 1}, {2, "C", 5}}, []string{"C 5 TRUE", "B 3 TRUE"}},
	} {
		var got []string
		for _, row := range run(t, Options{Diseases: diseaseTable(t, test.associations...)}).Table("diseases.tsv") {
			got = append(got, row["disease"]+" "+row["weight"]+" "+row["matched"])
		}
		if !slices.Equal(got, test.want) {
			t.Errorf("%s: %q, want %q", name, got, test.want)
		}
	}
}

// The weights are those of scipy's linear_sum_assignment.
func TestHMDDMatchings(t *testing.T) {
	hmdd := []string{testkit.Shared(t, "data/disease/hmdd_v2.txt.gz")}
	for want, mirnas := range map[int][]string{590: nil, 54: {"hsa-mir-125a", "hsa-mir-34a", "hsa-mir-21"}} {
		outcome, weight, used := run(t, Options{Diseases: hmdd, MiRNAs: mirnas}), 0, map[string]bool{}
		for _, row := range outcome.Table("matching.tsv") {
			weight += int(row.Float("weight"))
			if used[row["mirna"]] || used[row["disease"]] || int(row.Float("weight")) != strings.Count(row["pmids"], ";")+1 {
				t.Errorf("%v repeats a name, or does not list its papers", row)
			}
			used[row["mirna"]], used[row["disease"]] = true, true
		}
		if weight != want {
			t.Errorf("%v: weight %d, want %d", mirnas, weight, want)
		}
		if first := outcome.Table("diseases.tsv")[0]; mirnas != nil && (first["disease"] != "Breast Neoplasms" || first["weight"] != "57") {
			t.Errorf("the first disease is %v", first)
		}
	}
}

func TestBadInputIsRefused(t *testing.T) {
	for want, o := range map[string]Options{
		"--diseases is needed":           {},
		`nearest names are "hsa-mir-21"`: {Diseases: diseaseTable(t, weighted{21, "A", 1}), MiRNAs: []string{"hsa-mir-211"}},
		"has a PMID":                     {Diseases: []string{testkit.WriteFile(t, "d.tsv", "mirna\tdisease\nhsa-mir-1\tA\n")}},
	} {
		o.Random = Defaults().Random
		if _, err := Prepare(new(jobs.Draft), new(input.Loader), o); !mistake.Is(err) || !strings.Contains(err.Error(), want) {
			t.Errorf("error %v, want a user's error with %q", err, want)
		}
	}
}

func TestANameWithoutALocusBringsItsLoci(t *testing.T) {
	table := testkit.WriteFile(t, "hmdd.tsv", "mirna\tdisease\tpmid\nhsa-mir-29b\tA\t1000001\nhsa-mir-29b-1\tB\t1000002\nhsa-mir-29c\tC\t1000003\n")
	rows := run(t, Options{Diseases: []string{table}, MiRNAs: []string{"hsa-mir-29b"}}).Table("matching.tsv")
	if len(rows) != 2 || rows[1]["mirna"] != "hsa-mir-29b-1" {
		t.Errorf("the matching is %v", rows)
	}
}
