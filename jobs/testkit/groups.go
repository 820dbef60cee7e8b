package testkit

import (
	"fmt"
	"math/rand/v2"
	"testing"
)

// RandomGroups writes a sheet that puts some of a real sheet's tumours into two
// groups of one size, for the contrast "group:a:b". Nothing but chance tells them apart.
func RandomGroups(t testing.TB, sheet string, size, run int) string {
	t.Helper()
	var tumours []string
	for _, row := range ReadTable(t, sheet) {
		if row["group"] != "normal" {
			tumours = append(tumours, row["sample"])
		}
	}
	text := "sample\tgroup\n"
	for i, place := range rand.New(rand.NewPCG(uint64(run), 1)).Perm(len(tumours))[:2*size] {
		text += fmt.Sprintf("%s\t%c\n", tumours[place], "ab"[i%2])
	}
	return WriteFile(t, "groups.tsv", text)
}
