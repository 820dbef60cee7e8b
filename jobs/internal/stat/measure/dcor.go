package measure

import (
	"context"
	"math"
	"slices"

	"gonum.org/v1/gonum/floats"

	"mirgrid/jobs/internal/simd"
	"mirgrid/jobs/internal/stat"
)

// ProductSamples is the most samples for which dcor is a matrix product, at n²/2
// steps a pair. Past it, the n log n algorithm is quicker.
const ProductSamples = 1500

// Distances prepares the distance correlation of Székely, Rizzo and Bakirov
// (2007), as a V-statistic: dcor² = Σ A_kl B_kl / √(Σ A_kl² Σ B_kl²), where A is
// the matrix |x_k − x_l| with its row and column means removed.
type Distances []distances

// distances describes one feature, scaled so that Σ A_kl² = 1.
type distances struct {
	x []float64
	// centre_k is row k's mean less half the grand mean: A_kl = |x_k − x_l| − centre_k − centre_l.
	centre []float64
	// order lists the samples by value, and place is its inverse.
	order, place []int32
	kind         kind
	// A sparse feature has its spikes, and the sum of their rows.
	spikes   []spike
	overlaps float64
}

// kind says how much a feature's values repeat.
type kind int

const (
	continuous kind = iota
	tied            // most values repeat another
	sparse          // three quarters are one value
)

// NewDistances prepares every feature.
func NewDistances(features [][]float64) Distances {
	all := make(Distances, len(features))
	for i, x := range features {
		all[i] = newDistances(stat.Standardised(x))
	}
	return all
}

func newDistances(x []float64) distances {
	n := float64(len(x))
	d := distances{x: x, centre: make([]float64, len(x)), order: make([]int32, len(x)), place: make([]int32, len(x))}
	below, repeats := 0.0, 0
	for place, k := range stat.Order(x) {
		d.order[place], d.place[k] = int32(k), int32(place)
		// As x sums to 0, Σ_l |x_k − x_l| needs only the sum of the smaller values.
		d.centre[k] = (float64((2*float64(place)-n)*x[k]) - 2*below) / n
		below += x[k]
		if place > 0 && x[k] == x[d.order[place-1]] {
			repeats++
		}
	}
	floats.AddConst(-stat.Sum(d.centre)/(2*n), d.centre)
	if squares := centredSum(float64(n*simd.Dot(x, x)), &d, &d); squares > 0 {
		floats.Scale(1/math.Sqrt(squares), d.x)
		floats.Scale(1/math.Sqrt(squares), d.centre)
	}
	if 2*repeats >= len(x) {
		d.kind = tied
	}
	if median := d.order[len(x)/2]; 4*floats.Count(func(v float64) bool { return v == x[median] }, x) >= 3*len(x) {
		d.kind = sparse
		d.findSpikes(median)
	}
	return d
}

// centredSum turns Σ_{k<l} |x_k − x_l|·|y_k − y_l| into Σ A_kl B_kl.
func centredSum(plain float64, a, b *distances) float64 {
	return 2 * (plain - float64(float64(len(a.x))*simd.Dot(a.centre, b.centre)) - float64(stat.Sum(a.centre)*stat.Sum(b.centre)))
}

// Correlations scores pairs by their distance correlation. The lesser kind of a
// pair chooses its algorithm. Many pairs of tied features are equal in exact
// arithmetic, and need float64 to round alike.
func (d Distances) Correlations(ctx context.Context, rows, columns []int) ([]float64, error) {
	scores := simd.Large[float64](len(rows) * len(columns))
	if len(d[0].x) > ProductSamples {
		fillRoots(ctx, scores, d, rows, columns, continuous, sparse, sortedSquares)
	} else {
		fillRoots(ctx, scores, d, rows, columns, continuous, tied, triangleProduct[float32])
		fillRoots(ctx, scores, d, rows, columns, tied, sparse, triangleProduct[float64])
	}
	fillRoots(ctx, scores, d, rows, columns, sparse, sparse+1, sparseSquares)
	return scores, ctx.Err()
}

// fillRoots scores the pairs among features of the least kind and above, unless
// all are of the next kind, for which a later call scores them.
func fillRoots[T simd.Float](ctx context.Context, scores []float64, d Distances, rows, columns []int, least, next kind,
	squares func(ctx context.Context, d Distances, rows, columns []int) []T,
) {
	someRows, atRows := d.atLeast(least, rows)
	someColumns, atColumns := d.atLeast(least, columns)
	laterRows, _ := d.atLeast(next, rows)
	laterColumns, _ := d.atLeast(next, columns)
	if len(laterRows)*len(laterColumns) == len(someRows)*len(someColumns) {
		return
	}
	found := squares(ctx, d, someRows, someColumns)
	for i, row := range atRows {
		for j, square := range found[i*len(atColumns):][:len(atColumns)] {
			scores[row*len(columns)+atColumns[j]] = math.Sqrt(max(float64(square), 0))
		}
	}
}

func (d Distances) atLeast(least kind, features []int) (some, positions []int) {
	for i, feature := range features {
		if d[feature].kind >= least {
			some, positions = append(some, feature), append(positions, i)
		}
	}
	return some, positions
}

// triangleProduct returns Σ A_kl B_kl as dot products of the lower triangles,
// which are built a few rows at a time.
func triangleProduct[T simd.Float](ctx context.Context, d Distances, rows, columns []int) []T {
	const chunk = 768
	sums, samples := simd.Large[T](len(rows)*len(columns)), len(d[0].x)
	symmetric, longest := slices.Equal(rows, columns), min(chunk+samples, samples*(samples+1)/2)
	a := simd.Reshape(simd.Large[T](len(rows)*longest), len(rows))
	var b [][]T
	if !symmetric {
		b = simd.Reshape(simd.Large[T](len(columns)*longest), len(columns))
	}
	for from, to := 0, 0; from < samples && len(sums) > 0 && ctx.Err() == nil; from = to {
		for length := 0; to < samples && length < chunk; length += to {
			to++
		}
		fillTriangles(a, d, rows, from, to)
		if symmetric {
			simd.AddUpperProduct(sums, a)
			continue
		}
		fillTriangles(b, d, columns, from, to)
		simd.AddProduct(sums, a, b)
	}
	for i := 0; symmetric && i < len(rows); i++ {
		for j := range i {
			sums[i*len(rows)+j] = sums[j*len(rows)+i]
		}
	}
	return sums
}

// fillTriangles writes rows from..to of each feature's A. Cells below the
// diagonal stand for their mirror too, so they weigh √2.
func fillTriangles[T simd.Float](triangles [][]T, d Distances, features []int, from, to int) {
	length := (to*(to+1) - from*(from+1)) / 2
	for i, feature := range features {
		triangles[i] = triangles[i][:length]
		x, centre, cells := d[feature].x, d[feature].centre, triangles[i]
		for k := from; k < to; k++ {
			simd.CentredDistances(cells[:k], x[k], centre[k], x, centre)
			cells[k], cells = T(-2*centre[k]), cells[k+1:]
		}
	}
}
