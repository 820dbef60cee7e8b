package input

import (
	"math"
	"regexp"
	"slices"
	"strings"

	"gonum.org/v1/gonum/stat"

	"mirgrid/jobs/input/names"
	"mirgrid/jobs/input/table"
	"mirgrid/jobs/internal/seq"
)

// mostInitials is the length of the longest header that may be someone's initials.
const mostInitials = 3

// amongWords matches one of the words within a header, as in KO_vs_WT_padj.
func amongWords(words string) *regexp.Regexp {
	return regexp.MustCompile(`(?i)(^|[^a-z])(` + words + `)($|[^a-z])`)
}

// The words for what is worked out from the samples.
var (
	meanWord     = amongWords(`mean|average|avg|median$`)
	spreadWord   = amongWords(`sd|se|sem|cv|stde?v?|min|max`)
	logFCWord    = amongWords(`log[ _.]?2?[ _.(]?(fc|fold.?change)`)
	foldWord     = amongWords(`fold.?change`)
	pWord        = amongWords(`p.?val(ue)?`)
	adjustedWord = amongWords(`padj|fdr|q.?val(ue)?|adj(usted)?.?p(.?val(ue)?)?|p.?val(ue)?.?adj(usted)?`)
)

// headersWith returns the places of a table's headers that hold a word. A title,
// which may speak of FDR < 0.05, has none, and neither has a wide matrix.
func headersWith(word *regexp.Regexp, header []string) []int {
	const widest = 200
	if len(header) > widest || table.Filled(header) < 3 {
		return nil
	}
	return seq.Where(len(header), func(i int) bool { return !strings.ContainsAny(header[i], "<>=≤≥") && word.MatchString(header[i]) })
}

// dropDerived takes from the samples the groups' means and the tests, and returns
// them. SD and FDR could name samples, but not beside a mean or a test. A table
// that has nothing else keeps its means, or else its fold changes.
func (y *matrixLayout) dropDerived() (dropped []int) {
	having := func(words ...*regexp.Regexp) []int {
		return slices.DeleteFunc(slices.Clone(y.numeric), func(i int) bool {
			return !slices.ContainsFunc(words, func(word *regexp.Regexp) bool { return word.MatchString(y.header.Cell(i)) })
		})
	}
	without := func(all, some []int) []int {
		return slices.DeleteFunc(slices.Clone(all), func(i int) bool { _, found := slices.BinarySearch(some, i); return found })
	}
	means := slices.DeleteFunc(having(meanWord), func(i int) bool {
		sample, _ := splitMeasure(y.header.Cell(i)) // Illumina's AVG_Signal is a measure
		return !meanWord.MatchString(sample)
	})
	folds := having(logFCWord, foldWord)
	if dropped = slices.Concat(means, folds, having(pWord)); len(dropped) == 0 {
		return nil
	}
	if dropped = append(dropped, having(adjustedWord)...); len(means) > 0 {
		dropped = append(dropped, having(spreadWord)...)
	}
	kept := without(y.numeric, seq.Distinct(dropped))
	switch {
	case len(kept) > len(means):
	case len(kept) == 0 && len(means) > 0:
		kept = means
	case len(kept) == 0 && len(folds) > 0:
		kept = folds
	default:
		return nil // no group has fewer samples than means
	}
	dropped, y.numeric = without(y.numeric, kept), kept
	return dropped
}

// columnNumbers reads a column roughly, before the file's decimal mark is known.
func columnNumbers(rows []table.Row, column int) []float64 {
	values := make([]float64, len(rows))
	for r, row := range rows {
		values[r], _ = table.DecimalPoint.Parse(strings.Replace(row.Cell(column), ",", ".", 1))
	}
	return values
}

// wholeShare is the share of whole numbers among the positive ones.
func wholeShare(values []float64) float64 {
	whole, positive := seq.CountFunc(values, func(v float64) bool { return v > 0 && v == math.Floor(v) }), seq.CountFunc(values, func(v float64) bool { return v > 0 })
	return float64(whole) / float64(max(positive, 1))
}

// rescueSamples takes back, from the columns that their headers mark as
// annotations, those that are samples named Total, or by initials such as SD or GC.
func (y *matrixLayout) rescueSamples(texts []int, rows []table.Row) (left []int) {
	return slices.DeleteFunc(texts, func(i int) bool {
		name := y.header.Cell(i)
		if i == 0 || len(name) > mostInitials && !isTotal(name) || !annotationHeader.MatchString(HeaderKey(name)) || names.Share(columnValues(rows, i), table.IsNumber) < 1 {
			return false
		}
		var others [][]float64
		for _, k := range y.numeric[:min(len(y.numeric), comparedSamples)] {
			others = append(others, columnNumbers(rows, k))
		}
		if !looksLikeSample(name, columnNumbers(rows, i), others) {
			return false
		}
		at, _ := slices.BinarySearch(y.numeric, i)
		y.numeric = slices.Insert(y.numeric, at, i)
		return true
	})
}

// comparedSamples is how many samples a doubtful one is compared with.
const comparedSamples = 200

// looksLikeSample judges by its values a column whose name could be a summary's. A total may
// include samples that the table lacks, so one of that name must also lie among the others.
func looksLikeSample(name string, own []float64, others [][]float64) bool {
	return slices.ContainsFunc(others, func(other []float64) bool { return areAlike(own, other) }) &&
		!isSummary(own, others) && (!isTotal(name) || liesAmong(own, others))
}

// liesAmong reports whether a quarter of a column's values lie under some other column's, and a quarter over.
func liesAmong(column []float64, others [][]float64) bool {
	var under, over, filled int
	for r, v := range column {
		if v != 0 && !math.IsNaN(v) {
			filled++
			under += min(1, seq.CountFunc(others, func(other []float64) bool { return v < other[r] }))
			over += min(1, seq.CountFunc(others, func(other []float64) bool { return v > other[r] }))
		}
	}
	return filled >= LeastForDepth && 4*min(under, over) >= filled
}

// holdsSample reports whether the sample named Total is one, such as total RNA beside its fractions.
func (g *RawMatrix) holdsSample(total int) bool {
	const comparedFeatures = 2000
	rows := seq.Pick(g.Rows(), seq.Spread(len(g.Features), comparedFeatures))
	column := func(sample int) (values []float64) {
		for _, row := range rows {
			values = append(values, row[sample])
		}
		return values
	}
	var others [][]float64
	for sample, name := range g.Samples {
		if len(others) < comparedSamples && !isSummaryName(name) {
			others = append(others, column(sample))
		}
	}
	return looksLikeSample(g.Samples[total], column(total), others)
}

// isSummary reports whether a column is the others' sum, mean, sd, least or greatest in nine rows of ten.
func isSummary(column []float64, others [][]float64) bool {
	var agree [6]int
	rounding := 0.0
	if wholeShare(column) == 1 {
		rounding = 0.5
	}
	for r, v := range column {
		row := make([]float64, len(others))
		for k := range others {
			row[k] = others[k][r]
		}
		mean, sd := stat.MeanStdDev(row, nil)
		for k, summary := range []float64{mean * float64(len(row)), mean, sd, stat.PopStdDev(row, nil)} {
			if math.Abs(v-summary) <= max(0.01*math.Abs(summary), rounding) && v != 0 {
				agree[k]++
			}
		}
		for k, extreme := range []float64{slices.Min(row), slices.Max(row)} {
			if v == extreme && v != 0 {
				agree[len(agree)-1-k]++
			}
		}
	}
	return 10*slices.Max(agree[:]) >= 9*seq.CountFunc(column, func(v float64) bool { return v != 0 })
}

// areAlike reports whether two columns could be two samples: their lower and upper quartiles
// are within a factor of three or, as reads may be of any depth, they are whole and rise together.
func areAlike(a, b []float64) bool {
	wholeA, wholeB := wholeShare(a), wholeShare(b)
	if math.Abs(wholeA-wholeB) > 0.7 && len(a) >= LeastForDepth {
		return false
	}
	var logA, logB []float64
	for r := range a {
		if !math.IsNaN(a[r] + b[r]) {
			logA, logB = append(logA, math.Asinh(a[r])), append(logB, math.Asinh(b[r]))
		}
	}
	n := len(logA)
	if n >= 2*LeastForDepth && wholeA == 1 && stat.Correlation(logA, logB, nil) > 0.7 {
		return true
	}
	slices.Sort(logA)
	slices.Sort(logB)
	return n > 0 && max(math.Abs(logA[n/4]-logB[n/4]), math.Abs(logA[3*n/4]-logB[3*n/4])) < math.Log(3)
}
