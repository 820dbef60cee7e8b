package measure

import (
	"context"
	"math"
)

// Information scores pairs by the mutual information of two Gaussians,
// −½ ln(1 − ρ²), with ρ² capped as in minet. A feature has 0 with itself.
func (c Correlation) Information(ctx context.Context, rows, columns []int) ([]float64, error) {
	scores, err := c.Absolute(ctx, rows, columns)
	if err != nil {
		return nil, err
	}
	for i, feature := range rows {
		row := scores[i*len(columns):][:len(columns)]
		for j, rho := range row {
			row[j] = information(rho)
			if columns[j] == feature {
				row[j] = 0
			}
		}
	}
	return scores, nil
}

// information takes its logarithm by the series for atanh((1 − x)/(1 + x)), which
// is −½ ln x. Unlike math.Log, it rounds alike on every processor.
func information(rho float64) float64 {
	const mostSquared = 0.999999
	x, doublings := 1-float64(rho*rho), 0.0
	if x < 1-mostSquared {
		x = 1 - mostSquared
	}
	for ; x < math.Sqrt2/2; x *= 2 {
		doublings++
	}
	s := (1 - x) / (1 + x)
	s2, series := s*s, 0.0
	for _, coefficient := range atanhSeries {
		series = float64(series*s2) + coefficient
	}
	return float64(s*series) + float64(doublings*(math.Ln2/2))
}

// atanhSeries is enough terms for 13 digits.
var atanhSeries = [...]float64{1.0 / 15, 1.0 / 13, 1.0 / 11, 1.0 / 9, 1.0 / 7, 1.0 / 5, 1.0 / 3, 1}

// informationRows visits the information between each of rows and all columns,
// holding only a strip of them at a time.
func (c Correlation) informationRows(ctx context.Context, rows, columns []int, visit func(i int, row []float64)) error {
	const strip = 192
	for first := 0; first < len(rows); first += strip {
		some := rows[first:min(first+strip, len(rows))]
		scores, err := c.Information(ctx, some, columns)
		if err != nil {
			return err
		}
		for i := range some {
			visit(first+i, scores[i*len(columns):][:len(columns)])
		}
	}
	return nil
}
