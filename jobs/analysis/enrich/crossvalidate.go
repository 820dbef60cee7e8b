package enrich

import (
	"context"
	"math"
	"slices"

	"gonum.org/v1/gonum/floats"

	"mirgrid/jobs/internal/simd"
)

const (
	folds      = 10
	pathLength = 100
	// Once a model holds more than crowded families, the path ends when the
	// least error lies patience steps behind. The rest would be the slowest
	// part by far, and only fits noise.
	crowded  = 500
	patience = 5
)

// curve is the cross-validated error along the path of λ.
type curve struct {
	Lambda []float64
	Error  []float64 // mean squared error
	SE     []float64 // its standard error over the folds
}

// regress fits a signature on all genes: at lambda or, if that is 0, at the λ
// of least cross-validated error. It returns the λ that it used.
func (d *design) regress(ctx context.Context, signature []int, lambda float64) (*elasticNet, float64, curve) {
	whole, trained := d.problems(signature)
	var errors curve
	if lambda == 0 {
		var solutions [][]float64
		errors, solutions = crossValidate(ctx, whole, trained)
		best := floats.MinIdx(errors.Error)
		lambda = errors.Lambda[best]
		whole.restart(solutions[best])
	}
	whole.descend(ctx, lambda, finalTolerance)
	return whole, lambda, errors
}

// problems sets up the regression on all genes, and on each training set.
func (d *design) problems(signature []int) (whole *elasticNet, trained []*elasticNet) {
	families := d.matrix.families
	cells, total := make([]float64, families), make([]float64, families)
	held, heldSums := make([]float64, folds), simd.Rows[float64](folds, families)
	for _, gene := range signature {
		d.matrix.row(cells, gene)
		simd.AddScaled(total, 1, cells)
		simd.AddScaled(heldSums[d.foldOf[gene]], 1, cells)
		held[d.foldOf[gene]]++
	}
	members := float64(len(signature))
	for fold, c := range d.folds {
		trained = append(trained, newElasticNet(c, d.alpha, members-held[fold], floats.SubTo(cells, total, heldSums[fold])))
	}
	return newElasticNet(d.whole, d.alpha, members, total), trained
}

// crossValidate walks glmnet's path, and returns the solutions on all genes too.
func crossValidate(ctx context.Context, whole *elasticNet, trained []*elasticNet) (c curve, solutions [][]float64) {
	smallest := 1e-4
	if whole.genes < float64(len(whole.b)) {
		smallest = 1e-2
	}
	ratio := math.Pow(smallest, 1.0/(pathLength-1))
	lambda, explained := whole.largestLambda(), 0.0
	for ended := false; !ended; {
		done := len(c.Lambda)
		for !ended && (whole.size() <= crowded || len(c.Lambda) < done+2) {
			whole.step(ctx, lambda, ratio)
			c.Lambda, solutions = append(c.Lambda, lambda), append(solutions, slices.Clone(whole.b))
			before := explained
			lambda, explained = lambda*ratio, whole.explained()
			// glmnet's rule: the fit has stopped improving, or is perfect.
			settled := explained-before < 1e-5*explained || explained > 0.999*whole.sdY*whole.sdY
			ended = len(c.Lambda) == pathLength || len(c.Lambda) >= 5 && settled
		}
		byFold := make([][]float64, len(trained))
		for fold, net := range trained {
			byFold[fold] = net.heldOutErrors(ctx, whole, c.Lambda[done:], ratio)
		}
		c.average(whole, trained, byFold)
		ended = ended || floats.MinIdx(c.Error)+patience < len(c.Error)
	}
	return c, solutions
}

// average appends the folds' errors, each weighted by its number of genes.
func (c *curve) average(whole *elasticNet, trained []*elasticNet, byFold [][]float64) {
	for step := range byFold[0] {
		var mean, variance float64
		for fold, net := range trained {
			mean += (1 - net.genes/whole.genes) * byFold[fold][step]
		}
		for fold, net := range trained {
			deviation := byFold[fold][step] - mean
			variance += (1 - net.genes/whole.genes) * deviation * deviation
		}
		c.Error, c.SE = append(c.Error, mean), append(c.SE, math.Sqrt(variance/float64(len(trained)-1)))
	}
}

// heldOutErrors steps through lambdas, and returns the mean squared error on
// the genes that e lacks. Their squared error is that of all genes less that of
// e's own, and both follow from the correlations, so no gene is visited.
func (e *elasticNet) heldOutErrors(ctx context.Context, whole *elasticNet, lambdas []float64, ratio float64) []float64 {
	rescale, shift := make([]float64, len(e.b)), make([]float64, len(e.b))
	for j, sd := range e.sd {
		if sd > 0 {
			rescale[j], shift[j] = whole.sd[j]/sd, (whole.mean[j]-e.mean[j])/sd
		}
	}
	squares := make([]float64, len(lambdas))
	rescaled := simd.Rows[float64](len(lambdas), len(e.b)) // b on the scale of all genes
	for i, lambda := range lambdas {
		e.step(ctx, lambda, ratio)
		floats.MulTo(rescaled[i], e.b, rescale)
		bias := e.meanY + simd.Dot(e.b, shift) - whole.meanY
		squares[i] = whole.genes*(whole.sdY*whole.sdY+bias*bias-2*simd.Dot(rescaled[i], whole.covariance)) -
			e.genes*(e.sdY*e.sdY-e.explained())
	}
	products, quadratic := simd.Product(whole.correlation, rescaled), make([]float64, len(lambdas))
	for j := range e.b {
		for i, product := range products[j*len(lambdas):][:len(lambdas)] {
			quadratic[i] += product * rescaled[i][j]
		}
	}
	for i := range squares {
		squares[i] = (squares[i] + whole.genes*quadratic[i]) / (whole.genes - e.genes)
	}
	return squares
}
