package predict

import (
	"context"
	"errors"
	"math"
	"slices"

	"gonum.org/v1/gonum/floats"
	"gonum.org/v1/gonum/mat"

	"mirgrid/jobs/internal/simd"
)

// The penalties run from 10⁻³ to 10³ times the number of miRNAs.
const (
	penaltyDecades    = 3
	penaltiesInDecade = 3
	penalties         = 2*penaltyDecades*penaltiesInDecade + 1
)

// ridge minimises ‖y − Xβ‖² + λ‖β‖², with each gene's λ chosen by leave-one-out
// error. From XXᵀ = U·diag(d)·Uᵀ, which serves all genes and penalties,
//
//	β = XᵀU·diag(1/(d+λ))·Uᵀy,  fitted = U·diag(d/(d+λ))·Uᵀy,
//
// and a sample's error when left out is its residual over 1 − its leverage.
type ridge struct {
	values   []float64   // d
	vectors  [][]float64 // Uᵀ
	bySample [][]float64 // U
	loadings [][]float64 // XᵀU
	lambdas  []float64   // falling, so that a tie goes to the simpler model
	inflate  [][]float64 // by penalty and sample, 1/(1 − leverage)
}

// newRidge takes miRNAs from which the orthonormal known columns, the mean and the covariates, were removed.
func newRidge(miRNAs, known [][]float64) (*ridge, error) {
	values, vectors, err := principalAxes(miRNAs)
	if err != nil {
		return nil, err
	}
	samples := len(miRNAs[0])
	r := &ridge{values: values, vectors: vectors, bySample: simd.Transposed(vectors), loadings: product(miRNAs, vectors)}
	r.inflate = simd.Rows[float64](penalties, samples)
	for step, inflate := range r.inflate {
		lambda := float64(len(miRNAs)) * math.Pow(10, penaltyDecades-float64(step)/penaltiesInDecade)
		r.lambdas = append(r.lambdas, lambda)
		for i, u := range r.bySample {
			var leverage float64
			for _, q := range known {
				leverage += q[i] * q[i]
			}
			for k, d := range values {
				leverage += u[k] * u[k] * d / (d + lambda)
			}
			if leverage < 1-1e-9 { // a sample that is alone in its batch says nothing
				inflate[i] = 1 / (1 - leverage)
			}
		}
	}
	return r, nil
}

// principalAxes returns the eigenvalues of the samples' products that are not
// 0, with their vectors. It decomposes the miRNAs' products where those are fewer.
func principalAxes(miRNAs [][]float64) (values []float64, vectors [][]float64, err error) {
	bySample := simd.Transposed(miRNAs)
	rows, wide := miRNAs, len(miRNAs) >= len(bySample)
	if wide {
		rows = bySample
	}
	var eigen mat.EigenSym
	if !eigen.Factorize(mat.NewSymDense(len(rows), simd.Product(rows, rows)), true) {
		return nil, nil, errors.New("the miRNAs' eigenvalues did not converge")
	}
	all := eigen.Values(nil)
	for k, value := range all {
		if value > 1e-10*all[len(all)-1] {
			values, vectors = append(values, value), append(vectors, mat.Col(nil, k, eigen.RawQ()))
		}
	}
	if !wide {
		vectors = product(vectors, bySample)
		for k, vector := range vectors {
			floats.Scale(1/math.Sqrt(values[k]), vector)
		}
	}
	return values, vectors, nil
}

func (r *ridge) fit(ctx context.Context, _ int, genes [][]float64) []formula {
	formulas := make([]formula, len(genes))
	if len(r.values) == 0 { // every miRNA is constant
		return formulas
	}
	projections := product(genes, r.vectors)
	for gene, lambda := range r.choose(ctx, genes, projections) {
		for k, d := range r.values {
			projections[gene][k] /= d + lambda
		}
	}
	for gene, coefficients := range product(projections, r.loadings) {
		formulas[gene].coefficients = coefficients
	}
	return formulas
}

// choose returns each gene's λ of least leave-one-out error.
func (r *ridge) choose(ctx context.Context, genes, projections [][]float64) []float64 {
	samples := len(r.bySample)
	chosen, least := make([]float64, len(genes)), slices.Repeat([]float64{math.Inf(1)}, len(genes))
	shrunk, weights := simd.Rows[float64](len(genes), len(r.values)), make([]float64, len(r.values))
	residuals := make([]float64, len(genes)*samples)
	for step, lambda := range r.lambdas {
		if ctx.Err() != nil {
			break
		}
		for k, d := range r.values {
			weights[k] = -d / (d + lambda)
		}
		for gene, values := range genes {
			floats.MulTo(shrunk[gene], projections[gene], weights)
			copy(residuals[gene*samples:], values)
		}
		simd.AddProduct(residuals, shrunk, r.bySample)
		for gene, heldOut := range simd.Reshape(residuals, len(genes)) {
			floats.Mul(heldOut, r.inflate[step])
			if squares := simd.Dot(heldOut, heldOut); squares < least[gene] {
				chosen[gene], least[gene] = lambda, squares
			}
		}
	}
	return chosen
}

// product returns a·bᵀ.
func product(a, b [][]float64) [][]float64 { return simd.Reshape(simd.Product(a, b), len(a)) }
