package signature

import (
	"strings"
	"testing"

	"mirgrid/jobs"
	"mirgrid/jobs/input"
	"mirgrid/jobs/mistake"
	"mirgrid/jobs/testkit"
	"mirgrid/jobs/testkit/networktest"
)

// folder has the diseases X and "Y, late", which share a→b, c→b and d→e. Only X has e→f, and
// the other has it backwards. Z shares nothing, W has no edge, and V only has X's e→f.
func folder(t *testing.T) string {
	scores := networktest.Scores{{"X:a", "Z:a"}: 1, {"W:a", "W:b"}: 0.5, {"Z:b", "Z:a"}: 1, {"V:e", "V:f"}: 1}
	for disease, edges := range map[string]string{"X": "ab cb de ef", "Y, late": "ab cb de fe"} {
		for _, e := range strings.Fields(edges) {
			scores[[2]string{disease + ":" + e[:1], disease + ":" + e[1:]}] = 0.95
		}
	}
	scores[[2]string{"X:d", "X:e"}] = 0.9
	records := "1\t111111\tX\ta\t1\n1\t111111\tX\tb\t1\n2\t222222\tX\tc\t1\n3\t333333\tY, late\ta\t1\n3\t333333\tY, late\tb\tNA\n" +
		"4\tNA\tY, late\td\t1\n4\tNA\tY, late\te\t1\n2\t222222\tZ\tb\t1\n"
	return networktest.Folder(t, map[string]networktest.Scores{"consensus": scores}, records)
}

func run(t *testing.T, o Options) testkit.Outcome {
	t.Helper()
	var d jobs.Draft
	job, err := Prepare(&d, new(input.Loader), o)
	if err != nil {
		t.Fatal(err)
	}
	return testkit.Run(t, Analysis, &d, job)
}

func TestASignatureIsTheComponentsOfTheSharedEdges(t *testing.T) {
	for _, classes := range []string{"class\tdisease\nK\tX\nk\ty, LATE\n", "K\tY, late; X\n", "disease,class\nX,K\n\"Y, late\",K\nX,K\n"} {
		outcome := run(t, Options{Folders: []string{folder(t)}, Classes: []string{testkit.WriteFile(t, "classes.txt", classes)}, MinScore: new(0.9)})
		for name, want := range map[string]string{
			"signature.tsv": "class\tcomponent\tmirna\nK\t1\ta\nK\t1\tb\nK\t1\tc\nK\t2\td\nK\t2\te\n",
			"edges.tsv": "class\tcomponent\tsource\ttarget\tscore\tcocited\tpmids\n" +
				"K\t1\ta\tb\t0.95\t2\t111111;333333\nK\t1\tc\tb\t0.95\t0\t\nK\t2\td\te\t0.9\t1\t\n",
		} {
			if got := string(outcome.Files[name]); got != want {
				t.Errorf("%q: %s is\n%swant\n%s", classes, name, got, want)
			}
		}
	}
}

func TestCoCitationLabelsEveryPairOfADisease(t *testing.T) {
	got := run(t, Options{Folders: []string{folder(t)}, Diseases: []string{"X"}, MinScore: new(0.9)}).Table("metrics.tsv")[1]
	// Of 30 pairs, a→b and b→a are true. a→b beats 26 of the 28 false ones and ties with 2; b→a ties with 25.
	if got["pairs"] != "30" || got["cocited_pairs"] != "2" || got["edges"] != "4" || got["cocited_edges"] != "1" || got["auroc"] != "0.7053571" {
		t.Errorf("got %v", got)
	}
}

func TestAnEmptySignatureNamesTheDiseaseThatEmptiedIt(t *testing.T) {
	for want, diseases := range map[string][]string{
		"emptied by Z: without it, 3 edges":       {"Z", "X", "Y, late"},
		"emptied by W (2 miRNAs, best score 0.5)": {"X", "W"},
		"4 after X; 3 after Y, late; 0 after V":   {"V", "X", "Y, late", "Z"},
	} {
		outcome := run(t, Options{Folders: []string{folder(t)}, Diseases: diseases, MinScore: new(0.9)})
		if got := outcome.Page.Findings[0]; !strings.Contains(got, want) || len(outcome.Table("signature.tsv")) > 0 {
			t.Errorf("got %q, want %q and an empty table", got, want)
		}
	}
}

func TestBadInputNamesItsCause(t *testing.T) {
	dir := folder(t)
	matrix := networktest.Folder(t, map[string]networktest.Scores{"consensus": {{"a", "b"}: 1}}, "")
	for want, o := range map[string]Options{
		`the nearest names are "Y, late"`: {Folders: []string{dir}, Diseases: []string{"Y late"}},
		`line 3: the disease "Q"`:         {Folders: []string{dir}, Classes: []string{testkit.WriteFile(t, "c.tsv", "class\tdisease\nK\tX\nK\tQ\n")}},
		"--disease, once for each":        {Folders: []string{dir}},
		"--min-score is 90":               {Folders: []string{dir}, MinScore: new(90.0)},
		"run infer on a study table":      {Folders: []string{matrix}, Diseases: []string{"X"}},
	} {
		if _, err := Prepare(new(jobs.Draft), new(input.Loader), o); !mistake.Is(err) || !strings.Contains(err.Error(), want) {
			t.Errorf("got %v, want %q", err, want)
		}
	}
}

func TestAnyNumberOfClassesCanReachItsLevel(t *testing.T) {
	for _, classes := range []int{1, 50, 51, 400} {
		j := classJob{Classes: make([]class, classes)}
		if _, _, p := (signature{components: [][]string{{"a", "b"}}, shuffled: make([]extent, j.shuffles())}).chance(); p >= 0.05/float64(classes) {
			t.Errorf("among %d classes, a signature that beats every shuffle has p = %v", classes, p)
		}
	}
}
