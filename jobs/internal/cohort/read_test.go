package cohort_test

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"mirgrid/jobs/input"
	"mirgrid/jobs/internal/cohort"
	"mirgrid/jobs/mistake"
	"mirgrid/jobs/testkit"
)

func matrix(t *testing.T, features ...string) []string {
	text := "id\ts1\ts2\ts3\ts4\ts5\ts6\n"
	for i, name := range features {
		text += fmt.Sprintf("%s\t1\t2\t%d\t4\t9\t6\n", name, i)
	}
	return []string{testkit.WriteFile(t, "matrix.tsv", text)}
}

func TestTablesFollowTheSpeciesOfTheMatrix(t *testing.T) {
	targets := testkit.WriteFile(t, "targetscan.txt", "miR Family\tGene Symbol\tSpecies ID\n"+
		"miR-21-5p\tHUMAN\t9606\nmiR-21-5p\tMouse\t10090\nmiR-21-5p\tChicken\t9031\n")
	for _, c := range []struct{ flag, mirnas, want string }{
		{"", "mmu-miR-21a-5p mmu-miR-1a-3p hsa-miR-9-5p", "Mouse"},
		{"", "gga-miR-21-5p gga-miR-1a-3p", "Chicken"},
		{"", "hsa-miR-21-5p hsa-miR-9-5p ebv-miR-BART7-3p", "HUMAN"},
		{"", "miR-21-5p miR-9-5p", "HUMAN"},
		{"human", "mmu-miR-21a-5p mmu-miR-1a-3p", "HUMAN"},
	} {
		l := input.Loader{Species: c.flag}
		if _, err := cohort.MiRNA(&l, matrix(t, strings.Fields(c.mirnas)...), cohort.Defaults()); err != nil {
			t.Fatal(err)
		}
		if links, err := input.ReadTargets(&l, []string{targets}); err != nil || !slices.Equal(links.Targets, []string{c.want}) {
			t.Errorf("%v: got %v, %v", c, links, err)
		}
	}
}

func TestFamiliesFollowTheSpeciesOfTheMatrix(t *testing.T) {
	l := input.Loader{Families: testkit.WriteFile(t, "families.txt", "miR family\tSeed+m8\tSpecies ID\tMiRBase ID\n"+
		"miR-21-5p\tAGCUUAU\t9606\thsa-miR-21-5p\nmiR-21-5p\tAGCUUAU\t10090\tmmu-miR-21a-5p\n")}
	if _, err := cohort.MiRNA(&l, matrix(t, "mmu-miR-21a-5p", "mmu-miR-1a-3p"), cohort.Defaults()); err != nil {
		t.Fatal(err)
	}
	links, err := input.ReadTargets(&l, []string{testkit.WriteFile(t, "targetscan.txt", "miR Family\tGene Symbol\nmiR-21-5p\tPten\n")})
	if err != nil || !slices.Equal(links.Sources, []string{"mmu-miR-21a-5p"}) {
		t.Errorf("got %v, %v", links, err)
	}
}

func TestRefusesTheWrongKindOfMatrix(t *testing.T) {
	mirnas, genes := matrix(t, "hsa-miR-21-5p", "hsa-miR-9-5p"), matrix(t, "TP53", "MYC")
	table := "study\tdisease\tmirna\texpression\n"
	for study := range 8 {
		table += fmt.Sprintf("%d\tglioma\thsa-mir-%d\tup\n", study+1, 21+study%2)
	}
	studies := []string{testkit.WriteFile(t, "studies.tsv", table)}
	for _, c := range []struct {
		mirna, mrna []string
		want        string
	}{{genes, mirnas, "swapped"}, {mirnas, mirnas, "genes are wanted"}, {studies, genes, "table of studies"}} {
		_, _, err := cohort.Paired(new(input.Loader), c.mirna, c.mrna, cohort.Defaults())
		if !mistake.Is(err) || !strings.Contains(err.Error(), c.want) {
			t.Errorf("got %v, want %q", err, c.want)
		}
	}
}
