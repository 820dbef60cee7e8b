package loops

import (
	"mirgrid/jobs"
	"mirgrid/jobs/report"
)

// CPU seconds for one item of each kind of work.
const (
	cellSeconds        = 6e-9   // to shuffle or weigh one value
	multiplySeconds    = 4e-11  // one multiply-add of a cross product
	reflectionSeconds  = 2e-10  // for each cell of samples³
	featureTestSeconds = 3e-6   // one feature's two F-tests and weight
	linkSeconds        = 1e-7   // to read one edge
	findSeconds        = 5e-8   // to find one loop
	sortSeconds        = 1.3e-6 // to sort, store and read one loop
	rowSeconds         = 3.5e-6 // one row of a table
	arcSeconds         = 5e-6   // one edge of the network
)

// shardsFor gives even a small stage two shards, so that a laptop's second core helps.
func shardsFor(items int, cost jobs.Cost) int {
	return max(jobs.ShardsFor(items, cost.Seconds), min(items, 2))
}

// cost is that of some plain decompositions and some reweighted ones.
func (c Comparison) cost(plain, reweighted int) jobs.Cost {
	features, samples := float64(c.Features), float64(c.Cases+c.Controls)
	cells := features * samples
	each := cells*cellSeconds + cells*samples*multiplySeconds + samples*samples*samples*reflectionSeconds
	return jobs.Cost{
		Seconds: float64(plain+reweighted)*each + float64(reweighted)*features*featureTestSeconds,
		Memory:  int64(8 * (4*cells + 3*samples*samples)),
		Stored:  int64(8 * (4*features + float64(plain)*samples)),
	}
}

// Bytes for one item of each kind.
const linkBytes, loopBytes, rowBytes, featureBytes, arcBytes = 64, 24, 110, 70, 220

// expectedLoops guesses before anything is tested, by the shares that pass
// between a tumour and its tissue.
func (j *Job) expectedLoops() int64 { return int64(j.Possible.FeedForward/2 + j.Possible.TypeIII/10) }

func (j *Job) expectedRows() int64 { return min(j.expectedLoops(), int64(j.Top)) }

// evidenceCost is that of reading the edges.
func (j *Job) evidenceCost() jobs.Cost {
	edges := int64(j.Links + j.PathwayEdges)
	return jobs.Cost{Seconds: float64(edges) * linkSeconds, Memory: linkBytes * edges}
}

func (j *Job) searchCost() jobs.Cost {
	cost := j.evidenceCost()
	cost.Seconds += (findSeconds + sortSeconds) * float64(j.expectedLoops())
	shards := int64(shardsFor(j.MiRNA.Features, cost))
	each := min(j.expectedLoops()/shards, int64(j.Top))
	cost.Stored, cost.Memory = loopBytes*each*shards, cost.Memory+4*loopBytes*each
	return cost
}

func (j *Job) mergeCost() jobs.Cost {
	held := min(j.expectedLoops(), 2*int64(j.Top))
	return jobs.Cost{Seconds: sortSeconds * float64(j.searchCost().Stored/loopBytes), Memory: 3 * loopBytes * held, Stored: loopBytes * j.expectedRows()}
}

func (j *Job) rowCost() jobs.Cost {
	cost, rows := j.evidenceCost(), j.expectedRows()
	cost.Seconds += rowSeconds * float64(rows)
	cost.Memory += 2*loopBytes*rows + 4*rowBytes*min(rows, partLoops)
	cost.Stored, cost.Output = rowBytes*rows, rowBytes*rows
	return cost
}

func (j *Job) reportCost() jobs.Cost {
	cost, rows, features := j.evidenceCost(), j.expectedRows(), int64(j.MRNA.Features+j.MiRNA.Features)
	arcs := min(rows, report.GraphMLEdges)
	cost.Seconds += rowSeconds*float64(features+8*report.PreviewRows) + arcSeconds*float64(arcs)
	cost.Output = featureBytes*features + arcBytes*arcs
	cost.Stored, cost.Memory = cost.Output, cost.Memory+2*loopBytes*rows+4*cost.Output
	return cost
}
