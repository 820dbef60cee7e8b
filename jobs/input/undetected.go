package input

import (
	"math"
	"regexp"

	"mirgrid/jobs/input/table"
)

// undetectedWord is what qPCR machines write for a reaction that never crossed its threshold.
var undetectedWord = regexp.MustCompile(`(?i)\b(undetermined|undetected|undet|no c[tq])\b\.?`)

// undetectedNumber carries such a cell through the parser, which reads "Inf" as missing.
const undetectedNumber = "1e300"

func markUndetected(row []float64) {
	for j, v := range row {
		if v == 1e300 {
			row[j] = Undetected
		}
	}
}

// noteUnavailable notes the cells that say N/A in the row whose values begin at start.
func (p *rowParser) noteUnavailable(text string, start int) {
	row := table.Row{Cells: p.dialect.Split(nil, text)}
	for k, column := range p.layout.numeric {
		if row.Cell(column) == "N/A" {
			p.unavailable = append(p.unavailable, start+k)
		}
	}
}

// markUnavailable reads N/A among cycles as Bio-Rad's machines mean it: the reaction never crossed its
// threshold. It stays missing among differences of cycles, and in a sample that has no number at all.
// The values are still in the file's order, whose rows are the samples if it is transposed.
func (g *RawMatrix) markUnavailable(places []int, declared, transposed bool) {
	if e := g.weigh(); !e.areCycles() && (!declared || e.median < leastCycles) {
		return
	}
	sampleAt := func(place int) int {
		if transposed {
			return place / len(g.Samples)
		}
		return place % len(g.Samples)
	}
	hasNumber := map[int]bool{}
	for place, v := range g.Values {
		if !math.IsNaN(v) {
			hasNumber[sampleAt(place)] = true
		}
	}
	for _, place := range places {
		if hasNumber[sampleAt(place)] {
			g.Values[place] = Undetected
		}
	}
}
