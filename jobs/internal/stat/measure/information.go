package measure

import (
	"context"
	"math"
)

// Information scores pairs by the mutual information of two Gaussians,
// −½ ln(1 − ρ²), with ρ² capped as in minet. A feature has 0 with itself.
func (c Correlation) Information(ctx context.Context, rows, columns []int) ([]float64, error) {
	const mostSquared = 0.999999
	scores, err := c.Absolute(ctx, rows, columns)
	if err != nil {
		return nil, err
	}
	for i, feature := range rows {
		row := scores[i*len(columns):][:len(columns)]
		for j, rho := range row {
			squared := rho * rho
			if squared > mostSquared {
				squared = mostSquared
			}
			row[j] = -math.Log(1-squared) / 2
			if columns[j] == feature {
				row[j] = 0
			}
		}
	}
	return scores, nil
}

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
