package loops

import (
	"context"
	"errors"
	"math"
	"slices"

	"gonum.org/v1/gonum/floats"
	"gonum.org/v1/gonum/lapack/gonum"

	"mirgrid/jobs/internal/simd"
	"mirgrid/jobs/internal/stat"
	"mirgrid/jobs/internal/stat/linear"
)

// spectrum is a symmetric matrix reduced to a tridiagonal one with the same
// eigenvalues (Householder). gonum's EigenSym finds every eigenvector and
// cannot be cancelled; we need a few, of matrices with up to thousands of rows.
type spectrum struct {
	values          []float64 // largest first
	diagonal, above []float64
	reflections     [][]float64 // the k-th acts on the elements after k
}

// decompose finds the eigenvalues of a, and overwrites it.
func decompose(ctx context.Context, a [][]float64) (*spectrum, error) {
	n := len(a)
	s := &spectrum{diagonal: make([]float64, n), above: make([]float64, n-1)}
	for k := range n - 1 {
		if err := ctx.Err(); err != nil {
			return nil, err
		}
		v := a[k][k+1:]
		s.diagonal[k], s.above[k] = a[k][k], -math.Copysign(floats.Norm(v, 2), v[0])
		v[0] -= s.above[k]
		if size := floats.Norm(v, 2); size > 0 {
			floats.Scale(1/size, v)
			reflectBothSides(a[k+1:], v)
		}
		s.reflections = append(s.reflections, v)
	}
	s.diagonal[n-1] = a[n-1][n-1]

	s.values = slices.Clone(s.diagonal)
	if !(gonum.Implementation{}).Dsterf(n, s.values, slices.Clone(s.above)) {
		return nil, errors.New("the eigenvalues did not converge")
	}
	slices.Reverse(s.values)
	return s, nil
}

// reflectBothSides turns A, the square at the right of the rows, into HAH with
// H = I − 2vvᵀ. Only the upper triangle is used.
func reflectBothSides(rows [][]float64, v []float64) {
	left := len(rows[0]) - len(v)
	w := make([]float64, len(v))
	for i, row := range rows {
		upper := row[left+i:]
		w[i] += simd.Dot(upper, v[i:])
		simd.AddScaled(w[i+1:], v[i], upper[1:])
	}
	simd.AddScaled(w, -simd.Dot(v, w), v)
	for i, row := range rows {
		simd.AddScaled(row[left+i:], -2*v[i], w[i:])
		simd.AddScaled(row[left+i:], -2*w[i], v[i:])
	}
}

// vectors returns the eigenvectors of the k largest eigenvalues, by inverse
// iteration. It returns fewer if the matrix's rank is under k.
func (s *spectrum) vectors(k int) [][]float64 {
	const negligible = 1e-12
	n, random := len(s.values), stat.Stream(0, "inverse iteration")
	var found linear.Basis
	for _, value := range s.values[:k] {
		if value <= negligible*s.values[0] {
			break
		}
		x := make([]float64, n)
		for i := range x {
			x[i] = random.Float64() - 0.5
		}
		for range 3 {
			s.solveShifted(x, value+negligible*s.values[0])
			x = found.Residual(x)
			floats.Scale(1/floats.Norm(x, 2), x)
		}
		found = append(found, x)
	}
	for _, x := range found {
		for k, v := range slices.Backward(s.reflections) {
			simd.AddScaled(x[k+1:], -2*simd.Dot(v, x[k+1:]), v)
		}
	}
	return found
}

// solveShifted replaces x with (T − shift·I)⁻¹x. The shift lies just off an
// eigenvalue, so the system is never singular.
func (s *spectrum) solveShifted(x []float64, shift float64) {
	diagonal := slices.Clone(s.diagonal)
	floats.AddConst(-shift, diagonal)
	gonum.Implementation{}.Dgtsv(len(x), 1, slices.Clone(s.above), diagonal, slices.Clone(s.above), x, 1)
}
