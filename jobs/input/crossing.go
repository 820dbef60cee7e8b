package input

import (
	"fmt"
	"maps"
	"math"
	"regexp"
	"slices"
	"strings"

	"gonum.org/v1/gonum/stat"

	"mirgrid/jobs/input/table"
	"mirgrid/jobs/internal/seq"
	"mirgrid/jobs/record"
)

// crossing is a way to cut the headers in two, so that every sample comes with
// every word: S1_raw, S1_norm, S2_raw, S2_norm. It holds the columns by word and
// then sample. The words may be measures, or conditions such as tumour and normal.
type crossing map[string]map[string]int

const wordMarks = "-_.:()[] "

var wordGap = regexp.MustCompile(`[-_.:()\[\] ]+`)

// wordedHeader is a column's header, and the gaps between its words.
type wordedHeader struct {
	column int
	text   string
	gaps   [][]int
}

// cut cuts after so many words, or before so many from the end if words is negative.
func (h wordedHeader) cut(words int) [2]string {
	k := words - 1
	if words < 0 {
		k = len(h.gaps) + words
	}
	if k < 0 || k >= len(h.gaps) {
		return [2]string{h.text, ""}
	}
	return [2]string{h.text[:h.gaps[k][0]], h.text[h.gaps[k][1]:]}
}

// crossings returns each way in which the headers cross.
func (y *matrixLayout) crossings() (all []crossing) {
	var headers []wordedHeader
	for _, i := range y.numeric {
		text := strings.Trim(y.header.Cell(i), wordMarks)
		headers = append(headers, wordedHeader{i, text, wordGap.FindAllStringIndex(text, -1)})
	}
	for _, words := range []int{1, -1, 2, -2, 3, -3, 4, -4} {
		for side := range 2 {
			if c := cross(headers, words, side); c != nil {
				all = append(all, c)
			}
		}
	}
	return all
}

// cross returns the crossing whose samples are on the given side of the cut, or nil.
func cross(headers []wordedHeader, words, side int) crossing {
	const mostMeasures = 12
	c, samples := crossing{}, map[string]bool{}
	for _, h := range headers {
		parts := h.cut(words)
		sample, word := parts[side], parts[1-side]
		if c[word] == nil {
			c[word] = map[string]int{}
		}
		if c[word][sample], samples[sample] = h.column, true; sample == "" || len(c) > mostMeasures {
			return nil
		}
	}
	for _, columns := range c {
		if len(columns) < len(samples) {
			return nil
		}
	}
	if len(c) < 2 || len(samples) < 2 || len(c)*len(samples) != len(headers) {
		return nil
	}
	return c
}

// samples returns the samples that have a word, by their column.
func (c crossing) samples(word string) map[int]string {
	samples := map[int]string{}
	for sample, i := range c[word] {
		samples[i] = sample
	}
	return samples
}

// chooseGivenMeasure follows --column measure, and reports whether the file has that measure.
func chooseGivenMeasure(f *file, y *matrixLayout, given string) bool {
	samples, rank := map[int]string{}, rankMeasure(given)
	for _, i := range y.numeric {
		if sample, own := splitMeasure(y.header.Cell(i)); own == rank {
			samples[i] = sample
		} else if HeaderKey(y.header.Cell(i)) == HeaderKey(given) {
			samples[i] = ""
		}
	}
	if len(samples) > 0 {
		y.keepMeasure(f, samples, rank)
		return true
	}
	for _, c := range y.crossings() {
		for _, word := range slices.Sorted(maps.Keys(c)) {
			if HeaderKey(word) == HeaderKey(given) {
				y.keepMeasure(f, c.samples(word), rankMeasure(word))
				return true
			}
		}
	}
	f.notef("it has no measure %s (--column)", given)
	return false
}

// plainMeasure is the one to read among several, though by itself it could name a condition.
var plainMeasure = regexp.MustCompile(`(?i)^(raw|c[tq])$`)

// chooseUnlikeMeasure finds measures that have no known names, by their values:
// in every sample, one word's column is of another kind than the first word's.
func chooseUnlikeMeasure(f *file, y *matrixLayout, rows []table.Row) error {
	const compared = 8
	for _, c := range y.crossings() {
		words := slices.Sorted(maps.Keys(c))
		samples := slices.Sorted(maps.Keys(c[words[0]]))
		if !slices.ContainsFunc(words[1:], func(word string) bool {
			return !slices.ContainsFunc(samples[:min(len(samples), compared)], func(sample string) bool {
				return !areUnlikeMeasures(columnNumbers(rows, c[words[0]][sample]), columnNumbers(rows, c[word][sample]))
			})
		}) {
			continue
		}
		best := slices.MinFunc(words, func(a, b string) int { return rankMeasure(a) - rankMeasure(b) })
		if k := slices.IndexFunc(words, plainMeasure.MatchString); k >= 0 && rankMeasure(best) > countMeasures {
			best = words[k]
		} else if rankMeasure(best) == len(measures) {
			return fmt.Errorf("each sample, such as %s, has columns of different kinds (%s); choose one with --column measure=NAME, or give --column measure=all if each is a sample",
				record.Brief(samples[0]), record.FirstOf(words, compared))
		}
		y.keepMeasure(f, c.samples(best), rankMeasure(best))
		break
	}
	return nil
}

// areUnlikeMeasures reports whether two columns cannot be two samples: only one is
// whole, or one is a multiple of the other, or they are decimals on different scales.
func areUnlikeMeasures(a, b []float64) bool {
	const leastRows, sameRatio, sameScale = 5, 0.03, 8
	filled := seq.Where(len(a), func(r int) bool { return a[r] > 0 && b[r] > 0 })
	if len(filled) < leastRows {
		return false
	}
	a, b = seq.Pick(a, filled), seq.Pick(b, filled)
	logRatios := make([]float64, len(a))
	for r := range a {
		logRatios[r] = math.Log(a[r] / b[r])
	}
	mean, sd := stat.MeanStdDev(logRatios, nil)
	// Two samples' logged values are also in a steady ratio, but it is near 1.
	isMultiple := sd < sameRatio && max(slices.Max(a), slices.Max(b)) > loggedAtMost
	wholeA, wholeB := wholeShare(a), wholeShare(b)
	return math.Abs(wholeA-wholeB) > 0.7 || isMultiple || min(wholeA, wholeB) < 0.2 && math.Abs(mean) > math.Log(sameScale)
}
