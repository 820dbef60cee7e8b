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
	rows := run(t, Options{Folder: dir, Classes: []string{planted}, MinScore: 0.9}).Table("signature.tsv")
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
