package report

import (
	"math"

	"mirgrid/jobs/internal/seq"
)

// resolution is the number of steps along an axis that a reader can tell apart.
const resolution = 500

// thinCurve drops the points of a long curve that lie within one step of the
// last point kept. Both ends stay.
func (s Series) thinCurve() Series {
	n := min(len(s.X), len(s.Y))
	if n <= 2*resolution {
		return s
	}
	stepX, stepY := step(s.X), step(s.Y)
	keep := []int{0}
	for i := 1; i < n-1; i++ {
		last := keep[len(keep)-1]
		near := math.Abs(s.X[i]-s.X[last]) <= stepX && math.Abs(s.Y[i]-s.Y[last]) <= stepY
		if !near {
			keep = append(keep, i)
		}
	}
	keep = append(keep, n-1)
	if s.X, s.Y = seq.Pick(s.X, keep), seq.Pick(s.Y, keep); len(s.Err) >= n {
		s.Err = seq.Pick(s.Err, keep)
	}
	return s
}

func step(values []float64) float64 {
	low, high := extent(values)
	return (high - low) / resolution
}
