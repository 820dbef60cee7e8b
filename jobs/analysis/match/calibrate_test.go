//go:build calibrate

package match

import (
	"fmt"
	"slices"
	"testing"

	"mirgrid/jobs/input"
	"mirgrid/jobs/testkit"
	"mirgrid/jobs/testkit/literaturetest"
)

func TestCalibrateDiseases(t *testing.T) {
	hmdd := []string{testkit.Shared(t, "data/disease/hmdd_v2.txt.gz")}
	links, err := input.ReadDiseases(new(input.Loader), hmdd)
	if err != nil {
		t.Fatal(err)
	}
	all := literaturetest.ByFame(links)
	for _, null := range []struct {
		what string
		size int
		from []string
	}{{"five random miRNAs", 5, all}, {"five of the 50 most studied miRNAs", 5, all[:50]}, {"30 random miRNAs", 30, all}} {
		outcomes := map[int]testkit.Outcome{}
		testkit.Nulls(t, "match", "The leading disease of "+null.what, 0.1, func(i int) bool {
			outcomes[i] = run(t, Options{Diseases: hmdd, MiRNAs: literaturetest.Draw(i, null.size, null.from)})
			return leadsByMoreThanChance(outcomes[i])
		})
		testkit.Nulls(t, "match", "Enriched diseases of "+null.what, 0.1, func(i int) bool { return enriched(outcomes[i]) != nil })
	}
	byDisease := make([][]string, len(links.Targets))
	for _, link := range links.Links {
		byDisease[link.Target] = append(byDisease[link.Target], links.Sources[link.Source])
	}
	tried, found := 0, 0
	for d, mirnas := range byDisease {
		if len(mirnas) >= 20 {
			if tried++; slices.Contains(enriched(run(t, Options{Diseases: hmdd, MiRNAs: literaturetest.Draw(d, 10, mirnas)})), links.Targets[d]) {
				found++
			}
		}
	}
	testkit.Figure(t, "match", "Power: ten miRNAs of a disease are enriched for it", fmt.Sprintf("%d of %d diseases", found, tried))
}
