package contrast

import (
	"mirgrid/jobs"
	"mirgrid/jobs/internal/stat/linear"
)

// CPU seconds for one item of each kind of work.
const (
	cellSeconds     = 25e-9  // to read, centre and store one value
	weightSeconds   = 50e-9  // to turn one value into a count and weigh it
	termSeconds     = 1e-9   // for one value and one column of the model
	multiplySeconds = 1e-10  // one multiply-add of a product
	featureSeconds  = 1.5e-6 // one feature's p-value
)

func (c Comparison) cells() float64 { return float64(c.Features) * float64(c.Samples()) }

// ResultBytes is the size of the stage's Result, which each shard that reads it holds.
func (c Comparison) ResultBytes() int64 { return int64(4*c.cells()) + 64*int64(c.Features) }

// StudyBytes is the size of the Study.
func (c Comparison) StudyBytes() int64 { return int64(8 * c.cells()) }

// TestCost is that of one call of Study.Test.
func (c Comparison) TestCost() jobs.Cost {
	terms := float64(1 + c.Terms + c.Surrogates)
	each := cellSeconds + terms*termSeconds
	if c.Voom {
		each += weightSeconds + 4*terms*termSeconds + 2*terms*terms*multiplySeconds
	}
	return jobs.Cost{Seconds: c.cells()*each + float64(c.Features)*featureSeconds, Memory: 4*c.StudyBytes() + 2*c.ResultBytes(), Stored: c.ResultBytes()}
}

func (c Comparison) surrogateSeconds() float64 {
	if c.Surrogates == 0 {
		return 0
	}
	return c.TestCost().Seconds/2 + c.cells()*(cellSeconds+multiplySeconds*float64(linear.SurrogateProducts(c.Surrogates))) + 3*linear.Reweightings*featureSeconds*float64(c.Features)
}
