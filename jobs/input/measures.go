package input

import (
	"regexp"
	"slices"

	"mirgrid/jobs/input/table"
	"mirgrid/jobs/internal/seq"
	"mirgrid/jobs/record"
)

// measures are what the producers give of one sample, in headers. The first
// that a file has is read; those up to countMeasures are reads.
var measures = []string{
	`read.?counts?`, `raw.?counts?`, `unstranded`, `expected.?counts?`, `est.?counts`, `num.?reads`, `counts?`, `reads`,
	``, // a sample's name alone
	`normali[sz]ed(?:.?counts?)?`, `\(norm\)`, `reads.?per.?million(?:.?mirna.?mapped)?`, `tpm(?:.unstranded)?`, `[rc]pm`, `[rf]pkm(?:.uq)?(?:.unstranded)?`,
	`(?:avg.)?signal`, `scaled.?estimate`, `stranded.(?:first|second)`, `cross.?mapped`, `coverage`, `eff(?:ective)?.?length`,
}

var (
	countMeasures = slices.Index(measures, "")
	// measured is a measure alone, before a sample's name, or after it.
	measured = func() (patterns []*regexp.Regexp) {
		for _, m := range measures {
			patterns = append(patterns, regexp.MustCompile(`^(?i:`+m+`(?:[_.: ]+(.+))?|(.+?)(?:[_.: ]+|\b)`+m+`)$`))
		}
		return patterns
	}()
	anyMeasure = regexp.MustCompile(`(?i)count|read|strand|norm|pm|pkm|signal|estimate|mapped|coverage|length`)
)

// splitMeasure returns the sample that a header names, if any, and its measure's place among measures.
func splitMeasure(header string) (sample string, measure int) {
	sample, measure = header, countMeasures
	if !anyMeasure.MatchString(header) {
		return sample, measure
	}
	// The longest measure wins, so tpm_unstranded is not the sample tpm, unstranded.
	for k, pattern := range measured {
		if parts := pattern.FindStringSubmatch(header); k != countMeasures && parts != nil && len(parts[1]+parts[2]) < len(sample) {
			sample, measure = parts[1]+parts[2], k
		}
	}
	return sample, measure
}

// chooseMeasure keeps one column of each sample that has several, and names it after the sample.
func chooseMeasure(f *file, y *matrixLayout) {
	if f.producer.strands && y.header.Cells == nil && len(y.numeric) == 3 {
		chooseStrand(f, y)
		return
	}
	if y.header.Cells == nil {
		return
	}
	samples, kinds, columnsOf := map[int]string{}, map[int]int{}, map[string]int{}
	for _, i := range y.numeric {
		samples[i], kinds[i] = splitMeasure(y.header.Cell(i))
		columnsOf[samples[i]]++
	}
	// A measure alone is the file's one sample, or beside several samples, their total.
	if columnsOf[""] > 0 {
		isOneSample := len(columnsOf) <= 2
		y.numeric = slices.DeleteFunc(y.numeric, func(i int) bool { return (samples[i] == "") != isOneSample })
	}
	if !slices.ContainsFunc(y.numeric, func(i int) bool { return samples[i] == "" || columnsOf[samples[i]] > 1 && kinds[i] != countMeasures }) {
		return
	}
	best := slices.MinFunc(y.numeric, func(a, b int) int { return kinds[a] - kinds[b] })
	if len(y.numeric) > 1 {
		f.notef("it has several measures of each sample; read those like %s", record.Brief(y.header.Cell(best)))
	}
	y.numeric = slices.DeleteFunc(y.numeric, func(i int) bool { return kinds[i] != kinds[best] })
	y.counts, y.samples = kinds[best] < countMeasures, samples
}

// chooseStrand picks among STAR's three columns. A stranded library has nearly
// all its reads in the second or the third, and an unstranded one half in each.
func chooseStrand(f *file, y *matrixLayout) {
	var totals [3]float64
	for _, row := range y.rows {
		for k, i := range y.numeric {
			if reads, err := table.DecimalPoint.Parse(row.Cell(i)); err == nil && !summaryRow.MatchString(row.Cells[0]) {
				totals[k] += reads
			}
		}
	}
	strand, how := 0, "unstranded"
	if totals[1] > 3*totals[2] {
		strand, how = 1, "stranded, forward"
	} else if totals[2] > 3*totals[1] {
		strand, how = 2, "stranded, reverse"
	}
	f.notef("by its totals the library is %s, so read STAR's column %d", how, y.numeric[strand]+1)
	y.numeric = y.numeric[strand : strand+1]
}

// bestMeasure returns the measure to read, if sub names the measures of each sample in header.
func bestMeasure(header, sub table.Row) string {
	samples, kinds := seq.Distinct(header.Cells[1:]), seq.Distinct(sub.Cells[1:])
	if len(kinds) < 2 || len(samples)*len(kinds) != len(header.Cells)-1 {
		return ""
	}
	rank := func(kind string) int {
		if sample, measure := splitMeasure(kind); sample == "" {
			return measure
		}
		return len(measures)
	}
	return slices.MinFunc(sub.Cells[1:], func(a, b string) int { return rank(a) - rank(b) })
}
