package loops

import (
	"context"
	"slices"
	"strings"

	"mirgrid/jobs"
	"mirgrid/jobs/input"
	"mirgrid/jobs/internal/cohort"
	"mirgrid/jobs/internal/stat"
	"mirgrid/jobs/internal/stat/linear"
	"mirgrid/jobs/mistake"
	"mirgrid/jobs/report"
	"mirgrid/storage"
)

// Comparison is the test of one matrix, cases against controls.
type Comparison struct {
	// Matrix is "mRNA" or "miRNA".
	Matrix   string               `json:"matrix"`
	Data     jobs.Input[measures] `json:"data"`
	Features int                  `json:"features"`
	Cases    int                  `json:"cases"`
	Controls int                  `json:"controls"`
	// Surrogates is how many to estimate or, with Permutations, the most that there can be.
	Surrogates   int    `json:"surrogates"`
	Permutations int    `json:"permutations,omitempty"`
	Seed         uint64 `json:"seed,omitempty"`
}

// measures is a matrix with its design.
type measures struct {
	Samples    []string
	Values     storage.Array[float64] // feature by feature
	Group      []float64              // 1 for a case, 0 for a control
	Covariates [][]float64
}

// tested is the result of a Comparison.
type tested struct {
	linear.Changes
	Matrix     string
	Samples    []string
	Surrogates [][]float64
}

func (c Comparison) plan() jobs.Output[tested] {
	suffix := strings.ToLower(c.Matrix)
	var shuffled jobs.Output[[][]float64]
	if c.Permutations > 0 {
		cost := c.cost(c.Permutations, 0)
		shards := shardsFor(c.Permutations, cost)
		shuffled = jobs.Define(jobs.Stage{Name: "permute_" + suffix, Shards: shards, Needs: jobs.Needs(c.Data), Params: c, Cost: cost},
			func(ctx context.Context, r *jobs.Reader, shard int) ([][]float64, error) {
				return c.permute(ctx, r, jobs.Split(c.Permutations, shards, shard))
			})
	}
	rounds := min(c.Surrogates, 1) * reweightings
	return jobs.Define(jobs.Stage{Name: "test_" + suffix, Shards: 1, Needs: jobs.Needs(c.Data, shuffled), Params: c, Cost: c.cost(1, rounds)},
		func(ctx context.Context, r *jobs.Reader, _ int) (tested, error) {
			nulls, err := shuffled.ReadAll(ctx, r)
			if err != nil {
				return tested{}, err
			}
			s, samples, err := c.read(ctx, r)
			if err != nil {
				return tested{}, err
			}
			result := tested{Matrix: c.Matrix, Samples: samples}
			if result.Surrogates, err = s.surrogates(ctx, c.Surrogates, slices.Concat(nulls...)); err != nil {
				return tested{}, err
			}
			result.Changes, err = linear.ModeratedT(ctx, s.rows, s.known.With(result.Surrogates...), s.group)
			return result, err
		})
}

func (c Comparison) read(ctx context.Context, r *jobs.Reader) (s *study, samples []string, err error) {
	data, err := c.Data.Read(ctx, r)
	if err != nil {
		return nil, nil, err
	}
	rows := slices.Collect(slices.Chunk([]float64(data.Values), len(data.Samples)))
	s, err = newStudy(ctx, rows, data.Covariates, data.Group)
	return s, data.Samples, err
}

// permute returns the components' shares of the variance in each permutation of the span.
func (c Comparison) permute(ctx context.Context, r *jobs.Reader, span jobs.Span) ([][]float64, error) {
	s, _, err := c.read(ctx, r)
	if err != nil {
		return nil, err
	}
	nulls := make([][]float64, span.Len())
	for i := range nulls {
		if nulls[i], err = s.shuffledShares(ctx, stat.Stream(c.Seed, "permute", c.Matrix, span.Start+i)); err != nil {
			return nil, err
		}
	}
	return nulls, nil
}

// newComparison attaches a matrix with its design.
func newComparison(d *jobs.Draft, l *input.Loader, kind string, c *cohort.Cohort, surrogates, permutations int) (Comparison, error) {
	comparison := Comparison{
		Matrix: kind, Features: len(c.Features), Cases: c.Size(cohort.Case), Controls: c.Size(cohort.Control),
		Data: jobs.Attach(d, measures{c.Samples, c.Values, c.Group, c.Terms()}),
	}
	df := len(c.Samples) - len(linear.Intercept(len(c.Samples)).With(c.Terms()...)) - 1
	return comparison, comparison.setSurrogates(l, surrogates, permutations, d.Seed, df)
}

// minFeatures is the fewest from which hidden variables are counted. Among fewer,
// a surrogate takes the variance of a hidden variable out of the noise but leaves
// part of its effect in the groups' difference, which inflates t.
func minFeatures(samples int) int {
	if samples <= 10 {
		return 500
	}
	return 50
}

// setSurrogates leaves at least one of the model's df degrees of freedom for the noise.
func (c *Comparison) setSurrogates(l *input.Loader, asked, permutations int, seed uint64, df int) error {
	most, samples := min(df, c.Features)-1, c.Cases+c.Controls
	switch {
	case asked != 0 && samples > maxSamples:
		return mistake.Errorf("surrogate variables are limited to %d samples, and the %s matrix has %d; use --surrogates 0", maxSamples, c.Matrix, samples)
	case asked > most:
		return mistake.Errorf("--surrogates %d is too many for the %s matrix, whose %s and %s allow at most %d; use fewer, or auto",
			asked, c.Matrix, report.Count(c.Features, "feature"), report.Count(samples, "sample"), most)
	case asked != auto:
		c.Surrogates = asked
	case c.Features < minFeatures(samples):
		l.Notef("the %s matrix: no surrogate variables, since with %d samples it takes %d features to estimate them", c.Matrix, samples, minFeatures(samples))
	case most > 0:
		c.Surrogates, c.Permutations, c.Seed = most, permutations, seed
	}
	return nil
}
