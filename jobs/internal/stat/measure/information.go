package measure

import (
	"context"
	"slices"

	"mirgrid/jobs/internal/simd"
)

// informationRows visits the mutual information of two Gaussians between each of
// rows and all columns. A feature has 0 with itself. It holds only a
// strip of rows at a time, so visit must copy a row to keep it.
func (c Correlation) informationRows(ctx context.Context, rows, columns []int, visit func(i int, row []float64)) error {
	const strip = 192
	scores := simd.Large[float64](min(strip, len(rows)) * len(columns))
	for first := 0; first < len(rows); first += strip {
		some := rows[first:min(first+strip, len(rows))]
		if c.add(ctx, scores, some, columns); ctx.Err() != nil {
			return ctx.Err()
		}
		for i, feature := range some {
			row := scores[i*len(columns):][:len(columns)]
			simd.Information(row)
			if self := slices.Index(columns, feature); self >= 0 {
				row[self] = 0
			}
			visit(first+i, row)
			clear(row)
		}
	}
	return nil
}
