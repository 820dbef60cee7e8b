package input

import (
	"cmp"
	"fmt"
	"slices"
	"strconv"

	"mirgrid/jobs/input/names"
	"mirgrid/jobs/internal/seq"
	"mirgrid/jobs/mistake"
	"mirgrid/jobs/record"
)

// PairSheet returns the places of the samples that a sample sheet lists, and the
// sheet's rows in the same order. name says whose samples they are.
func PairSheet(l *Loader, name string, samples []string, sheet *Table) ([]int, *Table, error) {
	best, err := sampleColumn(l, samples, sheet)
	if err != nil {
		return nil, nil, err
	}
	listed, pairs := sheet.column(best.column), best.pairs
	by := fmt.Sprintf("%s, column %s", record.Label(sheet.Path), cmp.Or(sheet.Header[best.column], strconv.Itoa(best.column+1)))
	slices.SortFunc(pairs, func(p, q names.Pair) int { return p.A - q.A })
	places, rows, err := notePairs(l, pairs, name, samples, by, listed)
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

// pairing is how one column of a sheet pairs with a matrix's samples.
type pairing struct {
	column int
	pairs  []names.Pair
	// bySample counts the pairs that name a sample and not just its patient.
	bySample, exact int
	// labelled is 1 under a header such as "sample", and named 0 for R's and pandas' row numbers.
	labelled, named int
}

func (p pairing) merit() []int {
	return []int{min(p.named, len(p.pairs)), p.bySample, len(p.pairs), p.labelled, p.exact}
}

func newPairing(pairer names.Pairer, samples []string, sheet *Table, column int) pairing {
	listed, header := sheet.column(column), HeaderKey(sheet.Header[column])
	p := pairing{column: column, pairs: pairer.Pair(samples, listed)}
	for _, pair := range p.pairs {
		if !pair.ByPatient {
			p.bySample++
		}
		if samples[pair.A] == listed[pair.B] {
			p.exact++
		}
	}
	if len(p.pairs) > 0 && sampleHeader.MatchString(header) && !names.IsBarcode(samples[p.pairs[0].A]) {
		p.labelled = 1
	}
	if !slices.Contains([]string{"", "x", "1", "unnamed0", "index"}, header) || names.Share(listed, isInteger) < 1 {
		p.named = 1
	}
	return p
}

// sampleColumn returns the sheet's column that names the samples. Naming samples
// beats naming patients, and then more pairs win. Row numbers are the last resort.
// Another column that pairs about as many, but otherwise, leaves it in doubt.
func sampleColumn(l *Loader, samples []string, sheet *Table) (pairing, error) {
	given, pairer := override(l, sheet.Path, "sample"), names.Pairer{}
	at, _, _ := place(func(string) string { return given }, []Column{{Role: "sample", Headers: []string{"sample id", "sample name"}}}, sheet.Header)
	if given != "" {
		if at[0] < 0 || at[0] >= len(sheet.Header) {
			return pairing{}, mistake.Errorf("--column sample=%s: %s has only the columns %s", given, record.Label(sheet.Path), record.FirstOf(sheet.Header, 30))
		}
		return newPairing(pairer, samples, sheet, at[0]), nil
	}
	var all []pairing
	for column := range sheet.Header {
		all = append(all, newPairing(pairer, samples, sheet, column))
	}
	best := slices.MaxFunc(all, func(a, b pairing) int { return slices.Compare(a.merit(), b.merit()) })
	if numbers := slices.MaxFunc(all, func(a, b pairing) int { return len(a.pairs) - len(b.pairs) }); len(numbers.pairs) > 2*len(best.pairs) && numbers.named == 0 {
		best = numbers // the other column only holds a few codes
	}
	if len(best.pairs) == 0 {
		return all[max(at[0], 0)], nil
	}
	rowOf := map[int]int{}
	for _, pair := range best.pairs {
		rowOf[pair.A] = pair.B
	}
	for _, rival := range all {
		if rival.named < best.named || 10*rival.bySample < 9*best.bySample || 10*len(rival.pairs) < 9*len(best.pairs) {
			continue
		}
		for _, pair := range rival.pairs {
			if row, paired := rowOf[pair.A]; paired && !slices.Equal(sheet.Rows[row], sheet.Rows[pair.B]) {
				return best, mistake.Errorf("%s: columns %q and %q both name the samples, but %s is on line %d by one and line %d by the other; choose with --column sample=HEADER",
					record.Label(sheet.Path), sheet.Header[best.column], sheet.Header[rival.column], record.Brief(samples[pair.A]), sheet.Lines[row], sheet.Lines[pair.B])
			}
		}
	}
	return best, nil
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
