package linear

import (
	"math"
	"slices"

	"gonum.org/v1/gonum/floats"

	"mirgrid/jobs/internal/simd"
)

// Design is a linear model of the samples, one of whose coefficients is tested.
type Design struct {
	// Blocks numbers each sample's block, such as its patient, from 0. Each block
	// has a mean of its own. With nil, all samples share one mean.
	Blocks     []int
	Covariates [][]float64
	// Tested is the column whose coefficient is tested: for two groups, 1 in a case and 0 in a control.
	Tested []float64
}

// With returns the design with more covariates.
func (d Design) With(covariates ...[]float64) Design {
	d.Covariates = slices.Concat(d.Covariates, covariates)
	return d
}

// DF returns the degrees of freedom that the design leaves to judge the noise by.
func (d Design) DF() int { return newModel(d).df }

// Estimable reports whether the tested column can be told from the rest of the design.
func (d Design) Estimable() bool {
	m := newModel(d)
	return len(m.full) > len(m.known)
}

// model fits a Design to one row at a time. It subtracts the blocks' means
// rather than give each block a column, so that its time is linear in the samples.
type model struct {
	blocks []int
	// known spans the centred covariates, and full the tested column too.
	known, full Basis
	tested      []float64
	df          int

	// The rest is scratch space.
	ones, roots, means, totals []float64
	weighted                   Basis
}

func newModel(d Design) *model {
	samples := len(d.Tested)
	m := &model{blocks: d.Blocks, ones: slices.Repeat([]float64{1}, samples), roots: make([]float64, samples)}
	if m.blocks == nil {
		m.blocks = make([]int, samples)
	}
	count := slices.Max(m.blocks) + 1
	m.means, m.totals = make([]float64, count), make([]float64, count)
	m.weigh(m.ones)
	for _, column := range d.Covariates {
		m.known = m.known.With(m.centred(column))
	}
	m.tested = m.centred(d.Tested)
	m.full = m.known.With(m.tested)
	m.weighted = simd.Rows[float64](len(m.full), samples)
	m.df = samples - len(m.full)
	for _, size := range m.totals {
		if size > 0 {
			m.df--
		}
	}
	return m
}

// weigh sets the samples' weights, for centre.
func (m *model) weigh(weights []float64) {
	clear(m.totals)
	for s, weight := range weights {
		m.totals[m.blocks[s]] += weight
		m.roots[s] = math.Sqrt(weight)
	}
}

// centre writes √w·(x − the weighted mean of x in its block).
func (m *model) centre(to, x []float64) {
	if len(m.means) == 1 {
		floats.MulTo(to, x, m.roots)
		simd.AddScaled(to, -simd.Dot(to, m.roots)/m.totals[0], m.roots)
		return
	}
	clear(m.means)
	for s, block := range m.blocks {
		m.means[block] += m.roots[s] * m.roots[s] * x[s]
	}
	floats.Div(m.means, m.totals)
	for s, block := range m.blocks {
		to[s] = m.roots[s] * (x[s] - m.means[block])
	}
}

// centred returns a centred copy of x: exact zeros, where the blocks leave only rounding error.
func (m *model) centred(x []float64) []float64 {
	rest := make([]float64, len(x))
	if m.centre(rest, x); length(rest) < roundingError*length(x) {
		clear(rest)
	}
	return rest
}

// estimate is one row's least-squares fit.
type estimate struct {
	// effect is the tested coefficient times scale, which gives it the variance of one residual.
	effect, scale float64
	rss           float64
}

// fit overwrites y with its residuals. It must not follow fitWeighted.
func (m *model) fit(y []float64) estimate { return m.project(y, m.full) }

// fitWeighted overwrites y with its residuals, each times the root of its weight.
func (m *model) fitWeighted(y, weights []float64) estimate {
	m.weigh(weights)
	var left float64
	for k, column := range m.weighted {
		m.centre(column, m.full[k])
		m.weighted[:k].Remove(column)
		left = length(column)
		floats.Scale(1/left, column)
	}
	e := m.project(y, m.weighted)
	e.scale *= left
	return e
}

func (m *model) project(y []float64, basis Basis) estimate {
	size, last := length(y), len(basis)-1
	m.centre(y, y)
	e := estimate{effect: simd.Dot(basis[last], y), scale: simd.Dot(m.full[last], m.tested)}
	if length(y) < roundingError*size {
		e.effect = 0
	}
	basis.Remove(y)
	e.rss = Squares(y)
	return e
}
