package signature

import (
	"slices"
	"strings"
	"testing"

	"mirgrid/jobs/testkit"
	"mirgrid/jobs/testkit/networktest"
)

// Each class also has a decoy, which one of its diseases lacks. Two quick
// methods stand in for the six, whose forests take minutes.
func TestPlantedSignaturesAreFoundWholeAndWithoutDecoys(t *testing.T) {
	planted := testkit.Shared(t, "data/simulated/planted.tsv")
	dir := networktest.Infer(t, testkit.Shared(t, "data/simulated/phenomir-layout.tbl"), "pearson", "spearman")
	out := run(t, Options{Folders: []string{dir}, Classes: []string{planted}})
	for _, class := range out.Table("classes.tsv") {
		if class.Float("p") > 0.01 {
			t.Errorf("a planted signature passes for chance: %v", class)
		}
	}
	rows := out.Table("signature.tsv")
	for _, class := range testkit.ReadTable(t, planted) {
		var got []string
		for _, row := range rows {
			if row["class"] == class["class"] {
				got = append(got, row["mirna"])
			}
		}
		if want := strings.Split(class["planted"], ";"); !slices.Equal(got, want) {
			t.Errorf("%s: got %v, want %v", class["class"], got, want)
		}
	}
}
