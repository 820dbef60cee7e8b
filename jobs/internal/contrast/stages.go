package contrast

import (
	"context"
	"errors"
	"strings"

	"mirgrid/jobs"
	"mirgrid/jobs/internal/seq"
	"mirgrid/jobs/internal/stat/linear"
)

// method is in the stages' keys. Raise its number, and the Version of each analysis
// that has the stages, whenever they would store other bytes.
const method = "contrast 1"

// models is what all features have in common.
type models struct {
	Surrogates [][]float64
	// Tests holds the design's, the variants' and, if there are surrogate variables, the
	// design's without them. The last serves the rotation test, since they take up what
	// the genes of a set share, and that is the noise by which it must judge them.
	Tests []test
	// Rotated is the place of the test whose residuals are kept.
	Rotated int
}

type test struct {
	Design linear.Design
	Voom   *linear.Voom
}

// band is some features' part of each test.
type band struct {
	Means     []float64
	Estimates []linear.Estimates
}

// Stage defines the test, and returns its last stage, of one shard. Analyses that
// test the same matrix in the same way share all three.
func (c Comparison) Stage() jobs.Output[Result] {
	stage := func(verb string, shards int, cost jobs.Cost, needs ...jobs.Source) jobs.Stage {
		return jobs.Stage{Name: c.StageName(verb), Shards: shards, Needs: append(needs, c.Study), Params: c, Method: method, Cost: cost}
	}
	common := jobs.Define(stage("model", 1, c.modelCost()), func(ctx context.Context, r *jobs.Reader, _ int) (models, error) {
		s, err := c.Study.Read(ctx, r)
		if err != nil {
			return models{}, err
		}
		return c.models(ctx, s)
	})
	cost, bands := c.fitCost()
	fitted := jobs.Define(stage("fit", bands, cost, common), func(ctx context.Context, r *jobs.Reader, shard int) (band, error) {
		s, studyErr := c.Study.Read(ctx, r)
		m, err := common.Read(ctx, r, 0)
		if err := errors.Join(studyErr, err); err != nil {
			return band{}, err
		}
		span := jobs.Split(c.Features, bands, shard)
		return c.fit(ctx, s, m, seq.Places(span.End)[span.Start:])
	})
	return jobs.Define(stage("test", 1, c.moderateCost(), common, fitted), func(ctx context.Context, r *jobs.Reader, _ int) (Result, error) {
		s, studyErr := c.Study.Read(ctx, r)
		m, modelErr := common.Read(ctx, r, 0)
		all, err := fitted.ReadAll(ctx, r)
		if err := errors.Join(studyErr, modelErr, err); err != nil {
			return Result{}, err
		}
		return c.moderate(s, m, all), nil
	})
}

// StageName names a stage that works on this matrix.
func (c Comparison) StageName(verb string) string { return verb + "_" + strings.ToLower(c.Matrix) }

// surveyed is how many features the surrogate variables and voom's curve are drawn
// from, evenly spaced. More would change little. With very many samples it is fewer,
// which keeps the one shard short.
func (c Comparison) surveyed() int {
	const most, least, values = 6_000, 2_000, 10_000_000
	return min(c.Features, max(least, 4*c.Surrogates, min(most, values/c.Samples())))
}

func (c Comparison) models(ctx context.Context, s Study) (m models, err error) {
	features := seq.Spread(c.Features, c.surveyed())
	if m.Surrogates, err = linear.Surrogates(ctx, seq.Pick(s.Rows(), features), s.Design, c.Surrogates, c.Auto); err != nil {
		return m, err
	}
	logs := s.logs(features, c.Voom)
	for _, design := range append([]linear.Design{s.Design}, s.Variants...) {
		t := test{Design: design.With(m.Surrogates...)}
		// Surrogate variables follow a rare gene's own noise, so voom's weights leave them out.
		if c.Voom && design.Estimable() {
			if t.Voom, err = linear.NewVoom(ctx, logs, s.SizeFactors, design); err != nil {
				return m, err
			}
		}
		m.Tests = append(m.Tests, t)
	}
	if len(m.Surrogates) > 0 {
		m.Rotated, m.Tests = len(m.Tests), append(m.Tests, test{Design: s.Design, Voom: m.Tests[0].Voom})
	}
	return m, nil
}

func (c Comparison) fit(ctx context.Context, s Study, m models, features []int) (b band, err error) {
	for _, row := range seq.Pick(s.Rows(), features) {
		b.Means = append(b.Means, seq.Mean(row))
	}
	logs := s.logs(features, c.Voom)
	b.Estimates = make([]linear.Estimates, len(m.Tests))
	for i, t := range m.Tests {
		if t.Design.Estimable() && err == nil {
			b.Estimates[i], err = linear.Estimate(ctx, logs, t.Design, t.Voom, i == m.Rotated)
		}
	}
	return b, err
}

func (c Comparison) moderate(s Study, m models, bands []band) Result {
	fits := make([]linear.Fit, len(m.Tests))
	for i, t := range m.Tests {
		var parts []linear.Estimates
		for _, b := range bands {
			parts = append(parts, b.Estimates[i])
		}
		if t.Design.Estimable() {
			fits[i] = linear.Moderate(parts...)
		}
	}
	result := Result{Fit: fits[m.Rotated], Matrix: c.Matrix, Features: s.Features, Samples: s.Samples, Surrogates: m.Surrogates}
	result.Changes = fits[0].Changes
	for _, fit := range fits[1:][:c.Variants] {
		result.Variants = append(result.Variants, fit.Changes)
	}
	for _, b := range bands {
		result.Means = append(result.Means, b.Means...)
	}
	return result
}
