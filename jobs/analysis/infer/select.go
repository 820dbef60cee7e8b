package infer

import (
	"context"
	"encoding/binary"
	"math"
	"slices"

	"mirgrid/jobs"
	"mirgrid/storage"
)

// significantQ is the level at which the summary counts edges as significant.
const significantQ = 0.05

// edgeList is the stages that pick the edges from the consensus.
type edgeList struct {
	*ensemble
	consensus jobs.Output[[]byte]
	tally     jobs.Output[tally]
	selected  jobs.Output[selection]
	support   jobs.Output[storage.Array[uint16]]
}

// tally counts the pairs of a tile, or of all tiles, by consensus score.
type tally struct {
	// All counts every pair by scoreLevel, and Passing those within --min-score and --max-q.
	All, Passing storage.Array[int64]
	// HighScoring counts the pairs within --min-score, and Significant the passing ones with a low q.
	HighScoring, Significant int
}

// selection is a tile's edges, with a row of codes for each.
type selection struct {
	Keys  storage.Array[edgeKey]
	Codes codes
}

func (j *Job) newEdgeList(e *ensemble, consensus jobs.Output[[]byte]) *edgeList {
	l := &edgeList{ensemble: e, consensus: consensus}
	l.tally = l.tallyStage()
	l.selected = l.selectStage()
	if j.Bootstrap > 0 {
		l.support = l.supportStage()
	}
	return l
}

// limit is the most edges that are listed.
func (j *Job) limit() int {
	if j.Top == 0 {
		return j.Shape.pairs()
	}
	return min(j.Top, j.Shape.pairs())
}

// expectedEdges guesses the length of the table, were the methods to agree.
func (j *Job) expectedEdges() int64 {
	pairs := float64(j.Shape.pairs())
	passing := (1 - j.MinScore) * pairs
	if j.Consensus == rankProduct {
		passing = math.Pow(pairs, 1-j.MinScore)
	}
	return int64(min(float64(j.limit()), 0.8*passing))
}

// scan visits a tile's ranked pairs with their scores, and their q if they reach --min-score.
func (l *edgeList) scan(ctx context.Context, r *jobs.Reader, t tile, shard int, spearman codes,
	low func(score float32), high func(place int, score float32, q float64),
) error {
	if t.size() == 0 {
		return nil
	}
	ranked, err := l.rankings.Read(ctx, r, 0)
	if err != nil {
		return err
	}
	matrix, err := l.consensus.Read(ctx, r, shard)
	if err != nil {
		return err
	}
	least := float32(l.MinScore)
	for i, source := range t.sources {
		row := matrix[4*(source-t.rows.Start)*t.columns.Len():]
		for j, target := range t.targets {
			place, score := i*len(t.targets)+j, math.Float32frombits(binary.LittleEndian.Uint32(row[4*(target-t.columns.Start):]))
			switch {
			case source == target:
			case score < least:
				low(score)
			case l.hasQ():
				high(place, score, ranked.Q[spearman[place]])
			default:
				high(place, score, 1)
			}
		}
	}
	return nil
}

func (l *edgeList) tallyStage() jobs.Output[tally] {
	tiles := defineTiles(l.ensemble, "tally", []any{l.MinScore, l.MaxQ}, 2, jobs.Cost{}, l.withScores(l.consensus, l.rankings),
		func(ctx context.Context, r *jobs.Reader, t tile, shard int) (_ tally, err error) {
			var spearman codes
			if l.hasQ() {
				if spearman, err = t.gather(ctx, r, l.scores[l.spearman]); err != nil {
					return tally{}, err
				}
			}
			counts := tally{All: make([]int64, levels), Passing: make([]int64, levels)}
			count := func(score float32) { counts.All[scoreLevel(score)]++ }
			err = l.scan(ctx, r, t, shard, spearman, count, func(_ int, score float32, q float64) {
				count(score)
				counts.HighScoring++
				if q <= l.MaxQ {
					counts.Passing[scoreLevel(score)]++
				}
				if q <= l.MaxQ && q <= significantQ {
					counts.Significant++
				}
			})
			return counts, err
		})
	cost := jobs.Cost{Seconds: float64(2*tiles.Shards()*levels) * passSeconds, Memory: 64 * levels}
	return jobs.Define(l.stage("cut", 1, nil, cost, tiles), func(ctx context.Context, r *jobs.Reader, _ int) (total tally, err error) {
		for shard := range tiles.Shards() {
			part, err := tiles.Read(ctx, r, shard)
			if err != nil {
				return total, err
			}
			total = tally{addCounts(total.All, part.All), addCounts(total.Passing, part.Passing),
				total.HighScoring + part.HighScoring, total.Significant + part.Significant}
		}
		return total, nil
	})
}

func (t tally) passing() (n int) {
	for _, count := range t.Passing {
		n += int(count)
	}
	return n
}

// locate returns the level of the edge at a place in the table, and the number
// of edges at higher levels. Past the table's end, the level is -1.
func (t tally) locate(place int) (level, before int) {
	for level, count := range slices.Backward(t.Passing) {
		if before+int(count) > place {
			return level, before
		}
		before += int(count)
	}
	return -1, before
}

// selectStage keeps each tile's passing pairs, down to the level at which --top cuts.
func (l *edgeList) selectStage() jobs.Output[selection] {
	cost := jobs.Cost{Stored: l.expectedEdges() * int64(8+2*len(l.scores))}
	return defineTiles(l.ensemble, "select", []any{l.MinScore, l.MaxQ, l.limit()}, float64(1+len(l.scores)), cost, l.withScores(l.consensus, l.rankings, l.tally),
		func(ctx context.Context, r *jobs.Reader, t tile, shard int) (s selection, err error) {
			total, err := l.tally.Read(ctx, r, 0)
			if err != nil {
				return s, err
			}
			all, err := l.gatherAll(ctx, r, t)
			if err != nil {
				return s, err
			}
			var spearman codes
			if l.hasQ() {
				spearman = all[l.spearman]
			}
			lowest, _ := total.locate(l.limit() - 1)
			err = l.scan(ctx, r, t, shard, spearman, func(float32) {}, func(place int, score float32, q float64) {
				if q > l.MaxQ || scoreLevel(score) < lowest {
					return
				}
				s.Keys = append(s.Keys, newEdgeKey(score, t.pairAt(place)))
				for _, gathered := range all {
					s.Codes = append(s.Codes, gathered[place])
				}
			})
			return s, err
		})
}
