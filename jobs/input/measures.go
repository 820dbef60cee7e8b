package input

import (
	"maps"
	"regexp"
	"slices"

	"mirgrid/jobs/input/table"
	"mirgrid/jobs/internal/seq"
	"mirgrid/jobs/record"
)

// measures are what the producers give of one sample, in headers. The first
// that a file has is read; those up to countMeasures are reads.
var measures = []string{
	`umis?`, `read.?counts?`, `(?:raw|total).?(?:counts?|reads)`, `unstranded`, `expected.?counts?`, `est.?counts`, `num.?reads`, `counts?`, `reads`,
	``, // a sample's name alone
	`normali[sz]ed(?:.?counts?)?`, `\(norm\)`, `log2?.?(?:[tc]pm|[rf]pkm)`, `vst`, `rlog`,
	`reads.?per.?million(?:.?mirna.?mapped)?`, `tpm(?:.unstranded)?`, `[rc]pm`, `[rf]pkm(?:.uq)?(?:.unstranded)?`,
	`(?:avg.)?signal`, `scaled.?estimate`, `stranded.(?:first|second)`, `cross.?mapped`, `coverage`, `(?-i:cov)`,
	`(?:eff(?:ective)?.?)?length`, `(?:fpkm.)?conf.(?:lo|hi)`, `(?:bead.)?std.?err`, `array.stdev`, `avg.nbeads`, `narrays`,
}

var (
	countMeasures = slices.Index(measures, "")
	// measured is a measure alone, before a sample's name, or after it.
	measured = func() (patterns []*regexp.Regexp) {
		for _, m := range measures {
			patterns = append(patterns, regexp.MustCompile(`^(?i:`+m+`(?:[-_.: ]+(.+))?|(.+?)(?:[-_.: ]*[(\[]`+m+`[)\]]|(?:[-_.: ]+|\b)`+m+`))$`))
		}
		return patterns
	}()
	anyMeasure = regexp.MustCompile(`(?i)count|read|strand|norm|pm|pkm|signal|estimate|mapped|cov|length|umi|vst|rlog|conf|std|nbeads|narrays`)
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

// rankMeasure returns the place of a measure's name among measures, or the one after them.
func rankMeasure(name string) int {
	if sample, measure := splitMeasure(name); sample == "" {
		return measure
	}
	return len(measures)
}

// chooseMeasure keeps one column of each sample that has several, and names it after the sample.
func chooseMeasure(f *file, y *matrixLayout, rows []table.Row) error {
	given := f.override("measure")
	switch {
	case f.producer.strands && y.header.Cells == nil && len(y.numeric) == 3:
		chooseStrand(f, y)
	case y.header.Cells == nil, given == "all":
	case given != "" && chooseGivenMeasure(f, y, given), chooseKnownMeasure(f, y):
	default:
		return chooseUnlikeMeasure(f, y, rows)
	}
	return nil
}

// keepMeasure leaves the given columns, each with the name of its sample.
func (y *matrixLayout) keepMeasure(f *file, samples map[int]string, rank int) {
	columns := slices.Sorted(maps.Keys(samples))
	if len(columns) < len(y.numeric) {
		f.notef("it has several measures of each sample; read those like %s; choose another with --column measure=NAME", record.Brief(y.header.Cell(columns[0])))
	}
	y.numeric, y.samples, y.counts = columns, samples, rank < countMeasures
}

// chooseKnownMeasure goes by the headers alone, and reports whether they settled it.
func chooseKnownMeasure(f *file, y *matrixLayout) bool {
	samples, ranks, columnsOf := map[int]string{}, map[int]int{}, map[string]int{}
	for _, i := range y.numeric {
		samples[i], ranks[i] = splitMeasure(y.header.Cell(i))
		columnsOf[samples[i]]++
	}
	// A measure alone is the file's one sample. Beside several samples, reads are their total, and RPM is someone's initials.
	if isOneSample := len(columnsOf) <= 2; columnsOf[""] > 0 {
		var ignored []string
		for _, i := range y.numeric {
			switch alone := samples[i] == ""; {
			case alone == isOneSample:
			case alone && len(y.header.Cell(i)) <= mostInitials:
				samples[i], ranks[i] = y.header.Cell(i), countMeasures
			default:
				delete(samples, i)
				ignored = append(ignored, y.header.Cell(i))
			}
		}
		y.numeric = slices.Sorted(maps.Keys(samples))
		reason := "named after a measure, and no sample"
		if isOneSample {
			reason = "beside the measure of its one sample"
		}
		f.noteItems("ignored", "column", reason+" (--column measure=all takes each for a sample)", ignored)
	}
	if !slices.ContainsFunc(y.numeric, func(i int) bool { return samples[i] == "" || columnsOf[samples[i]] > 1 && ranks[i] != countMeasures }) {
		return false
	}
	best := ranks[slices.MinFunc(y.numeric, func(a, b int) int { return ranks[a] - ranks[b] })]
	maps.DeleteFunc(samples, func(i int, _ string) bool { return ranks[i] != best })
	y.keepMeasure(f, samples, best)
	return true
}

// chooseStrand picks among STAR's three columns. A stranded library has nearly
// all its reads in the second or the third, and an unstranded one half in each.
func chooseStrand(f *file, y *matrixLayout) {
	var totals [3]float64
	for _, row := range y.rows {
		for k, i := range y.numeric {
			if reads, err := table.DecimalPoint.Parse(row.Cell(i)); err == nil && !isSummaryName(row.Cells[0]) {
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
	return slices.MinFunc(sub.Cells[1:], func(a, b string) int { return rankMeasure(a) - rankMeasure(b) })
}
