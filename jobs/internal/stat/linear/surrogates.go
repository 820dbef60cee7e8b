package linear

import (
	"context"
	"math"
	"slices"

	"gonum.org/v1/gonum/mathext"

	"mirgrid/jobs/internal/seq"
)

// Reweightings is the number of times that surrogate variables are refined.
const Reweightings = 5

// The rounds of subspace iteration before the first reweighting, and after each.
const firstRounds, laterRounds = 5, 3

// SurrogateProducts is the number of multiply-adds that Surrogates takes for each value.
func SurrogateProducts(count int) int {
	return 2 * (count + spareComponents) * (firstRounds + Reweightings*laterRounds)
}

// Surrogates estimates count hidden variables by iteratively reweighted SVA (Leek
// and Storey 2008). It starts from the residuals' leading components; each round
// takes those of the data, with a row weighted by the probability that it follows
// the hidden variables and not the tested column. With onlyClear, it estimates
// only as many of count as stand out from noise.
func Surrogates(ctx context.Context, rows [][]float64, d Design, count int, onlyClear bool) ([][]float64, error) {
	if count == 0 {
		return nil, nil
	}
	m, adjusted, variances := newModel(d), make([][]float64, len(rows)), make([]float64, len(rows))
	for i, row := range rows {
		adjusted[i] = m.centred(row)
		m.known.Remove(adjusted[i])
		variances[i] = Squares(m.full.Residual(adjusted[i])) / float64(m.df)
	}
	x := newTwoWay(adjusted)
	found, err := x.refine(ctx, randomAxes(count, len(d.Tested)), nil, m.full, firstRounds)
	if count = min(count, len(found.Axes)); onlyClear {
		edge := noiseEdge(variances, m.df)
		count = seq.CountFunc(found.Squares[:count], func(squares float64) bool { return squares > edge })
	}
	if err != nil || count == 0 {
		return nil, err
	}

	// The hidden variables may lean toward the tested column, which the residuals lack.
	hidden, axes := found.Axes[:count], slices.Concat(found.Axes[:min(count+spareComponents, len(found.Axes))], m.full[len(m.known):])
	for range Reweightings {
		weights, err := m.surrogateWeights(ctx, adjusted, hidden)
		if err != nil {
			return nil, err
		}
		if found, err = x.refine(ctx, axes, weights, nil, laterRounds); err != nil {
			return nil, err
		}
		// With too few rows free of the tested effect, the last estimate stands.
		if len(found.Axes) < count || m.known.With(found.Axes[:count]...).Spans(m.tested) {
			break
		}
		hidden, axes = found.Axes[:count], found.Axes
	}
	return hidden, nil
}

// noiseEdge is the sum of squares that the first component would reach if rows
// with these variances v were independent, as shuffling each one would make them.
// It is the upper edge of the Marchenko–Pastur law, the least value of
// df·t + Σ v/(1 − v/t) for t above every v, with a margin for its own scatter.
func noiseEdge(variances []float64, df int) float64 {
	const margin = 1.05
	at := func(t float64) (value, slope float64) {
		value, slope = float64(df)*t, float64(df)
		for _, v := range variances {
			value += v * t / (t - v)
			slope -= v * v / ((t - v) * (t - v))
		}
		return value, slope
	}
	low := slices.Max(variances)
	high := low * (1 + math.Sqrt(float64(len(variances))/float64(df)))
	for range 20 {
		if _, slope := at((low + high) / 2); slope < 0 {
			low = (low + high) / 2
		} else {
			high = (low + high) / 2
		}
	}
	edge, _ := at(high)
	return margin * edge
}

// surrogateWeights returns Pr(no tested effect)·Pr(some hidden effect) for each row, from two F-tests.
func (m *model) surrogateWeights(ctx context.Context, rows, hidden [][]float64) ([]float64, error) {
	nuisance := m.known.With(hidden...)
	terms := len(nuisance) - len(m.known)
	pTested, pHidden := make([]float64, len(rows)), make([]float64, len(rows))
	err := nuisance.With(m.tested)[len(m.known):].Regress(ctx, rows, func(i int, coefficients []float64, rss float64) {
		byTested, byHidden := Squares(coefficients[terms:]), Squares(coefficients[:terms])
		pTested[i] = fTest(byTested, rss, 1, m.df-terms)
		pHidden[i] = fTest(byHidden, rss+byTested, terms, m.df-terms+1)
	})
	if err != nil {
		return nil, err
	}
	weights := localFDR(pTested)
	for i, null := range localFDR(pHidden) {
		weights[i] *= 1 - null
	}
	return weights, nil
}

// fTest is the p-value of terms that explain a sum of squares and leave rss on df degrees of freedom.
func fTest(explained, rss float64, terms, df int) float64 {
	if explained == 0 {
		return 1
	}
	return mathext.RegIncBeta(float64(df)/2, float64(terms)/2, rss/(rss+explained))
}
