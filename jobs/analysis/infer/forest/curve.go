package forest

import (
	"math"
	"slices"
)

// degree is that of the curves that Boost fits.
const degree = 3

// A polynomial of a regulator's rank, by its coefficients from the constant up.
type polynomial [degree + 1]float64

func (p polynomial) plus(scale float64, q polynomial) polynomial {
	for i := range p {
		p[i] += scale * q[i]
	}
	return p
}

// A basis is a regulator's line, parabola and cubic, uncorrelated over its
// samples and with variances 1, 1/2 and 1/3. They are the principal components
// of all the stumps on that regulator. The falling variances favour simple curves.
//
// A regulator with fewer than four values has zeros for the curves that it lacks.
type basis [degree]polynomial

// newBasis applies Gram-Schmidt to the powers of the ranks.
func newBasis(ranks []uint16) (b basis) {
	var moments [2*degree + 1]float64
	for _, rank := range ranks {
		power := 1 / float64(len(ranks))
		for i := range moments {
			moments[i] += power
			power *= float64(rank)
		}
	}
	meanProduct := func(p, q polynomial) (mean float64) {
		for i := range p {
			for j := range q {
				mean += p[i] * q[j] * moments[i+j]
			}
		}
		return mean
	}
	for k := range min(degree, int(slices.Max(ranks))) {
		var p polynomial
		p[0], p[k+1] = -moments[k+1], 1
		for _, lower := range b[:k] {
			p = p.plus(-meanProduct(p, lower)/meanProduct(lower, lower), lower)
		}
		b[k] = b[k].plus(1/math.Sqrt(float64(k+1)*meanProduct(p, p)), p)
	}
	return b
}

// A curve is a fit to the residual, with the variance that it explains.
type curve struct {
	polynomial
	explained float64
}

// fit projects the residual, whose mean must be 0, on the basis.
func (b *basis) fit(ranks []uint16, residual []float64) (c curve) {
	var first, second, third float64 // Σ residual × a power of the rank
	for s, r := range residual[:len(ranks)] {
		x := float64(ranks[s])
		first += r * x
		second += r * x * x
		third += r * x * x * x
	}
	for _, p := range b {
		covariance := (p[1]*first + p[2]*second + p[3]*third) / float64(len(ranks))
		c = curve{c.plus(covariance, p), c.explained + covariance*covariance}
	}
	return c
}

// subtractFrom takes scale × the polynomial's values from the residual.
func (p polynomial) subtractFrom(residual []float64, scale float64, ranks []uint16) {
	p0, p1, p2, p3 := scale*p[0], scale*p[1], scale*p[2], scale*p[3]
	for s, rank := range ranks[:len(residual)] {
		x := float64(rank)
		residual[s] -= p0 + x*(p1+x*(p2+x*p3))
	}
}
