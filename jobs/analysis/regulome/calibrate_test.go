//go:build calibrate

package regulome

import (
	"strings"
	"testing"

	"mirgrid/jobs/input"
	"mirgrid/jobs/testkit"
	"mirgrid/jobs/testkit/literaturetest"
)

func TestCalibratePathways(t *testing.T) {
	for _, table := range [][2]string{{"miRTarBase", "targets/mirtarbase_2021_strong.tsv.gz"}, {"TargetScan", "prepared/targetscan-families.gmt"}} {
		name, file := table[0], table[1]
		o := Options{Targets: []string{testkit.Shared(t, "data/"+file)}, GeneSets: []string{testkit.Shared(t, "data/pathways/c2.cp.kegg.v2022.1.Hs.symbols.gmt")}}
		links, err := input.ReadTargets(new(input.Loader), o.Targets)
		if err != nil {
			t.Fatal(err)
		}
		enriched := func(mirnas ...string) []string {
			o.MiRNA = mirnas
			return literaturetest.Significant(run(t, o).Table("pathways.tsv"), "name")
		}
		all := literaturetest.ByFame(links)
		null := func(what string, size int, from []string) {
			testkit.Nulls(t, "regulome", "KEGG pathways of "+what+" in "+name, 0.1, func(run int) bool { return enriched(literaturetest.Draw(run, size, from)...) != nil })
		}
		testkit.Figure(t, "regulome", "Power: KEGG pathways of miR-29a, b and c in "+name, strings.Join(enriched("hsa-miR-29a-3p,hsa-miR-29b-3p,hsa-miR-29c-3p"), ", "))
		null("five random miRNAs", 5, all)
		if name == "miRTarBase" {
			null("five of the 50 miRNAs with most targets", 5, all[:50])
		}
	}
}
