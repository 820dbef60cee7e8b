package infer

import (
	"context"
	"slices"

	"mirgrid/jobs"
	"mirgrid/jobs/internal/stat"
	"mirgrid/storage"
)

// ensemble is the stages that score and rank one set of samples: the user's
// own (resample 0), or a bootstrap resample of them.
type ensemble struct {
	*Job
	resample int
	// scores has the job's methods in order, and then spearman if only q needs it.
	scores []patches
	// spearman is its place among them, or -1.
	spearman int
	rankings jobs.Output[rankings]
}

// codes are rounded scores.
type codes = storage.Array[uint16]

// patches are one method's codes: for each block, a row of sources for each target.
type patches struct {
	method *method
	blocks []block
	stored jobs.Output[codes]
}

func (j *Job) newEnsemble(resample int) *ensemble {
	e := &ensemble{Job: j, resample: resample}
	names := voterNames(j.Methods)
	if resample == 0 && j.hasQ() && !slices.Contains(names, "spearman") {
		names = append(names, "spearman")
	}
	for _, name := range names {
		m := methods[methodIndex(name)]
		e.scores = append(e.scores, m.plan(e, m))
	}
	e.spearman = slices.Index(names, "spearman")
	e.rankings = e.rankStage()
	return e
}

// directed says whether any voter can tell a pair from its reverse.
func (e *ensemble) directed() bool {
	return !e.Shape.square() || len(e.Includes) > 0 || slices.ContainsFunc(e.scores, func(p patches) bool { return !p.method.symmetric })
}

// stage describes a stage that reads the features and needs, and depends on no
// parameter of the job but params.
func (e *ensemble) stage(name string, shards int, params any, cost jobs.Cost, needs ...jobs.Source) jobs.Stage {
	identity := []any{params}
	if e.resample > 0 {
		name, identity = "bootstrap."+name, append(identity, e.resample, e.Seed)
	}
	return jobs.Stage{Name: name, Shards: shards, Params: identity, Cost: cost, Needs: append(jobs.Needs(needs...), e.Features)}
}

// dataset is the matrix of an ensemble.
type dataset struct {
	features
	rows [][]float64
}

// share builds, once a worker and stage, a value of about size bytes from the ensemble's matrix.
func share[T any](ctx context.Context, r *jobs.Reader, e *ensemble, size int64, build func(dataset) (T, error)) (T, error) {
	return jobs.Shared(ctx, r, func() (value T, _ int64, err error) {
		f, err := e.Features.Read(ctx, r)
		if err != nil {
			return value, 0, err
		}
		all, err := e.Values.Read(ctx, r)
		if err != nil {
			return value, 0, err
		}
		value, err = build(dataset{f, slices.Collect(slices.Chunk(e.resampled(all), e.Shape.Samples))})
		return value, size, err
	})
}

// resampled draws the ensemble's samples, with replacement.
func (e *ensemble) resampled(all []float64) []float64 {
	if e.resample == 0 {
		return all
	}
	random, samples := stat.Stream(e.Seed, "bootstrap", e.resample), e.Shape.Samples
	drawn := make([]float64, len(all))
	for to := range samples {
		from := random.IntN(samples)
		for row := 0; row < len(all); row += samples {
			drawn[row+to] = all[row+from]
		}
	}
	return drawn
}

// scorer returns a row of scores for each target, with a column for each source.
type scorer func(ctx context.Context, targets, sources []int) ([]float64, error)

// scoring is how a method's scores are made.
type scoring struct {
	layout layout
	// build prepares a scorer, of about shared bytes, from the matrix.
	build  func(context.Context, *jobs.Reader, dataset) (scorer, error)
	shared int64
	// params and needs are what else the scores depend on.
	params any
	needs  jobs.Source
}

func (e *ensemble) scoreStage(m *method, s scoring) patches {
	return patches{m, s.layout.blocks, defineScores(e, m.name, s, m.grid.round)}
}

// defineScores is the stage that scores each block, and stores what keep makes of it.
func defineScores[T storage.Number](e *ensemble, name string, s scoring, keep func([]float64) storage.Array[T]) jobs.Output[storage.Array[T]] {
	cost := jobs.Cost{
		Seconds: s.layout.seconds, Memory: e.Shape.matrixBytes() + s.shared + s.layout.memory(),
		Stored: s.layout.pairs() * int64(len(make(storage.Array[T], 1).Bytes())),
	}
	return jobs.Define(e.stage(name, len(s.layout.blocks), s.params, cost, e.Values, s.needs),
		func(ctx context.Context, r *jobs.Reader, shard int) (storage.Array[T], error) {
			score, err := share(ctx, r, e, s.shared, func(d dataset) (scorer, error) { return s.build(ctx, r, d) })
			if err != nil {
				return nil, err
			}
			f, err := e.Features.Read(ctx, r)
			if err != nil {
				return nil, err
			}
			b := s.layout.blocks[shard]
			scores, err := score(ctx, cut(f.Targets, b.targets), cut(f.Sources, b.sources))
			return keep(scores), err
		})
}
