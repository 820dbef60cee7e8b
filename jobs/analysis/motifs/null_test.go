package motifs

import (
	"fmt"
	"math"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"mirgrid/jobs/input"
	"mirgrid/jobs/testkit"
	"mirgrid/jobs/testkit/literaturetest"
)

// shuffled writes the links after swaps of two links' ends, which keep every degree without the job's own trades.
func shuffled(t *testing.T, links *input.Links, seed int) []string {
	random := rand.New(rand.NewPCG(uint64(seed), 6))
	var edges [][2]int32
	present := map[[2]int32]bool{}
	for _, link := range links.Links {
		edges, present[[2]int32{link.Source, link.Target}] = append(edges, [2]int32{link.Source, link.Target}), true
	}
	for range 30 * len(edges) {
		a, b := &edges[random.IntN(len(edges))], &edges[random.IntN(len(edges))]
		if x, y := [2]int32{a[0], b[1]}, [2]int32{b[0], a[1]}; !present[x] && !present[y] {
			delete(present, *a)
			delete(present, *b)
			*a, *b, present[x], present[y] = x, y, true, true
		}
	}
	var text strings.Builder
	text.WriteString("mirna\tdisease\n")
	for _, edge := range edges {
		fmt.Fprintf(&text, "%s\t%s\n", links.Sources[edge[0]], links.Targets[edge[1]])
	}
	return []string{testkit.WriteFile(t, "shuffled.tsv", text.String())}
}

func hasNotableMotif(outcome testkit.Outcome) bool {
	return slices.ContainsFunc(outcome.Table("motifs.tsv"), func(row testkit.Row) bool { return row["z"] != "NA" && math.Abs(row.Float("z")) > notable })
}

// Each miRNA makes a clique of its diseases, so a projection that is itself rewired always has too few triangles.
func TestAShuffledTableHasNoMotif(t *testing.T) {
	links, err := input.ReadDiseases(new(input.Loader), []string{literaturetest.Table(t, "disease", 150, 1)})
	if err != nil {
		t.Fatal(err)
	}
	fired := 0
	for i := range 10 {
		if hasNotableMotif(run(t, uint64(i), Options{Diseases: shuffled(t, links, i), Random: 100})) {
			fired++
		}
	}
	if fired > 1 {
		t.Errorf("%d of 10 shuffled tables have a motif", fired)
	}
}

func TestThePageHoldsEveryMiRNAOfADisease(t *testing.T) {
	held := 0
	for _, edge := range run(t, 1, hmdd(t, 0)).Page.Networks[0].Edges {
		if edge.Target == "Prostatic Neoplasms" {
			held++
		}
	}
	if held != 134 {
		t.Errorf("it holds %d, want 134", held)
	}
}
