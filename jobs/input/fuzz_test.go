package input_test

import (
	"math"
	"slices"
	"strings"
	"testing"

	"mirgrid/jobs/analysis/check"
	"mirgrid/jobs/input"
	"mirgrid/jobs/internal/cohort"
	"mirgrid/jobs/mistake"
)

// FuzzReaders gives one file to the reader of each kind, which may refuse it but must not panic.
func FuzzReaders(f *testing.F) {
	for i, seed := range []string{clean().tsv(), clean().transposed().text(";", "\r"), "#1.3\n1\t3\t1\t1\nid\tx\ta\tb\tc\nm\t1\t1\t1\t1\ng\t1\t2\t3\t4\n",
		tabs(phenomiR), tabs(miRTarBase), tabs(familyTable), "a b 0.5\nb c 1\n", "S\tna\tA\tB\n", "!Sample_geo_accession\tGSM1\n", "\"a\nb\",c\n"} {
		f.Add(seed, uint8(i))
		f.Add(seed, uint8(len(input.Kinds())))
	}
	f.Fuzz(func(t *testing.T, content string, kind uint8) {
		l := &input.Loader{Stdin: strings.NewReader(content), Threads: 1}
		if _, err := check.File(l, "-", check.Options{Cohort: cohort.Defaults(), As: append(input.Kinds(), "")[int(kind)%(len(input.Kinds())+1)]}); err != nil && !mistake.Is(err) {
			t.Errorf("%v is not reported as the user's mistake", err)
		}
		l.Stdin = strings.NewReader(content)
		m, err := prepared(l, []string{"-"}, cohort.Defaults())
		if err != nil {
			return
		}
		if !slices.IsSorted(m.Features) || !slices.IsSorted(m.Samples) || len(m.Values) != len(m.Features)*len(m.Samples) ||
			slices.ContainsFunc(m.Values, func(v float64) bool { return math.IsNaN(v - v) }) {
			t.Errorf("the matrix is not prepared: %v", m)
		}
	})
}
