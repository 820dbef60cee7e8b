package enrich

import (
	"cmp"
	"context"
	"math"
	"slices"

	"gonum.org/v1/gonum/floats"

	"mirgrid/jobs"
	"mirgrid/jobs/internal/knowledge"
	"mirgrid/jobs/internal/seq"
	"mirgrid/jobs/internal/stat"
	"mirgrid/jobs/internal/stat/linear"
	"mirgrid/jobs/internal/stat/sites"
)

const (
	// tailDF sets the tails of a score's null. Some miRNAs' targets move together in
	// any two groups of samples, and a table has no samples that could show which.
	tailDF = 20
	// outlying scores, in robust standard deviations, count towards the spread as no larger.
	outlying = 4
	// echoShare of the first family's z is the sd of its echo in the others. A miRNA also
	// represses through weak sites that no table lists, and these are the sites of shifted seeds.
	echoShare = 0.07
	// movedShare of the genes, at each end of a table, are named where they are targets.
	movedShare = 0.1
)

func (j *Job) tableCost() jobs.Cost {
	targets, genes := float64(j.Size.Targets), float64(j.Size.Genes)
	return jobs.Cost{
		Seconds: 2e-7*targets + float64(j.Size.Signatures)*(1e-7*targets+1e-6*genes),
		Memory:  32<<20 + 100*int64(j.Size.Targets) + 40*int64(j.Size.Genes*j.Size.Signatures),
	}
}

func (j *Job) tableFitter(_ context.Context, u universe) (fitFunc, error) {
	all := knowledge.Weighted(knowledge.TargetsOf(u.Families))
	return func(ctx context.Context, s signature) fit {
		sets := sites.Within(all, len(u.Genes), s.Genes)
		load := sites.NewLoad(len(s.Genes), sets)
		y := stat.NormalScorer(len(s.Genes))(s.Statistic)
		terms := selectForward(ctx, sets, sites.Adjust(load, sets).With(expressionTerms(s.Mean)...), y)
		s.nameMoved(terms, sites.NewIndex(load, sets))
		return fit{Lambda: math.NaN(), Explained: math.NaN(), Terms: terms}
	}, nil
}

// expressionTerms returns a quadratic in the rank of the genes' mean expression, where a table gives that.
func expressionTerms(means []float64) [][]float64 {
	if floats.HasNaN(means) || seq.IsConstant(means) {
		return nil
	}
	ranks := stat.Ranks(means)
	return [][]float64{ranks, floats.MulTo(make([]float64, len(ranks)), ranks, ranks)}
}

// selectForward takes the family that explains y best, removes its part from y
// and from the others, and repeats while one is significant among them all. It
// returns those in their order, and then the rest by what they would add.
func selectForward(ctx context.Context, sets []sites.Set, adjusted *sites.Adjusted, y []float64) (taken []term) {
	for echo := 0.0; ctx.Err() == nil; echo = echoShare * taken[0].Z {
		left := scoreFamilies(sets, adjusted, y, echo)
		if len(left) == 0 || !left[0].Supported {
			return append(taken, left...)
		}
		taken, adjusted = append(taken, left[0]), adjusted.With(adjusted.Column(sets[left[0].Family]))
	}
	return nil
}

func isTested(s sites.Set) bool { return len(s.Genes) >= sites.LeastTargets }

// scoreFamilies tests each family of which something is left, and returns the strongest first.
func scoreFamilies(sets []sites.Set, adjusted *sites.Adjusted, y []float64, echo float64) (terms []term) {
	adjusted.Remove(y)
	length, genes := math.Sqrt(linear.Squares(y)), float64(len(y))
	var scores, reach []float64
	for family, product := range adjusted.Scores(y) {
		if column := adjusted.Length(family); column > 0 && length > 0 && isTested(sets[family]) {
			terms = append(terms, term{Family: family, Coefficient: product / column, Standardised: product / length, Targets: len(sets[family].Genes)})
			scores, reach = append(scores, product/length*math.Sqrt(genes)), append(reach, math.Sqrt(float64(len(sets[family].Genes))))
		}
	}
	// Correlated genes widen the null, and the more so for a family with many targets.
	excess, tested := excessVariance(scores)/seq.Mean(reach), float64(seq.CountFunc(sets, isTested))
	for i := range terms {
		t := &terms[i]
		t.Z = scores[i] / math.Sqrt((1+excess*reach[i])*(1+echo*echo))
		t.P = stat.TwoSidedT(t.Z, tailDF)
		t.Q = min(1, t.P*tested)
	}
	slices.SortStableFunc(terms, func(a, b term) int { return cmp.Compare(math.Abs(b.Z), math.Abs(a.Z)) })
	if len(terms) > 0 {
		terms[0].Supported = terms[0].Q <= stat.Significant
	}
	return terms
}

// excessVariance returns by how much the scores, but for the largest, vary more
// than the 1 that independent genes would give.
func excessVariance(scores []float64) float64 {
	if len(scores) < 2 {
		return 0
	}
	squares := floats.MulTo(make([]float64, len(scores)), scores, scores)
	slices.Sort(squares)
	squares = squares[:len(squares)-1]
	const medianOfChiSquared = 0.455
	limit, sum := outlying*outlying*max(1, stat.Quantile(squares, 0.5)/medianOfChiSquared), 0.0
	for _, square := range squares {
		sum += min(square, limit)
	}
	return max(0, sum/float64(len(squares))-1)
}

// nameMoved gives each term its targets among the genes that moved furthest its way, the furthest first.
func (s signature) nameMoved(terms []term, index *sites.Index) {
	order, count := stat.Order(s.Statistic), int(movedShare*float64(len(s.Genes)))
	fell, rose := index.Test(order[:count]), index.Test(order[len(order)-count:])
	for i := range terms {
		t := &terms[i]
		overlap := rose[t.Family]
		if t.Z < 0 {
			overlap = fell[t.Family]
		}
		slices.SortStableFunc(overlap.Genes, func(a, b int) int { return cmp.Compare(t.Z*s.Statistic[b], t.Z*s.Statistic[a]) })
		t.Genes, t.Expected = seq.Pick(s.Genes, overlap.Genes), overlap.Expected
	}
}
