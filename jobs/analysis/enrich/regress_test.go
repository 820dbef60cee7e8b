package enrich

import (
	"math"
	"math/rand/v2"
	"slices"
	"testing"

	"gonum.org/v1/gonum/floats"
	"gonum.org/v1/gonum/floats/scalar"
	gonum "gonum.org/v1/gonum/stat"

	"mirgrid/jobs/input"
	"mirgrid/jobs/internal/knowledge"
	"mirgrid/jobs/internal/simd"
)

// partners takes interactions pair after pair.
func partners(genes int, ends ...int32) []knowledge.Edges {
	var rows []input.Link
	for pair := range slices.Chunk(ends, 2) {
		rows = append(rows, input.Link{Source: pair[0], Target: pair[1]}, input.Link{Source: pair[1], Target: pair[0]})
	}
	return knowledge.Collect(genes, rows...)
}

func testDesign(t *testing.T, genes int, targets [][]int, interactions []int32) *design {
	t.Helper()
	foldOf := make([]int, genes)
	for gene := range foldOf {
		foldOf[gene] = gene % folds
	}
	d, err := newDesign(t.Context(), newContextMatrix(genes, targets, partners(genes, interactions...)), Defaults().Alpha, foldOf, folds)
	if err != nil {
		t.Fatal(err)
	}
	return d
}

func TestContextCells(t *testing.T) {
	// Gene 0 has partners 1 and 2. Family 0 targets one of them, 1 both, and 2 the gene itself too.
	m, cells := newContextMatrix(3, [][]int{{1}, {1, 2}, {0, 1}, {}}, partners(3, 0, 1, 0, 2)), make([]float64, 4)
	if m.row(cells, 0); !floats.Equal(cells, []float64{0.25, 0.5, 1, 0}) {
		t.Errorf("cells %v", cells)
	}
}

// The expected numbers are from glmnet 4.1: cv.glmnet(alpha = 0.6, thresh = 1e-16)
// on the same matrix and folds, given the path of glmnet's own fit as lambda.
func TestCrossValidationMatchesGlmnet(t *testing.T) {
	targets := make([][]int, 12)
	var signature []int
	var interactions []int32
	for g := range 400 {
		for f := range targets {
			if draw := (g*g*(f+3) + 7*g*f + f) % 101; draw < 8 || f == 0 && draw < 30 {
				targets[f] = append(targets[f], g)
			}
		}
		if g*g*3%101 < 30 && g%3 == 0 || g%17 == 0 {
			signature = append(signature, g)
		}
		if g < 200 {
			interactions = append(interactions, int32(g), int32(200+g*g%97))
		}
	}
	net, lambda, c := testDesign(t, 400, targets, interactions).regress(t.Context(), signature, 0)
	for step, want := range map[int][]float64{
		0:  {0.209569274809, 0.1205992363, 0.010611307443},
		9:  {0.090717536250, 0.1098848352, 0.008238216503},
		24: {0.022471426412, 0.1081200900, 0.006284438224},
		39: {0.005566343905, 0.1095563781, 0.005697818748},
	} {
		if got := []float64{c.Lambda[step], c.Error[step], c.SE[step]}; !floats.EqualApprox(got, want, 1e-6) {
			t.Errorf("step %d: λ, error and se are %v, want %v", step, got, want)
		}
	}
	floats.Div(net.b, net.sd)
	want := []float64{0: 0.219932742227, 8: -0.007591809274, 11: 0}
	if !scalar.EqualWithinAbs(lambda, 0.04309817931, 1e-9) || !floats.EqualApprox(net.b, want, 1e-7) {
		t.Errorf("at λ %g the coefficients are %v", lambda, net.b)
	}
}

func randomTargets(random *rand.Rand, genes, families, most int) [][]int {
	targets := make([][]int, families)
	for f := range targets {
		targets[f] = random.Perm(genes)[:1+random.IntN(most)]
	}
	return targets
}

// At the minimum the loss's slope, taken here from the genes themselves, cancels the penalty's.
func TestSolutionsAreOptimal(t *testing.T) {
	for seed := range uint64(20) {
		random := rand.New(rand.NewPCG(seed, 0))
		genes, families := 60+random.IntN(1200), 1+random.IntN(140)
		var interactions []int32
		for gene := range genes / 3 {
			interactions = append(interactions, int32(gene), int32(gene+1+random.IntN(genes/2)))
		}
		d := testDesign(t, genes, randomTargets(random, genes, families, 30), interactions)
		signature, alpha := random.Perm(genes)[:20], []float64{0.6, 1, 0.1}[seed%3]
		d.alpha = alpha
		net, lambda, _ := d.regress(t.Context(), signature, 0.001+0.02*random.Float64())

		rows, residuals := simd.Rows[float64](genes, families), make([]float64, genes)
		for gene, row := range rows {
			d.matrix.row(row, gene)
		}
		for _, gene := range signature {
			residuals[gene] = 1
		}
		columns := simd.Transposed(rows)
		for f, column := range columns {
			mean, sd := gonum.PopMeanStdDev(column, nil)
			floats.AddConst(-mean, column)
			floats.Scale(1/sd, column)
			floats.AddScaled(residuals, -net.b[f], column)
		}
		for f, b := range net.b {
			slope := floats.Dot(columns[f], residuals)/float64(genes) - lambda*(1-alpha)*b/net.sdY
			if math.Abs(slope) > lambda*alpha+1e-8 || b != 0 && math.Abs(slope-math.Copysign(lambda*alpha, b)) > 1e-8 {
				t.Fatalf("seed %d, family %d: coefficient %g has slope %g against %g", seed, f, b, slope, lambda*alpha)
			}
		}
	}
}

func TestCrowdedPathEndsAfterItsMinimum(t *testing.T) {
	targets := randomTargets(rand.New(rand.NewPCG(1, 1)), 6000, 800, 200)
	signature := append(targets[7][:len(targets[7])/2:len(targets[7])/2], 6000-1)
	for gene := 0; gene < 6000; gene += 41 {
		signature = append(signature, gene)
	}
	net, _, c := testDesign(t, 6000, targets, nil).regress(t.Context(), signature, 0)
	if best := floats.MinIdx(c.Error); len(c.Error) > 60 || best+patience >= len(c.Error) || floats.MaxIdx(net.b) != 7 {
		t.Errorf("the path has %d steps, the least error at %d, and family %d first", len(c.Error), best, floats.MaxIdx(net.b))
	}
}

func TestASignatureInsideOneFoldIsFitted(t *testing.T) {
	signature := []int{0, 10, 20, 30, 40, 50, 60, 70, 80, 90}
	_, _, c := testDesign(t, 200, [][]int{{0, 10, 21}, {5}}, nil).regress(t.Context(), signature, 0)
	if floats.HasNaN(c.Error) || floats.HasNaN(c.SE) {
		t.Errorf("errors %v", c.Error)
	}
}
