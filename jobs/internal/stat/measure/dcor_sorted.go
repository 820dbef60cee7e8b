package measure

import (
	"context"

	"mirgrid/jobs/internal/simd"
)

// moments are the count and the sums of x, y and xy over some samples.
type moments struct{ n, x, y, xy float64 }

func (m moments) plus(o moments) moments {
	return moments{m.n + o.n, m.x + o.x, m.y + o.y, m.xy + o.xy}
}

// sortedSquares finds dcor² in n log n steps a pair (Huo and Székely 2016).
func sortedSquares(ctx context.Context, d Distances, rows, columns []int) []float64 {
	squares, tree := make([]float64, len(rows)*len(columns)), make([]moments, len(d[0].x)+1)
	for i := 0; i < len(squares) && ctx.Err() == nil; i++ {
		row, column := rows[i/len(columns)], columns[i%len(columns)]
		a, b := &d[min(row, column)], &d[max(row, column)] // so that both orders round alike
		// Σ|Δx||Δy| is twice the sum over concordant pairs, less Σ ΔxΔy = n·Σxy.
		plain := 2*concordantSum(a, b, tree) - float64(float64(len(a.x))*simd.Dot(a.x, b.x))
		squares[i] = centredSum(plain, a, b)
	}
	return squares
}

// concordantSum returns Σ Δx·Δy over the pairs of samples where both rise. It
// takes samples in order of x, and keeps earlier ones in a Fenwick tree over y.
func concordantSum(a, b *distances, tree []moments) (sum float64) {
	clear(tree)
	for _, k := range a.order {
		x, y, place := a.x[k], b.x[k], int(b.place[k])
		var lower moments
		for node := place; node > 0; node &= node - 1 {
			lower = lower.plus(tree[node])
		}
		xy := float64(x * y)
		sum += float64(lower.n*xy) - float64(x*lower.y) - float64(y*lower.x) + lower.xy
		for node := place + 1; node < len(tree); node += node & -node {
			tree[node] = tree[node].plus(moments{1, x, y, xy})
		}
	}
	return sum
}
