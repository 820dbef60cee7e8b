package targets

import (
	"context"
	"math"
	"slices"

	"gonum.org/v1/gonum/floats"
	"gonum.org/v1/gonum/stat/distuv"

	"mirgrid/jobs"
	"mirgrid/jobs/internal/seq"
	"mirgrid/jobs/internal/simd"
	"mirgrid/jobs/internal/stat"
	"mirgrid/jobs/internal/stat/linear"
	"mirgrid/jobs/internal/stat/sites"
	"mirgrid/storage"
)

const (
	// A set that correlates with a miRNA's own by alike or more shares its effect, and is no null for it.
	alike = 0.5
	// shuffledWeight is how many sets' worth of weight the null of shuffled samples gets,
	// which has a mean of 0 and a variance of 1. It is all that a table of one miRNA has.
	shuffledWeight = 10
)

// regulator is the test of whether a miRNA goes against its own targets more than against others'.
type regulator struct {
	_      struct{} `cbor:",toarray"`
	Tested bool
	Z, P   float64 // Z is positive for repression, and P is one-sided
}

func (j *Job) regulatorStage(profiles jobs.Output[storage.Array[float64]]) jobs.Output[[]regulator] {
	return byMiRNA(j, "regulators", j.regulatorCost(), jobs.Needs(profiles), func(ctx context.Context, r *jobs.Reader, s study, c candidates) (func(int) regulator, error) {
		flat, err := profiles.Read(ctx, r, 0)
		if err != nil {
			return nil, err
		}
		sets, load := c.sets(len(s.Genes.Features))
		families, profile := sites.Adjust(load, sets[:len(c.Families)]), simd.Reshape(flat, len(sets))
		isUsable := func(set int) bool {
			return len(sets[set].Genes) >= sites.LeastTargets && linear.Squares(profile[set]) > 0
		}
		usable := seq.Where(len(c.Families), isUsable)
		score, df := s.scorer()
		return func(mirna int) regulator {
			own := len(c.Families) + mirna
			if !isUsable(own) {
				return regulator{}
			}
			x, column := score(s.MiRNAs.filled(mirna)), families.Column(sets[own])
			floats.Scale(-math.Sqrt(float64(df)), x)
			toUnit(column)
			likeness := families.Scores(column)
			var null []float64
			for _, family := range usable {
				if likeness[family] < alike {
					null = append(null, simd.Dot(x, profile[family]))
				}
			}
			return standOut(simd.Dot(x, profile[own]), null)
		}, nil
	})
}

// standOut sets a miRNA's score on its own targets against its scores on other sets.
func standOut(own float64, null []float64) regulator {
	weight := float64(len(null) + shuffledWeight)
	mean := floats.Sum(null) / weight
	floats.AddConst(-mean, null)
	z := (own - mean) / math.Sqrt((linear.Squares(null)+shuffledWeight)/weight)
	return regulator{Tested: true, Z: z, P: distuv.StudentsT{Sigma: 1, Nu: weight}.Survival(z)}
}

// falseDiscoveryRates returns each miRNA's q among those that were tested, and NaN for the others.
func falseDiscoveryRates(all []regulator) []float64 {
	tested := seq.Where(len(all), func(mirna int) bool { return all[mirna].Tested })
	p, q := make([]float64, len(tested)), slices.Repeat([]float64{math.NaN()}, len(all))
	for i, mirna := range tested {
		p[i] = all[mirna].P
	}
	for i, rate := range stat.BenjaminiHochberg(p) {
		q[tested[i]] = rate
	}
	return q
}
