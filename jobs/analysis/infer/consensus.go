package infer

import (
	"context"
	"math"
	"slices"

	"mirgrid/jobs"
	"mirgrid/jobs/internal/simd"
	"mirgrid/storage"
)

// consensusStage stores the consensus as the tiles of its file.
func (e *ensemble) consensusStage() jobs.Output[[]byte] {
	return e.matrixStage("consensus", e.voting(), float64(len(e.Methods)), e.withVotes(), e.merge)
}

// matrixStage stores the tiles of a sources × targets file, with 0 on the diagonal.
func (e *ensemble) matrixStage(name string, params any, passes float64, needs []jobs.Source,
	values func(context.Context, *jobs.Reader, tile) ([]float32, error),
) jobs.Output[[]byte] {
	cost := jobs.Cost{Stored: 4 * e.tiledPairs(), Output: 4 * int64(e.Shape.Sources) * int64(e.Shape.Targets)}
	return defineTiles(e, name, params, passes+2, cost, needs, func(ctx context.Context, r *jobs.Reader, t tile, _ int) ([]byte, error) {
		scores, err := values(ctx, r, t)
		if err != nil {
			return nil, err
		}
		for _, place := range t.diagonal() {
			scores[place] = 0
		}
		return storage.Array[float32](scores).Bytes(), nil
	})
}

// voting is the parameters that merge depends on.
func (e *ensemble) voting() any { return []any{e.Methods, e.Includes, e.Consensus} }

// withVotes adds what merge reads to a list of needs.
func (e *ensemble) withVotes(needs ...jobs.Source) []jobs.Source {
	for _, in := range e.Includes {
		needs = append(needs, in.Ranking)
	}
	return e.withScores(append(needs, e.rankings)...)
}

// penalty grows from 0 for the first rank. The consensus is 1 − mean penalty /
// the last rank's penalty: for Borda's count, the mean of (N − rank)/(N − 1).
// Borda's penalties are multiples of ½, so equal rank sums give equal scores.
func (j *Job) penalty(rank float64) float64 {
	if j.Consensus == rankProduct {
		return math.Log(rank)
	}
	return rank - 1
}

// rankProductCut returns the rank-product score of the rank that has a given Borda
// score, to two digits. Rank products fall so quickly that 0.9 would keep a handful of pairs.
func rankProductCut(bordaScore float64, pairs int) float64 {
	n := float64(max(pairs, 2))
	return math.Floor(100*(1-math.Log(n-bordaScore*(n-1))/math.Log(n))) / 100
}

// merge returns the consensus score of each of a tile's pairs.
func (e *ensemble) merge(ctx context.Context, r *jobs.Reader, t tile) ([]float32, error) {
	ranked, err := e.rankings.Read(ctx, r, 0)
	if err != nil {
		return nil, err
	}
	gathered, err := t.gatherAll(ctx, r, e.scores[:len(e.Methods)])
	if err != nil {
		return nil, err
	}
	byCode, outside, weight := make([]*[levels]float64, len(e.Methods)), make([]ranking, len(e.Includes)), 0.0
	for m, v := range e.Methods {
		byCode[m] = (*[levels]float64)(meanRanks(ranked.Counts[m]))
		for code, rank := range byCode[m] {
			byCode[m][code] = v.Weight * e.penalty(rank)
		}
		weight += v.Weight
	}
	for i, in := range e.Includes {
		if outside[i], err = in.Ranking.Read(ctx, r); err != nil {
			return nil, err
		}
		weight += in.Weight
	}
	worst := weight * e.penalty(float64(max(e.Shape.pairs(), 2)))
	scores, penalties := simd.Large[float32](t.size()), make([]float64, len(t.targets))
	for row, source := range t.sources {
		first := row * len(penalties)
		clear(penalties)
		for m, penalty := range byCode {
			for column, code := range gathered[m][first:][:len(penalties)] {
				penalties[column] += penalty[code]
			}
		}
		for i, in := range e.Includes {
			e.addOutsideVote(penalties, source, t.targets, outside[i], in.Weight)
		}
		for column, penalty := range penalties {
			scores[first+column] = float32(math.Abs(1 - penalty/worst)) // rounding can leave the last just below 0
		}
	}
	return scores, nil
}

func (j *Job) addOutsideVote(penalties []float64, source int, targets []int, outside ranking, weight float64) {
	unlisted := j.penalty(float64(len(outside.Pairs)+1+j.Shape.pairs()) / 2)
	next, _ := slices.BinarySearch(outside.Pairs, newPair(source, targets[0]))
	for column, target := range targets {
		penalty := unlisted
		if next < len(outside.Pairs) && outside.Pairs[next] == newPair(source, target) {
			penalty = j.penalty(outside.Ranks[next])
			next++
		}
		penalties[column] += weight * penalty
	}
}
