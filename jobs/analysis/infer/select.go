package infer

import (
	"context"
	"encoding/binary"
	"math"
	"slices"

	"mirgrid/jobs"
	"mirgrid/jobs/internal/stat"
	"mirgrid/storage"
)

// edgeList is the stages that pick the edges from the consensus.
type edgeList struct {
	*ensemble
	consensus jobs.Output[[]byte]
	// q is absent for a study table.
	q        jobs.Output[qValues]
	tally    jobs.Output[tally]
	selected jobs.Output[selection]
	support  jobs.Output[storage.Array[uint16]]
}

// tally counts the pairs of a tile, or of all tiles, by consensus score.
type tally struct {
	// Passing counts by scoreLevel the pairs within --min-score, --sign and --max-q.
	Passing storage.Array[int64]
	// HighScoring counts the pairs within --min-score, Signed those within --sign
	// too, and Significant the passing ones with a low q.
	HighScoring, Signed, Significant int
}

// selection is a tile's edges, with a row of codes for each. An undirected
// network's are there once, from the earlier feature to the later.
type selection struct {
	Keys  storage.Array[edgeKey]
	Codes codes
}

func (j *Job) newEdgeList(e *ensemble, consensus jobs.Output[[]byte]) *edgeList {
	l := &edgeList{ensemble: e, consensus: consensus}
	if j.hasQ() {
		l.q = e.qStage()
	}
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

// contender is a pair that reaches --min-score and has the wanted sign.
type contender struct {
	key edgeKey
	// place is where it is among its tile's values.
	place int
	q     float64
}

// scanning is the parameters that scan and its callers depend on.
func (l *edgeList) scanning() any { return []any{l.MinScore, l.MaxQ, l.Sign} }

// withScan adds what scan reads to a list of needs.
func (l *edgeList) withScan(needs ...jobs.Source) []jobs.Source {
	return l.withScores(append(needs, l.consensus, l.ranks, l.q)...)
}

// scan visits a tile's contenders down to a least score, and returns how many pairs
// reach it. Of an undirected network it takes the pairs above the diagonal alone.
func (l *edgeList) scan(ctx context.Context, r *jobs.Reader, t tile, shard int, spearman codes, least float32, visit func(contender)) (highScoring int, err error) {
	matrix, err := l.consensus.Read(ctx, r, shard)
	if err != nil {
		return 0, err
	}
	qOf, err := l.tileQ(ctx, r, spearman)
	if err != nil {
		return 0, err
	}
	directed := l.directed()
	for i, source := range t.sources {
		first := 0
		if !directed {
			first = t.after(source)
		}
		for j, target := range t.targets[first:] {
			place := i*len(t.targets) + first + j
			if score := math.Float32frombits(binary.LittleEndian.Uint32(matrix[4*place:])); score >= least && source != target {
				highScoring++
				if q, hasSign := qOf(source, target, place); hasSign {
					visit(contender{newEdgeKey(score, newPair(source, target)), place, q})
				}
			}
		}
	}
	return highScoring, nil
}

// tileQ returns a function that tests a pair of a tile. A study table's pairs all have the q of 1.
func (l *edgeList) tileQ(ctx context.Context, r *jobs.Reader, spearman codes) (func(source, target, place int) (q float64, hasSign bool), error) {
	if !l.hasQ() {
		return func(int, int, int) (float64, bool) { return 1, true }, nil
	}
	test, err := l.newTester(ctx, r)
	if err != nil {
		return nil, err
	}
	q, err := l.q.Read(ctx, r, 0)
	return func(source, target, place int) (float64, bool) {
		return q[test.level(source, target, spearman[place])], test.hasSign(source, target)
	}, err
}

// rowsPerPair is how many of the table's rows a pair that scan visits stands for.
func (e *ensemble) rowsPerPair() int {
	if e.directed() {
		return 1
	}
	return 2
}

func (l *edgeList) tallyStage() jobs.Output[tally] {
	tiles := defineTiles(l.ensemble, "tally", l.scanning(), 2, jobs.Cost{Memory: l.Shape.ranksBytes()}, l.withScan(),
		func(ctx context.Context, r *jobs.Reader, t tile, shard int) (counts tally, err error) {
			var spearman codes
			if l.hasQ() {
				if spearman, err = t.gather(ctx, r, l.scores[l.spearman]); err != nil {
					return counts, err
				}
			}
			counts.Passing = make([]int64, levels)
			rows := l.rowsPerPair()
			highScoring, err := l.scan(ctx, r, t, shard, spearman, float32(l.MinScore), func(c contender) {
				counts.Signed += rows
				if c.q <= l.MaxQ {
					counts.Passing[scoreLevel(c.key.score())] += int64(rows)
				}
				if c.q <= min(l.MaxQ, stat.Significant) {
					counts.Significant += rows
				}
			})
			counts.HighScoring = rows * highScoring
			return counts, err
		})
	cost := jobs.Cost{Seconds: float64(tiles.Shards()*levels) * passSeconds, Memory: 64 * levels}
	return jobs.Define(l.stage("cut", 1, nil, cost, tiles), func(ctx context.Context, r *jobs.Reader, _ int) (total tally, err error) {
		for shard := range tiles.Shards() {
			part, err := tiles.Read(ctx, r, shard)
			if err != nil {
				return total, err
			}
			total = tally{addCounts(total.Passing, part.Passing),
				total.HighScoring + part.HighScoring, total.Signed + part.Signed, total.Significant + part.Significant}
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
	cost := jobs.Cost{Memory: l.Shape.ranksBytes(), Stored: l.expectedEdges() * int64(8+2*len(l.scores)) / int64(l.rowsPerPair())}
	return defineTiles(l.ensemble, "select", []any{l.scanning(), l.limit()}, float64(1+len(l.scores)), cost, l.withScan(l.tally),
		func(ctx context.Context, r *jobs.Reader, t tile, shard int) (s selection, err error) {
			total, err := l.tally.Read(ctx, r, 0)
			if err != nil {
				return s, err
			}
			all, err := t.gatherAll(ctx, r, l.scores)
			if err != nil {
				return s, err
			}
			var spearman codes
			if l.hasQ() {
				spearman = all[l.spearman]
			}
			lowest, _ := total.locate(l.limit() - 1)
			_, err = l.scan(ctx, r, t, shard, spearman, max(float32(l.MinScore), float32(lowest)/levels), func(c contender) {
				if c.q > l.MaxQ {
					return
				}
				s.Keys = append(s.Keys, c.key)
				for _, gathered := range all {
					s.Codes = append(s.Codes, gathered[c.place])
				}
			})
			return s, err
		})
}
