package normalise

import (
	"cmp"
	"slices"
)

// Quantiles gives every sample the same distribution: the mean of their sorted
// values (Bolstad 2003). Tied values take the value at their mean rank, as in limma.
func Quantiles(rows [][]float64) {
	mean := make([]float64, len(rows))
	eachColumn(rows, func(_ int, column []float64) {
		slices.Sort(column)
		for i, v := range column {
			mean[i] += v / float64(len(rows[0]))
		}
	})
	type cell struct {
		value float64
		row   int
	}
	cells := make([]cell, len(rows))
	eachColumn(rows, func(j int, column []float64) {
		for i, v := range column {
			cells[i] = cell{v, i}
		}
		slices.SortFunc(cells, func(a, b cell) int { return cmp.Compare(a.value, b.value) })
		for start, end := 0, 0; start < len(cells); start = end {
			for end < len(cells) && cells[end].value == cells[start].value {
				end++
			}
			for _, c := range cells[start:end] {
				rows[c.row][j] = (mean[(start+end-1)/2] + mean[(start+end)/2]) / 2
			}
		}
	})
}
