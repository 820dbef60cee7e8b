package infer

import (
	"context"
	"slices"

	"mirgrid/jobs"
	"mirgrid/jobs/internal/network"
	"mirgrid/jobs/internal/seq"
	"mirgrid/jobs/internal/stat/measure"
	"mirgrid/storage"
)

// ranksStage stores the rows of ranks.npy.
func (j *Job) ranksStage() jobs.Output[[]byte] {
	const valueSeconds = 6e-8
	s := j.Shape
	size, seconds := 8*int64(s.involved())*int64(s.Samples), valueSeconds*float64(s.involved()*s.Samples)
	shards := jobs.ShardsFor(s.involved(), seconds)
	stage := jobs.Stage{
		Name: "ranks", Shards: shards, Params: "", Needs: jobs.Needs(j.Features, j.Measured, j.Design),
		Cost: jobs.Cost{Seconds: seconds, Memory: s.matrixBytes() + 3*size/int64(shards), Stored: size, Output: size},
	}
	return jobs.Define(stage, func(ctx context.Context, r *jobs.Reader, shard int) ([]byte, error) {
		f, err := j.Features.Read(ctx, r)
		if err != nil {
			return nil, err
		}
		design, err := j.Design.Read(ctx, r)
		if err != nil {
			return nil, err
		}
		measured, err := j.Measured.Read(ctx, r)
		if err != nil {
			return nil, err
		}
		ranker, some := measure.NewRanker(design), cut(f.involved(), jobs.Split(s.involved(), shards, shard))
		rows := make(values, 0, len(some)*s.Samples)
		for i := 0; i < len(some) && ctx.Err() == nil; i++ {
			rows = append(rows, ranker.Row(measured[some[i]*s.Samples:][:s.Samples])...)
		}
		return rows.Bytes(), nil
	})
}

// gapSeconds is what a pair's ρ, or its test, costs in addition where values were imputed.
func (j *Job) gapSeconds() float64 {
	if j.Imputed {
		return 5e-8 + 4e-10*float64(j.Shape.Samples)
	}
	return 0
}

// ranksBytes is the memory that readRanks takes.
func (s shape) ranksBytes() int64 { return 3 * s.matrixBytes() }

// readRanks returns the ranks of the sources and the targets, by feature.
func (j *Job) readRanks(ctx context.Context, r *jobs.Reader) (*measure.Ranks, error) {
	f, err := j.Features.Read(ctx, r)
	if err != nil {
		return nil, err
	}
	parts, err := j.ranks.ReadAll(ctx, r)
	if err != nil {
		return nil, err
	}
	rows, involved := make([][]float64, len(f.Names)), f.involved()
	for _, part := range parts {
		for stored := range slices.Chunk(part, 8*j.Shape.Samples) {
			row := make(values, j.Shape.Samples)
			copy(row.Bytes(), stored)
			rows[involved[0]], involved = row, involved[1:]
		}
	}
	return measure.NewRanks(rows, j.Test), nil
}

// tester tells the sign and the significance of pairs.
type tester struct {
	*measure.Ranks
	sign int
}

// newTester reads the ranks once for all the shards of a stage on a worker.
func (j *Job) newTester(ctx context.Context, r *jobs.Reader) (tester, error) {
	return jobs.Shared(ctx, r, func() (tester, int64, error) {
		ranks, err := j.readRanks(ctx, r)
		return tester{ranks, j.Sign}, j.Shape.ranksBytes(), err
	})
}

func (t tester) hasSign(source, target int) bool {
	return t.sign == 0 || network.HasSign(t.Rho(source, target), t.sign)
}

// level tests a pair, given the code of its spearman score.
func (t tester) level(source, target int, code uint16) measure.Level {
	return t.Level(source, target, correlationGrid.value(code))
}

// count adds to a histogram the levels of a source's pairs that have the wanted sign.
func (t tester) count(counts []int64, source int, targets []int, spearman codes) {
	if t.sign != 0 {
		signed := seq.Where(len(targets), func(i int) bool { return t.hasSign(source, targets[i]) })
		targets, spearman = seq.Pick(targets, signed), seq.Pick(spearman, signed)
	}
	t.CountLevels(counts, source, targets, spearman)
}

// qValues holds the q at each measure.Level.
type qValues = storage.Array[float64]

// qStage counts the pairs of each tile by their level, and finds each level's q.
func (e *ensemble) qStage() jobs.Output[qValues] {
	spearman := e.scores[e.spearman]
	tiles := defineTiles(e, "test", []any{e.Sign, e.Test}, 2+e.gapSeconds()/passSeconds, jobs.Cost{Memory: e.Shape.ranksBytes()}, []jobs.Source{spearman.stored, e.ranks},
		func(ctx context.Context, r *jobs.Reader, t tile, _ int) (storage.Array[int64], error) {
			// A square matrix has every pair twice, and one triangle is enough.
			counts, half := make([]int64, levels), e.Shape.square()
			if half && t.sources[0] > slices.Max(t.targets) {
				return counts, nil
			}
			test, err := e.newTester(ctx, r)
			if err != nil {
				return nil, err
			}
			gathered, err := t.gather(ctx, r, spearman)
			if err != nil {
				return nil, err
			}
			for i, source := range t.sources {
				row, after := gathered[i*len(t.targets):][:len(t.targets)], t.after(source)
				test.count(counts, source, t.targets[after:], row[after:])
				if before := t.after(source - 1); !half {
					test.count(counts, source, t.targets[:before], row[:before])
				}
			}
			return counts, nil
		})
	cost := jobs.Cost{Seconds: float64(tiles.Shards()*levels) * passSeconds, Memory: 32 * levels}
	return jobs.Define(e.stage("q", 1, nil, cost, tiles), func(ctx context.Context, r *jobs.Reader, _ int) (qValues, error) {
		var total []int64
		for shard := range tiles.Shards() {
			counts, err := tiles.Read(ctx, r, shard)
			if err != nil {
				return nil, err
			}
			total = addCounts(total, counts)
		}
		return e.benjaminiHochberg(total), nil
	})
}

// benjaminiHochberg gives each level of a histogram the least p·N/(pairs at least
// as strong), among it and all weaker ones. With --sign, the test is one-sided:
// a two-sided one would leave half of all false edges among the few of that sign.
func (j *Job) benjaminiHochberg(counts []int64) []float64 {
	tests, asStrong := float64(j.Shape.pairs()), 0.0
	if j.Shape.square() {
		tests /= 2 // as the counts are of one triangle
	}
	if j.Sign != 0 {
		tests /= 2 // which halves every p
	}
	for _, count := range counts {
		asStrong += float64(count)
	}
	q, least := make([]float64, len(counts)), 1.0
	for level, count := range counts {
		if count > 0 {
			least = min(least, measure.Level(level).P()*tests/asStrong)
			asStrong -= float64(count)
		}
		q[level] = least
	}
	return q
}

// leastLevel returns the first level whose q is within a limit, or one past the last.
func leastLevel(q qValues, limit float64) int {
	if level := slices.IndexFunc(q, func(q float64) bool { return q <= limit }); level >= 0 {
		return level
	}
	return len(q)
}
