package linear

import (
	"math"

	"mirgrid/jobs/internal/seq"
	"mirgrid/jobs/internal/stat"
)

// Curve is a function given at evenly spaced points. It is level beyond its ends.
type Curve struct {
	First, Step float64
	Values      []float64
}

func (c Curve) at(x float64) float64 {
	return stat.Interpolate(c.Values, min(max((x-c.First)/c.Step, 0), float64(len(c.Values)-1)))
}

// lowess is Cleveland's robust smoother. At each point it fits a line to the
// nearest half of the data, and three more rounds discount the outliers.
func lowess(x, y []float64) Curve {
	const points, rounds = 101, 4
	order := stat.Order(x)
	x, y = seq.Pick(x, order), seq.Pick(y, order)
	c := Curve{x[0], max(x[len(x)-1]-x[0], dependent) / (points - 1), make([]float64, points)}
	window, trust, misses := min(len(x), max(2, len(x)/2)), make([]float64, len(x)), make([]float64, len(x))
	for range rounds {
		limit := max(6*stat.Median(misses), roundingError)
		for i, miss := range misses {
			near := max(0, 1-miss*miss/(limit*limit))
			trust[i] = near * near
		}
		start := 0
		for k := range c.Values {
			at := c.First + float64(k)*c.Step
			for start+window < len(x) && x[start+window]-at < at-x[start] {
				start++
			}
			if value, found := localLine(at, x[start:start+window], y[start:], trust[start:]); found {
				c.Values[k] = value
			}
		}
		for i := range misses {
			misses[i] = math.Abs(y[i] - c.at(x[i]))
		}
	}
	return c
}

// localLine returns the value at a point of the line that fits best, with
// tricube weights by distance. It finds none where no point has any weight.
func localLine(at float64, x, y, trust []float64) (value float64, found bool) {
	reach := max(at-x[0], x[len(x)-1]-at) + dependent
	var total, sumU, sumY, sumUU, sumUY float64
	for i := range x {
		u := (x[i] - at) / reach
		near := 1 - math.Abs(u*u*u)
		weight := trust[i] * near * near * near
		total, sumU, sumY = total+weight, sumU+weight*u, sumY+weight*y[i]
		sumUU, sumUY = sumUU+weight*u*u, sumUY+weight*u*y[i]
	}
	meanU, meanY := sumU/total, sumY/total
	if spread := sumUU/total - meanU*meanU; spread > dependent {
		return meanY - meanU*(sumUY/total-meanU*meanY)/spread, true
	}
	return meanY, total > 0
}
