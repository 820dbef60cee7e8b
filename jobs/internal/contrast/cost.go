package contrast

import (
	"mirgrid/jobs"
	"mirgrid/jobs/internal/stat/linear"
)

// CPU seconds for one item of each kind of work.
const (
	cellSeconds     = 8e-9   // to read, centre or store one value
	logSeconds      = 25e-9  // to turn one value into a log count
	weightSeconds   = 20e-9  // to weigh one value
	termSeconds     = 4e-9   // for one weighted value and one column of the model
	multiplySeconds = 1e-10  // one multiply-add of a product
	featureSeconds  = 1.5e-6 // one feature's p-value
)

func (c Comparison) cells() float64 { return float64(c.Features) * float64(c.Samples()) }

// ResultBytes is the size of the stage's Result, which each shard that reads it holds.
func (c Comparison) ResultBytes() int64 { return int64(4*c.cells()) + 64*int64(c.Features) }

// StudyBytes is the size of the Study.
func (c Comparison) StudyBytes() int64 { return int64(8 * c.cells()) }

// tests counts the models that are fitted, and terms guesses the columns of one.
func (c Comparison) tests() float64 { return float64(1 + c.Variants + min(1, c.Surrogates)) }
func (c Comparison) terms() float64 { return float64(1 + c.Terms + c.Surrogates) }

func (c Comparison) modelCost() jobs.Cost {
	features, each, seconds := float64(c.surveyed()), cellSeconds, 0.0
	if c.Voom {
		each += logSeconds + c.tests()*cellSeconds
	}
	if c.Surrogates > 0 {
		each += 3*cellSeconds + multiplySeconds*float64(linear.SurrogateProducts(c.Surrogates))
		seconds = 2 * linear.Reweightings * featureSeconds * features
	}
	cells := features * float64(c.Samples())
	return jobs.Cost{Seconds: seconds + cells*each, Memory: 2*c.StudyBytes() + int64(3*8*cells), Stored: int64(8*c.tests()*c.terms()) * int64(c.Samples())}
}

func (c Comparison) fitCost() (cost jobs.Cost, bands int) {
	each := c.tests() * (cellSeconds + 2*c.terms()*multiplySeconds)
	if c.Voom {
		each += logSeconds + c.tests()*(weightSeconds+c.terms()*c.terms()*multiplySeconds) + c.terms()*termSeconds
	}
	cost = jobs.Cost{Seconds: c.cells() * each, Stored: c.ResultBytes()}
	bands = jobs.ShardsFor(c.Features, cost.Seconds)
	cost.Memory = 2*c.StudyBytes() + 2*c.StudyBytes()/int64(bands)
	return cost, bands
}

func (c Comparison) moderateCost() jobs.Cost {
	return jobs.Cost{Seconds: c.cells()*cellSeconds + c.tests()*featureSeconds*float64(c.Features), Memory: c.StudyBytes() + 3*c.ResultBytes(), Stored: c.ResultBytes()}
}
