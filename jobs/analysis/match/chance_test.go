package match

import (
	"slices"
	"strings"
	"testing"

	"mirgrid/jobs/testkit"
	"mirgrid/jobs/testkit/literaturetest"
)

func leadsByMoreThanChance(outcome testkit.Outcome) bool {
	return strings.Contains(strings.Join(outcome.Page.Findings, " "), "leads by more than chance")
}

func enriched(outcome testkit.Outcome) []string {
	return literaturetest.Significant(outcome.Table("enriched.tsv"), "disease")
}

func TestDiseasesAreFoundOnlyWherePlanted(t *testing.T) {
	table := []string{literaturetest.Table(t, "disease", 60, 1)}
	planted := run(t, Options{Diseases: table, MiRNAs: literaturetest.Planted})
	if !leadsByMoreThanChance(planted) || !slices.Equal(enriched(planted), []string{"P59"}) {
		t.Errorf("the planted miRNAs give %q", planted.Page.Findings)
	}
	var famous []string
	for i := range 40 {
		famous = append(famous, literaturetest.MiRNA(i))
	}
	leading, enrichments := 0, 0
	for i := range 30 {
		outcome := run(t, Options{Diseases: table, MiRNAs: literaturetest.Draw(i, 5, famous)})
		if enrichments += min(1, len(enriched(outcome))); leadsByMoreThanChance(outcome) {
			leading++
		}
	}
	if leading > 3 || enrichments > 3 {
		t.Errorf("of 30 sets of famous miRNAs, %d have a leading disease and %d an enriched one", leading, enrichments)
	}
}

func TestAResultGivesItsSignificantMiRNAs(t *testing.T) {
	changes := testkit.WriteFile(t, "mirna.tsv", "id\tlogfc\tfdr\nhsa-miR-1-3p\t2\t0.01\nhsa-miR-2-3p\t0.1\t0.9\nhsa-miR-999-5p\t3\t0.01\n")
	rows := run(t, Options{Diseases: diseaseTable(t, weighted{1, "A", 1}, weighted{2, "B", 1}), MiRNAs: []string{changes}}).Table("matching.tsv")
	if len(rows) != 1 || rows[0]["disease"] != "A" {
		t.Errorf("the matching is %v", rows)
	}
}
