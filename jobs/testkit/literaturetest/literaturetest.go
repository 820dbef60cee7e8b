// Package literaturetest makes up a literature, and draws miRNAs from real ones.
package literaturetest

import (
	"fmt"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"mirgrid/jobs/input"
	"mirgrid/jobs/internal/seq"
	"mirgrid/jobs/testkit"
)

// MiRNA names the i-th miRNA of a made-up table. The first are the most studied.
func MiRNA(i int) string { return fmt.Sprint("hsa-mir-", i+1) }

// Planted are the miRNAs that Table ties to the last partners.
var Planted = []string{MiRNA(12), MiRNA(40), MiRNA(70), MiRNA(100), MiRNA(150)}

// Table writes rows of miRNA, partner and PMID, in which famous miRNAs meet famous
// partners, as in every real table. The partners are P0, P1 and so on, under the given
// header. Each of the Planted miRNAs also has papers on so many of the last.
func Table(t testing.TB, header string, partners, planted int) string {
	const mirnas = 160
	random := rand.New(rand.NewPCG(3, 1))
	var text strings.Builder
	fmt.Fprintf(&text, "mirna\t%s\tpmid\n", header)
	add := func(mirna string, partner int) {
		fmt.Fprintf(&text, "%s\tP%d\t%d\n", mirna, partner, 10_000_000+random.IntN(9_000_000))
	}
	for i := range mirnas {
		for range 5 + 600/(i+8) {
			add(MiRNA(i), int(float64(partners)*random.Float64()*random.Float64()*random.Float64()))
		}
	}
	for _, mirna := range Planted {
		for i := range 6 {
			add(mirna, partners-1-random.IntN(planted)*min(i, 1))
		}
	}
	return testkit.WriteFile(t, header+".tsv", text.String())
}

// Draw returns so many of the names at random.
func Draw(run, size int, names []string) []string {
	return seq.Pick(names, rand.New(rand.NewPCG(uint64(run), 2)).Perm(len(names))[:size])
}

// ByFame returns a table's miRNAs, those with the most partners first.
func ByFame(links *input.Links) []string {
	order := seq.Places(len(links.Sources))
	slices.SortStableFunc(order, func(a, b int) int { return len(links.From(b)) - len(links.From(a)) })
	return seq.Pick(links.Sources, order)
}

// Significant returns the names, in a column, of the rows with q ≤ 0.05.
func Significant(rows []testkit.Row, column string) (names []string) {
	for _, row := range rows {
		if row.Float("q") <= 0.05 {
			names = append(names, row[column])
		}
	}
	return names
}
