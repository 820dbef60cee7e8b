// Package normalise holds the mathematics of preparing a matrix. A matrix is a
// row for each feature, with NaN for a missing value.
package normalise

import (
	"math"
	"slices"

	"mirgrid/jobs/internal/simd"
)

// leastComplete is how many features without a zero give a reliable median.
const leastComplete = 50

// SizeFactors returns each sample's median ratio to the features' geometric
// means, over the features that are positive in every sample (Anders and Huber
// 2010). Where few are, as in sparse counts, each feature's positive values take part.
func SizeFactors(rows [][]float64) []float64 {
	used := slices.DeleteFunc(slices.Clone(rows), func(row []float64) bool {
		return slices.ContainsFunc(row, func(v float64) bool { return v == 0 || math.IsNaN(v) })
	})
	if len(used) < leastComplete {
		used = rows
	}
	means := make([]float64, len(used))
	for i, row := range used {
		means[i] = geometricMean(row)
	}
	factors := make([]float64, len(rows[0]))
	ratios := make([]uint64, 0, len(used))
	eachColumn(used, func(j int, column []float64) {
		ratios = ratios[:0]
		for i, v := range column {
			if v > 0 {
				ratios = append(ratios, math.Float64bits(v/means[i]))
			}
		}
		if factors[j] = 1; len(ratios) > 0 {
			factors[j] = logMedian(ratios)
		}
	})
	return factors
}

// geometricMean returns that of the positive values. It takes a logarithm only when the product grows large or small.
func geometricMean(values []float64) float64 {
	sum, product, n := 0.0, 1.0, 0
	for _, v := range values {
		if v > 0 {
			if product > 1e100 || product < 1e-100 || v > 1e100 || v < 1e-100 {
				sum, product = sum+math.Log(product), 1
			}
			product, n = product*v, n+1
		}
	}
	return math.Exp((sum + math.Log(product)) / float64(n))
}

// logMedian returns the value whose logarithm is the median of the logarithms.
// It takes positive values as their bits, which are in the same order.
func logMedian(x []uint64) float64 {
	half := least(x, len(x)/2+1)
	high := math.Float64frombits(half[len(half)-1])
	if len(x)%2 == 1 {
		return high
	}
	return math.Sqrt(high) * math.Sqrt(math.Float64frombits(slices.Max(half[:len(half)-1])))
}

// eachColumn visits a copy of each column, gathering a few cache lines' worth at a time.
func eachColumn(rows [][]float64, visit func(j int, column []float64)) {
	const width = 32
	columns := simd.Rows[float64](min(width, len(rows[0])), len(rows))
	for start := 0; start < len(rows[0]); start += width {
		end := min(start+width, len(rows[0]))
		for i, row := range rows {
			for k, v := range row[start:end] {
				columns[k][i] = v
			}
		}
		for j := start; j < end; j++ {
			visit(j, columns[j-start])
		}
	}
}
