package loops

import (
	"mirgrid/jobs"
	"mirgrid/jobs/report"
)

// CPU seconds for one item of each kind of work.
const (
	memberSeconds = 1.5e-9 // one sample of one gene of a set
	judgeSeconds  = 1.5e-8 // to judge one loop under one shuffle
	swapSeconds   = 1e-8   // to shuffle one molecule
	linkSeconds   = 1e-7   // to read one edge
	findSeconds   = 5e-8   // to find one loop
	sortSeconds   = 1.3e-6 // to sort, store and read one loop
	rowSeconds    = 3.5e-6 // one row of a table
	arcSeconds    = 5e-6   // one edge of the network
)

// shardsFor gives even a small stage two shards, so that a laptop's second core helps.
func shardsFor(items int, cost jobs.Cost) int {
	return max(jobs.ShardsFor(items, cost.Seconds), min(items, 2))
}

// Bytes for one item of each kind.
const linkBytes, loopBytes, rowBytes, featureBytes, arcBytes = 64, 24, 110, 70, 220

// expectedLoops guesses before anything is tested, by the shares that pass
// between a tumour and its tissue.
func (j *Job) expectedLoops() int64 { return int64(j.Possible.FeedForward/2 + j.Possible.TypeIII/10) }

func (j *Job) expectedRows() int64 { return min(j.expectedLoops(), int64(j.Top)) }

// evidenceCost is that of reading the edges and the tests.
func (j *Job) evidenceCost() jobs.Cost {
	edges := int64(j.Links + j.PathwayEdges)
	return jobs.Cost{Seconds: float64(edges) * linkSeconds, Memory: linkBytes*edges + 2*(j.MRNA.ResultBytes()+j.MiRNA.ResultBytes())}
}

func (j *Job) rescueCost() jobs.Cost {
	cost := j.evidenceCost()
	cost.Seconds += memberSeconds * float64((j.Links/2+j.PathwayEdges)*j.MRNA.Samples())
	return cost
}

func (j *Job) shuffleCost() jobs.Cost {
	cost, loops := j.evidenceCost(), int64(j.Possible.FeedForward/2)
	cost.Seconds += float64(j.Permutations) * (2*judgeSeconds*float64(loops) + swapSeconds*float64(j.MRNA.Features))
	cost.Memory += 3 * loopBytes * loops
	return cost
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
	arcs := min(rows, int64(j.Links))
	cost.Seconds += rowSeconds*float64(features) + 3*findSeconds*float64(rows) + arcSeconds*float64(arcs)
	cost.Output = featureBytes*features + arcBytes*min(arcs, report.GraphMLEdges)
	cost.Memory += 2 * arcBytes * arcs
	cost.Stored, cost.Memory = cost.Output, cost.Memory+2*loopBytes*rows+4*cost.Output
	return cost
}
