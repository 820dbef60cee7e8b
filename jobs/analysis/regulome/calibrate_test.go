//go:build calibrate

package regulome

import (
	"strings"
	"testing"

	"mirgrid/jobs/input"
	"mirgrid/jobs/testkit"
	"mirgrid/jobs/testkit/literaturetest"
)

func TestCalibrateValidatedPathways(t *testing.T) {
	calibratePathways(t, "miRTarBase", "targets/mirtarbase_2021_strong.tsv.gz", "hsa-miR-29a-3p,hsa-miR-29b-3p,hsa-miR-29c-3p")
}

func TestCalibratePredictedPathways(t *testing.T) {
	calibratePathways(t, "TargetScan", "prepared/targetscan-families.gmt", "miR-29-3p")
}

// calibratePathways takes miR-29, which represses the collagens, as the real effect.
func calibratePathways(t *testing.T, name, file, mir29 string) {
	o := Options{Targets: []string{testkit.Shared(t, "data/"+file)}, GeneSets: []string{testkit.Shared(t, "data/pathways/c2.cp.kegg.v2022.1.Hs.symbols.gmt")}}
	links, err := input.ReadTargets(new(input.Loader), o.Targets)
	if err != nil {
		t.Fatal(err)
	}
	enriched := func(mirnas ...string) []string {
		o.MiRNA = mirnas
		return literaturetest.Significant(run(t, o).Table("pathways.tsv"), "name")
	}
	testkit.Figure(t, "regulome", "Power: KEGG pathways of miR-29 in "+name, strings.Join(enriched(mir29), ", "))
	null := func(what string, from []string) {
		testkit.Nulls(t, "regulome", "KEGG pathways of "+what+" in "+name, 0.1, func(run int) bool { return enriched(literaturetest.Draw(run, 5, from)...) != nil })
	}
	all := literaturetest.ByFame(links)
	null("five random miRNAs", all)
	null("five of the 50 miRNAs with most targets", all[:50])
}
