package panel

import (
	"context"
	"math"
	"math/rand/v2"
	"slices"

	"mirgrid/jobs"
	"mirgrid/jobs/internal/cohort"
	"mirgrid/jobs/internal/seq"
	"mirgrid/jobs/internal/simd"
	"mirgrid/jobs/internal/stat"
)

const folds = 10

// rounds is how often the cross-validation is repeated. In a cohort of 100, the
// draw of the folds alone moves the accuracy by a few points.
func rounds(samples int) int { return max(1, min(10, 1000/samples)) }

// defaultPermutations falls in a large cohort, where each takes long and chance varies little.
func defaultPermutations(samples int) int { return max(39, min(199, 100_000/samples-1)) }

// diagnosis cross-validates the panel, and sets shuffled groups and random panels beside it.
type diagnosis struct {
	Groups jobs.Input[grouped] `json:"groups"`
	// Pool holds every miRNA of the matrix. It is absent if the panel does.
	Pool         jobs.Input[[][]float64] `json:"pool,omitempty"`
	Seed         uint64                  `json:"seed"`
	Permutations int                     `json:"permutations"`

	MiRNAs   int `json:"mirnas"`
	Measured int `json:"measured"`
	Samples  int `json:"samples"`
	Classes  int `json:"classes"`
}

type grouped struct {
	Cohort  profiles
	Column  string
	Classes []string
	ClassOf []int
	// Patients is nil where each sample is a patient of its own.
	Patients []int
}

// call is the class that a sample was given while it was held out.
type call struct{ Round, Sample, Fold, Class int }

func (d *diagnosis) plan() section {
	cost := d.cost(rounds(d.Samples))
	shards := jobs.ShardsFor(folds, cost.Seconds)
	calls := jobs.Define(jobs.Stage{Name: "classify", Shards: shards, Needs: jobs.Needs(d.Groups), Params: d.Seed, Cost: cost},
		func(ctx context.Context, r *jobs.Reader, shard int) (calls []call, err error) {
			g, err := d.Groups.Read(ctx, r)
			for round := 0; round < rounds(d.Samples) && err == nil; round++ {
				calls = append(calls, g.validate(ctx, stat.Stream(d.Seed, "panel folds", round), round, jobs.Split(folds, shards, shard))...)
			}
			return calls, err
		})
	shuffled := d.defineNull("shuffle", "", func(g *grouped, _ [][]float64, random *rand.Rand) {
		g.ClassOf = shuffleLabels(g.ClassOf, g.Patients, random)
	})
	var others jobs.Output[[]float64]
	if d.Pool != "" {
		others = d.defineNull("random", d.Pool, func(g *grouped, pool [][]float64, random *rand.Rand) {
			g.Cohort.Values = seq.Pick(pool, random.Perm(len(pool))[:d.MiRNAs])
		})
	}
	return section{jobs.Needs(d.Groups, calls, shuffled, others), func(ctx context.Context, r *jobs.Reader, o *outcome) (err error) {
		c := classification{}
		if c.grouped, err = d.Groups.Read(ctx, r); err != nil {
			return err
		}
		if c.calls, err = jobs.Concat(ctx, r, calls); err != nil {
			return err
		}
		if c.shuffled, err = jobs.Concat(ctx, r, shuffled); err != nil {
			return err
		}
		if c.random, err = jobs.Concat(ctx, r, others); err == nil {
			c.addTo(o)
		}
		return err
	}}
}

// cost is that of so many rounds of cross-validation.
func (d *diagnosis) cost(rounds int) jobs.Cost {
	samples, features := float64(d.Samples), float64(min(d.MiRNAs, d.Samples))
	// A sample takes part in a machine against each other class, and more samples take more steps.
	machines := float64(d.Classes-1) * samples * (3e-7 + 2e-8*features + 3e-9*features*features) * math.Sqrt(1+samples/2000)
	scaling := samples * float64(d.MiRNAs) * (2e-8 + 4e-10*features)
	return jobs.Cost{Seconds: float64(folds*rounds) * (machines + scaling), Memory: memory(d.MiRNAs, d.Samples)}
}

// defineNull defines a stage that gives the accuracy of one round after each of many random changes.
func (d *diagnosis) defineNull(name string, pool jobs.Input[[][]float64], change func(*grouped, [][]float64, *rand.Rand)) jobs.Output[[]float64] {
	cost := d.cost(d.Permutations)
	if pool != "" {
		cost.Memory += 20 * int64(d.Measured) * int64(d.Samples)
	}
	shards := jobs.ShardsFor(d.Permutations, cost.Seconds)
	return jobs.Define(jobs.Stage{Name: name, Shards: shards, Needs: jobs.Needs(d.Groups, pool), Params: []any{d.Seed, d.Permutations}, Cost: cost},
		func(ctx context.Context, r *jobs.Reader, shard int) (accuracies []float64, err error) {
			observed, err := d.Groups.Read(ctx, r)
			if err != nil {
				return nil, err
			}
			all, err := pool.Read(ctx, r)
			span := jobs.Split(d.Permutations, shards, shard)
			for draw := span.Start; draw < span.End && err == nil; draw, err = draw+1, ctx.Err() {
				g, random := observed, stat.Stream(d.Seed, "panel", name, draw)
				change(&g, all, random)
				accuracies = append(accuracies, g.accuracy(g.validate(ctx, random, 0, jobs.Span{End: folds})))
			}
			return accuracies, err
		})
}

// validate deals the patients out to the folds, and classifies the samples of
// some folds, having adjusted, scaled and trained on the other samples.
func (g grouped) validate(ctx context.Context, random *rand.Rand, round int, some jobs.Span) (calls []call) {
	foldOf, values := cohort.Design{Patients: g.Patients}.Folds(folds, random, g.ClassOf), standardised(g.Cohort.Values)
	terms := standardised(g.Cohort.Terms)
	for fold := some.Start; fold < some.End; fold++ {
		held := seq.Where(len(foldOf), func(sample int) bool { return foldOf[sample] == fold })
		if len(held) == 0 { // there are fewer patients than folds
			continue
		}
		parts := stat.NewHoldout(len(foldOf), held, terms...)
		train, test := parts.StandardiseRows(values)
		for i, class := range classify(ctx, simd.Transposed(train), seq.Pick(g.ClassOf, parts.Train), len(g.Classes), simd.Transposed(test)) {
			calls = append(calls, call{round, held[i], fold, class})
		}
	}
	return calls
}

func (g grouped) accuracy(calls []call) float64 {
	return float64(seq.CountFunc(calls, func(c call) bool { return c.Class == g.ClassOf[c.Sample] })) / float64(len(calls))
}

// shuffleLabels keeps the study's design. A patient in several groups has its own
// labels shuffled, and the patients that are in one group trade theirs.
func shuffleLabels(labels, patients []int, random *rand.Rand) []int {
	if patients == nil {
		return seq.Pick(labels, random.Perm(len(labels)))
	}
	samplesOf, shuffled := make([][]int, slices.Max(patients)+1), make([]int, len(labels))
	for sample, patient := range patients {
		samplesOf[patient] = append(samplesOf[patient], sample)
	}
	var inOneGroup [][]int
	for _, samples := range samplesOf {
		if len(seq.Distinct(seq.Pick(labels, samples))) == 1 {
			inOneGroup = append(inOneGroup, samples)
			continue
		}
		for i, other := range random.Perm(len(samples)) {
			shuffled[samples[i]] = labels[samples[other]]
		}
	}
	for i, other := range random.Perm(len(inOneGroup)) {
		for _, sample := range inOneGroup[i] {
			shuffled[sample] = labels[inOneGroup[other][0]]
		}
	}
	return shuffled
}
