package targets

import "mirgrid/jobs"

// CPU seconds for one item of each kind of work.
const (
	rankSeconds     = 5e-8   // to rank one value among its feature's
	multiplySeconds = 6e-11  // one multiply-add of a product
	invertSeconds   = 6e-10  // one of the inverse's samples³ steps
	weighSeconds    = 2e-7   // to weigh one target
	gatherSeconds   = 1.2e-9 // to add one target's value to a sum
	streamSeconds   = 7e-10  // one multiply-add on a row that is not in the cache
	rowSeconds      = 2e-6   // to rank and write one pair
)

// regulatorShare is the share of the miRNAs that are expected to have their pathways tested.
const regulatorShare = 0.1

func (s size) cells() float64 { return float64(s.MiRNAs+s.Genes) * float64(s.Samples) }

func (s size) targets() float64 { return float64(s.Pairs + s.FamilyPairs) }

func (s size) profileBytes() int64 { return 8 * int64(s.MiRNAs+s.Families) * int64(s.Samples) }

func (j *Job) inputBytes() int64 { return int64(8*j.Size.cells() + 16*j.Size.targets()) }

// memory is that of a shard that holds the inputs, the weighted sets, and so many further matrices.
func (j *Job) memory(matrices float64) int64 {
	return 16<<20 + j.inputBytes() + int64(8*matrices*j.Size.cells()+40*j.Size.targets())
}

func (j *Job) profileCost() jobs.Cost {
	s, samples := j.Size, float64(j.Size.Samples)
	return jobs.Cost{
		Seconds: s.cells()*(rankSeconds+1.5*samples*multiplySeconds) + samples*samples*samples*invertSeconds + s.targets()*(weighSeconds+samples*streamSeconds),
		Memory:  j.memory(1) + int64(48*samples*samples) + 3*s.profileBytes(), Stored: s.profileBytes(),
	}
}

func (j *Job) regulatorCost() jobs.Cost {
	s := j.Size
	each := gatherSeconds*float64(s.FamilyPairs+4*s.Genes) + streamSeconds*float64(s.Families)*float64(s.Samples)
	return jobs.Cost{Seconds: s.targets()*weighSeconds + float64(s.MiRNAs)*each, Memory: j.memory(1) + s.profileBytes(), Stored: 20 * int64(s.MiRNAs)}
}

func (j *Job) pairCost() jobs.Cost {
	s, passes := j.Size, 1.0
	if j.Changes != nil {
		passes = 2
	}
	return jobs.Cost{
		Seconds: passes * (s.cells()*rankSeconds + float64(s.Pairs)*float64(s.Samples)*streamSeconds),
		Memory:  j.memory(1 + passes), Stored: int64(16*passes) * int64(s.Pairs),
	}
}

func (j *Job) pathwayCost() jobs.Cost {
	s, regulators := j.Size, regulatorShare*float64(j.Size.MiRNAs)
	each := s.cells()*streamSeconds + float64(s.Genes)*rankSeconds + float64(s.Members)*30*gatherSeconds
	return jobs.Cost{Seconds: s.cells()*rankSeconds + s.targets()*weighSeconds + regulators*each, Memory: j.memory(2), Stored: int64(regulators * float64(s.Members) / 4)}
}

func (j *Job) reportCost() jobs.Cost {
	pairs := int64(j.Size.Pairs)
	cost := jobs.Cost{Seconds: j.Size.targets()*weighSeconds + float64(pairs)*rowSeconds, Memory: j.memory(1) + 400*pairs, Output: 1<<20 + 80*pairs}
	if c := j.Changes; c != nil {
		cost.Memory, cost.Output = cost.Memory+c.MiRNA.ResultBytes()+c.MRNA.ResultBytes(), cost.Output+45*pairs
	}
	cost.Stored = cost.Output
	return cost
}
