package input

import (
	"math"

	"mirgrid/jobs/input/table"
	"mirgrid/jobs/internal/seq"
)

var scoreColumn = Column{Role: "score", Optional: true, Numeric: true, Headers: []string{
	"cumulative weighted context++ score", "weighted context++ score", "total context++ score", "context++ score", "site score", "target score", "score"},
	looks: func(cell string) bool { return table.IsNumber(cell) && !isInteger(cell) }}

// scoreReader reads a table's column of site scores as strengths.
type scoreReader struct {
	column int
	format table.Numbers
	// scale makes TargetScan's negative scores positive, and brings miRDB's, which run to 100, beside them.
	scale float64
}

func newScoreReader(f *file, y *layout) scoreReader {
	s := scoreReader{column: y.find("score"), scale: 1}
	if s.column >= 0 && f.producer.mixedScores && f.override("score") == "" {
		s.column = -1
		f.notef("left out its scores, as each database has its own scale; for a table of one database, give --column score=score")
	}
	cells := y.values(s.column)
	s.format = f.numbers(f.Dialect, cells)
	var scores []float64
	for _, cell := range cells {
		scores = append(scores, s.parse(cell))
	}
	switch mean := seq.Mean(scores); {
	case mean < 0:
		s.scale = -1
	case mean > 10:
		s.scale = 0.01
	}
	return s
}

func (s scoreReader) parse(cell string) float64 {
	if score, err := s.format.Parse(cell); err == nil {
		return score
	}
	return math.NaN()
}

// read returns 0 for a row with no score.
func (s scoreReader) read(row table.Row) float32 {
	if strength := s.scale * s.parse(row.Cell(s.column)); strength > 0 {
		return float32(strength)
	}
	return 0
}
