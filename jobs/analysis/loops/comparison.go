package loops

import (
	"context"
	"slices"
	"strings"

	"mirgrid/jobs"
	"mirgrid/jobs/internal/stat"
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
	changes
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
			result.changes, err = moderatedT(ctx, s.rows, s.known.with(result.Surrogates...), s.group)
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
