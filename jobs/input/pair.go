package input

import (
	"fmt"
	"slices"

	"mirgrid/jobs/input/names"
	"mirgrid/jobs/internal/seq"
	"mirgrid/jobs/mistake"
	"mirgrid/jobs/record"
)

// PairSheet returns the places of the samples that a sample sheet lists, and the
// sheet's rows in the same order. name says whose samples they are.
func PairSheet(l *Loader, name string, samples []string, sheet *Table) ([]int, *Table, error) {
	column, pairs, err := sampleColumn(l, samples, sheet)
	if err != nil {
		return nil, nil, err
	}
	listed := sheet.column(column)
	slices.SortFunc(pairs, func(p, q names.Pair) int { return p.A - q.A })
	places, rows, err := notePairs(l, pairs, name, samples, record.Label(sheet.Path), listed)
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
	return places, sheet.SelectRows(rows), nil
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

// PairSamples returns the places of the samples that two matrices share, in the
// order of their names, and notes those that have no partner.
func PairSamples(l *Loader, nameA string, a []string, nameB string, b []string) (inA, inB []int, err error) {
	return notePairs(l, names.PairSamples(a, b), nameA, a, nameB, b)
}

// notePairs notes how many samples paired and which did not, and returns each side's places.
func notePairs(l *Loader, pairs []names.Pair, nameA string, a []string, nameB string, b []string) (inA, inB []int, err error) {
	if len(pairs) == 0 {
		return nil, nil, mistake.Errorf("no sample pairs up: %s has %s; %s has %s", nameA, record.Examples(a), nameB, record.Examples(b))
	}
	var items []string
	for _, p := range pairs {
		if inA, inB = append(inA, p.A), append(inB, p.B); a[p.A] != b[p.B] {
			items = append(items, a[p.A]+" = "+b[p.B])
		}
	}
	l.Note(fmt.Sprintf("paired %s of %s (%d) and %s (%d)", record.Count(len(pairs), "sample"), nameA, len(a), nameB, len(b)), items)
	l.NoteItems(nameA, "left out", "sample", "with no partner", seq.Without(a, inA))
	l.NoteItems(nameB, "left out", "sample", "with no partner", seq.Without(b, inB))
	return inA, inB, nil
}
