package loops

import (
	"math"
	"slices"
	"testing"

	"gonum.org/v1/gonum/stat/distuv"

	"mirgrid/jobs/input"
	"mirgrid/jobs/internal/contrast"
	"mirgrid/jobs/internal/knowledge"
	"mirgrid/jobs/internal/stat"
	"mirgrid/jobs/internal/stat/linear"
)

func TestScoreIsFishersMethod(t *testing.T) {
	l := loop{Fisher: fisherTerm(0.01) + fisherTerm(0.2) + fisherTerm(0.5)}
	if want := (distuv.ChiSquared{K: 6}).Survival(-2 * math.Log(0.001)); math.Abs(l.score()-want) > 1e-12 {
		t.Errorf("got %v, want %v", l.score(), want)
	}
}

// block returns edges to a run of genes.
func block(m input.Mark, first, size int32) knowledge.Edges {
	var claims []input.Link
	for gene := range size {
		claims = append(claims, input.Link{Target: first + gene, Mark: m})
	}
	return edges(claims...)
}

// Of 100 genes, the first ten fall and the next ten rise, and none significantly.
func TestRescueFollowsTheTargets(t *testing.T) {
	e, random, rows := blank(5, 100), stat.Stream(1), make([][]float64, 100)
	group := []float64{0, 0, 0, 0, 1, 1, 1, 1}
	for i := range rows {
		for _, side := range group {
			rows[i] = append(rows[i], random.NormFloat64()+side*map[int]float64{0: -2, 1: 2}[i/10])
		}
	}
	var err error
	e.genes.Fit, err = linear.Trend(t.Context(), rows, linear.Design{Tested: group})
	must(t, err)
	e.genes.FDR = slices.Repeat([]float64{1}, 100)
	e.TFGenes[50], e.TFGenes[51], e.TFGenes[52] = block(0, 0, 10), block(activates, 0, 7), block(activates, 5, 10)
	e.mirnas.FDR, e.Rescuable = []float64{1, 1, 1, 1, 1}, []bool{true, true, true, false, true}
	e.mirnas.T[4] = -1
	e.Targets = []knowledge.Edges{block(validated, 0, 10), block(validated, 10, 10), block(predicted, 0, 10), block(validated, 0, 10), block(validated, 10, 10)}

	c := call(contrast.Thresholds{FDR: 0.05, SetFDR: 0.05, MinSetSize: 8}, e.regulation, e.genes, e.mirnas)
	if got, want := c.Genes[50:53], []reason{byTargets, unchanged, unchanged}; !slices.Equal(got, want) {
		t.Errorf("TFs with falling, too few and opposed targets: got %v, want %v", got, want)
	}
	if want := []reason{byTargets, unchanged, unchanged, unchanged, byTargets}; !slices.Equal(c.MiRNAs, want) {
		t.Errorf("miRNAs against, with, predicted, unlisted and against: got %v, want %v", c.MiRNAs, want)
	}
}

// Each of 20 families of five miRNAs has a direction, and targets a TF with its four genes.
func TestBaselinesTellRepressionFromChance(t *testing.T) {
	fires := func(seed int, repressed bool) bool {
		e, random := blank(100, 100), stat.Stream(1, seed)
		for first := int32(0); first < 100; first += 5 {
			e.TFGenes[first] = block(activates, first+1, 4)
			direction := random.NormFloat64()
			for i := first; i < first+5; i++ {
				e.Targets[i], e.mirnas.T[i], e.genes.T[i] = block(predicted, first, 5), direction, random.NormFloat64()
				if repressed {
					e.genes.T[i] -= math.Copysign(1, direction)
				}
			}
		}
		c, nulls := e.circuit(), make([]shuffle, 40)
		for i := range nulls {
			nulls[i] = e.shuffle(c, random)
		}
		return (&outcome{e, find(t, e, everything)}).baselines(nulls)[0].p <= 0.05
	}
	var fired [2]int
	for seed := range 100 {
		for k, repressed := range []bool{false, true} {
			if fires(seed, repressed) {
				fired[k]++
			}
		}
	}
	if fired[0] > 8 || fired[1] < 90 {
		t.Errorf("of 100 runs, %d passed by chance and %d with repression", fired[0], fired[1])
	}
}
