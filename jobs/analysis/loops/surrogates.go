package loops

import (
	"context"
	"math/rand/v2"

	"mirgrid/jobs/internal/stat/linear"

	"gonum.org/v1/gonum/floats"
	"gonum.org/v1/gonum/mathext"
)

// reweightings is the number of rounds in which surrogate variables are refined.
const reweightings = 5

// study is one matrix with its linear model.
type study struct {
	rows      [][]float64  // centred
	known     linear.Basis // the mean and the covariates
	group     []float64    // 1 for a case, 0 for a control
	residuals [][]float64  // what known and group leave of rows
}

func newStudy(ctx context.Context, rows, covariates [][]float64, group []float64) (s *study, err error) {
	mean := linear.Intercept(len(group))
	s = &study{known: mean.With(covariates...), group: group}
	if s.rows, err = mean.Residuals(ctx, rows); err != nil {
		return nil, err
	}
	s.residuals, err = s.known.With(group).Residuals(ctx, s.rows)
	return s, err
}

// components decomposes the samples' cross product, where fill writes each feature's row.
func (s *study) components(ctx context.Context, fill func(i int, row []float64)) (*spectrum, error) {
	product, err := linear.CrossProduct(ctx, len(s.rows), len(s.group), fill)
	if err != nil {
		return nil, err
	}
	return decompose(ctx, product)
}

// shuffledShares shuffles each feature's residuals by itself, which destroys all
// that features share, fits the model again, and returns each component's
// share of the variance that is left.
func (s *study) shuffledShares(ctx context.Context, random *rand.Rand) ([]float64, error) {
	product, err := linear.CrossProduct(ctx, len(s.rows), len(s.group), func(i int, row []float64) {
		for j, value := range s.residuals[i] {
			k := random.Uint64() >> 32 * uint64(j+1) >> 32
			row[j] = row[k]
			row[k] = value
		}
	})
	if err != nil {
		return nil, err
	}
	// Removing the model from both sides of XᵀX is removing it from each row of X.
	model := s.known.With(s.group)
	for range 2 {
		if product, err = model.Residuals(ctx, product); err != nil {
			return nil, err
		}
		transpose(product)
	}
	shuffled, err := decompose(ctx, product)
	if err != nil {
		return nil, err
	}
	return shares(shuffled.values), nil
}

func transpose(square [][]float64) {
	for i, row := range square {
		for j := range i {
			row[j], square[j][i] = square[j][i], row[j]
		}
	}
}

func shares(values []float64) []float64 {
	return floats.ScaleTo(make([]float64, len(values)), 1/floats.Sum(values), values)
}

// countSurrogates counts the leading components whose share of the variance is
// reached by at most a tenth of the shuffles (Buja and Eyuboglu 1992).
func countSurrogates(observed []float64, shuffled [][]float64) int {
	for k, share := range observed {
		reached := 0
		for _, null := range shuffled {
			if !(null[k] < share) { // NaN, from residuals that are all zero, counts too
				reached++
			}
		}
		if 10*reached > len(shuffled) {
			return k
		}
	}
	return len(observed)
}

// surrogates estimates hidden variables by iteratively reweighted SVA (Leek and
// Storey 2008). It starts from the residuals' leading components; each round
// takes those of the data, with a feature weighted by the probability that it
// follows the hidden variables and not the group. Given the shares of some
// shuffles, it estimates only as many of count as stand out from them.
func (s *study) surrogates(ctx context.Context, count int, shuffled [][]float64) ([][]float64, error) {
	if count == 0 {
		return nil, nil
	}
	residual, err := s.components(ctx, func(i int, row []float64) { copy(row, s.residuals[i]) })
	if err != nil {
		return nil, err
	}
	if len(shuffled) > 0 {
		count = countSurrogates(shares(residual.values)[:count], shuffled)
	}
	hidden := residual.vectors(count)
	for round := 0; round < reweightings && len(hidden) > 0; round++ {
		weights, err := s.weights(ctx, hidden)
		if err != nil {
			return nil, err
		}
		weighted, err := s.components(ctx, func(i int, row []float64) { floats.ScaleTo(row, weights[i], s.rows[i]) })
		if err != nil {
			return nil, err
		}
		// With too few features free of the group's effect, the last estimate stands.
		next := weighted.vectors(len(hidden))
		if len(next) < len(hidden) || s.known.With(next...).Spans(s.group) {
			break
		}
		hidden = next
	}
	return hidden, nil
}

// weights returns Pr(no group effect)·Pr(some hidden effect) for each feature, from two F-tests.
func (s *study) weights(ctx context.Context, hidden [][]float64) ([]float64, error) {
	nuisance := s.known.With(hidden...)
	model, df := nuisance.With(s.group), len(s.group)-len(nuisance)
	pGroup, pHidden := make([]float64, len(s.rows)), make([]float64, len(s.rows))
	err := model.Regress(ctx, s.rows, func(i int, coefficients []float64, rss float64) {
		byGroup, byHidden := linear.Squares(coefficients[len(nuisance):]), linear.Squares(coefficients[len(s.known):len(nuisance)])
		pGroup[i] = fTest(byGroup, rss, 1, df-1)
		pHidden[i] = fTest(byHidden, rss+byGroup, len(nuisance)-len(s.known), df)
	})
	if err != nil {
		return nil, err
	}
	weights := localFDR(pGroup)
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
