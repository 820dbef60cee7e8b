package regulome

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"mirgrid/jobs/testkit"
	"mirgrid/jobs/testkit/literaturetest"
)

func TestPathwaysAreFoundOnlyWherePlanted(t *testing.T) {
	// The first sets hold the genes that every miRNA targets, on which a hypergeometric test fires.
	const genes, size = 400, 20
	var gmt strings.Builder
	for set := range genes / size {
		fmt.Fprintf(&gmt, "set%d\t-", set)
		for gene := set * size; gene < (set+1)*size; gene++ {
			fmt.Fprintf(&gmt, "\tP%d", gene)
		}
		gmt.WriteString("\n")
	}
	o := Options{Targets: []string{literaturetest.Table(t, "gene", genes, size)}, GeneSets: []string{testkit.WriteFile(t, "sets.gmt", gmt.String())}}
	enriched := func(mirnas []string) []string {
		o.MiRNA = mirnas
		return literaturetest.Significant(run(t, o).Table("pathways.tsv"), "name")
	}
	if got := enriched(literaturetest.Planted); !slices.Equal(got, []string{"set19"}) {
		t.Errorf("the planted miRNAs give %q", got)
	}
	var famous []string
	for i := range 40 {
		famous = append(famous, literaturetest.MiRNA(i))
	}
	fired := 0
	for run := range 30 {
		fired += min(1, len(enriched(literaturetest.Draw(run, 5, famous))))
	}
	if fired > 3 {
		t.Errorf("%d of 30 sets of famous miRNAs have a pathway", fired)
	}
}

func TestAListGoesOnPastUnknownNames(t *testing.T) {
	o := tables(t, asGiven)
	o.MiRNA = []string{testkit.WriteFile(t, "list.txt", "hsa-mir-155\nhsa-mir-9999\n"), "hsa-mir-8888"}
	if got := testkit.Lines(run(t, o).Table("diseases.tsv"), "name"); !slices.Equal(got, []string{"Glioma", "Lupus, Systemic"}) {
		t.Errorf("the miRNAs give %q", got)
	}
	o.MiRNA, o.Gene = nil, []string{testkit.WriteFile(t, "genes.txt", "SOCS1\nNOSUCH1\n")}
	if got := testkit.Lines(run(t, o).Table("mirnas.tsv"), "name"); !slices.Equal(got, []string{"hsa-miR-155-5p"}) {
		t.Errorf("the genes give %q", got)
	}
}

func TestChemicalsComeWithTheirConditionsAndTechniques(t *testing.T) {
	table := testkit.WriteFile(t, "sm2mir.tsv", strings.ReplaceAll("miRNA|small melocule|Detection method |Species|Condition|PMID\n"+
		"miR-21|Curcumin|Microarray|Homo sapiens|MCF-7|2000001\nmiR-21|curcumin |qPCR|Homo sapiens|NULL|2000002\n"+
		"miR-21|Curcumin|Northern blot|Mus musculus|liver|2000003\nmiR-1|Curcumin|qPCR|Homo sapiens|HeLa|2000004\n", "|", "\t"))
	for file, o := range map[string]Options{"chemicals.tsv": {MiRNA: []string{"hsa-miR-21"}}, "mirnas.tsv": {Chemical: []string{"Curcumin"}}} {
		o.Chemicals = []string{table}
		outcome := run(t, o)
		for _, file := range []string{file, "associations.tsv"} {
			if got := testkit.Lines(outcome.Table(file), "conditions", "techniques"); !slices.Contains(got, "MCF-7 Microarray;qPCR") {
				t.Errorf("%s has %q", file, got)
			}
		}
	}
}
