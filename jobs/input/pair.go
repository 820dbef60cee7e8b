package input

import (
	"cmp"
	"slices"

	"mirgrid/jobs/input/names"
	"mirgrid/jobs/mistake"
	"mirgrid/jobs/record"
)

// Pair cuts a miRNA and an mRNA matrix down, in place, to the samples that they
// share, and drops the features that this leaves constant. Afterwards both have
// the same Samples: for TCGA barcodes, the part that the two have in common.
// least is the fewest samples that the analysis needs.
func Pair(l *Loader, mirna, mrna *Matrix, least int) error {
	a, b := &grid{Matrix: *mirna, paths: []string{"the miRNA matrix"}}, &grid{Matrix: *mrna, paths: []string{"the mRNA matrix"}}
	fromA, fromB := record.Examples(a.Samples), record.Examples(b.Samples)
	if err := pairGrids(l, a, b); err != nil {
		return err
	}
	if len(a.Samples) < least {
		return mistake.Errorf("only %s paired, and at least %d are needed: the miRNA matrix has %s; the mRNA matrix has %s", record.Count(len(a.Samples), "sample"), least, fromA, fromB)
	}
	err := cmp.Or(dropConstant(l, a), dropConstant(l, b))
	*mirna, *mrna = a.Matrix, b.Matrix
	return err
}

// PairSheet returns the samples of m that a sample sheet lists, and the sheet's
// rows in the same order. It changes neither argument, and a feature may be
// constant in the result. name is what messages call m, such as "the mRNA matrix".
func PairSheet(l *Loader, name string, m *Matrix, sheet *Table) (*Matrix, *Table, error) {
	column, pairs, err := sampleColumn(l, m.Samples, sheet)
	if err != nil {
		return nil, nil, err
	}
	listed := sheet.column(column)
	slices.SortFunc(pairs, func(p, q names.Pair) int { return p.A - q.A })
	samples, rows, err := notePairs(l, pairs, name, m.Samples, record.Label(sheet.Path), listed)
	if err != nil {
		return nil, nil, err
	}
	first := map[string]int{}
	for _, i := range rows {
		first[listed[i]] = i
	}
	for i, sample := range listed {
		if k, ok := first[sample]; ok && !slices.Equal(sheet.Rows[i], sheet.Rows[k]) {
			return nil, nil, mistake.Errorf("%s: sample %s is on both line %d and line %d, which differ; remove one", record.Label(sheet.Path), record.Brief(sample), sheet.Lines[k], sheet.Lines[i])
		}
	}
	if len(samples) < len(m.Samples) {
		m = m.SelectSamples(samples)
	}
	return m, sheet.SelectRows(rows), nil
}

// sampleColumn returns the sheet's column that names the samples, and its pairs.
// Naming samples beats naming patients, and then more pairs and more exact names win.
func sampleColumn(l *Loader, samples []string, sheet *Table) (column int, pairs []names.Pair, err error) {
	at, _, _ := place(l, sheet.Path, []Column{{Role: "sample", Headers: []string{"sample", "sample id", "sample name"}}}, sheet.Header)
	if given := override(l, sheet.Path, "sample"); given != "" {
		if at[0] < 0 || at[0] >= len(sheet.Header) {
			return 0, nil, mistake.Errorf("--column sample=%s: %s has only the columns %s", given, record.Label(sheet.Path), record.FirstOf(sheet.Header, 30))
		}
		return at[0], names.PairSamples(samples, sheet.column(at[0])), nil
	}
	column = max(at[0], 0)
	best := make([]int, 4)
	for c := range sheet.Header {
		listed := sheet.column(c)
		found := names.PairSamples(samples, listed)
		score := []int{0, len(found), 0, 0}
		for _, p := range found {
			if !p.ByPatient {
				score[0]++
			}
			if samples[p.A] == listed[p.B] {
				score[3]++
			}
		}
		if len(found) > 0 && sampleHeader.MatchString(headerKey(sheet.Header[c])) && !names.IsBarcode(samples[found[0].A]) {
			score[2] = 1
		}
		if slices.Compare(score, best) > 0 {
			column, pairs, best = c, found, score
		}
	}
	return column, pairs, nil
}
