package infer

import (
	"math"

	"mirgrid/jobs/internal/stat/measure"
)

// levels is the number of values that a score can be rounded to.
const levels = 1 << 16

// grid rounds scores to 16-bit codes before they are ranked, so that scores that
// are equal in exact arithmetic tie, and so that a histogram gives the ranks.
//
// A code is the floating-point number score+offset, cut to a few bits. The step
// is offset/2^bits near zero, and stays below (score+offset)/2^bits.
type grid struct {
	offset float64
	bits   int
}

var (
	correlationGrid = grid{1, measure.RhoBits} // a step of 3.1e-5 from 0 to 1
	clrGrid         = grid{2, 13}              // up to 510
	informationGrid = grid{0x1p-13, 12}        // up to 8
	importanceGrid  = grid{0x1p-15, 12}        // up to 2
	boostGrid       = grid{0x1p-62, 10}        // up to 4
)

const mantissaBits = 52

// round returns the code of each score, which must not be negative.
func (g grid) round(scores []float64) codes {
	shift := uint(mantissaBits-g.bits) & 63
	zero := math.Float64bits(g.offset) - 1<<(shift-1)
	rounded := make(codes, len(scores))
	for i, score := range scores {
		rounded[i] = uint16(min((math.Float64bits(score+g.offset)-zero)>>shift, levels-1))
	}
	return rounded
}

// value returns the score that a code stands for.
func (g grid) value(code uint16) float64 {
	return math.Float64frombits(math.Float64bits(g.offset)+uint64(code)<<(mantissaBits-g.bits)) - g.offset
}
