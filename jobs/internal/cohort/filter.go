package cohort

import (
	"fmt"
	"slices"

	"mirgrid/jobs/internal/seq"
	"mirgrid/jobs/record"
)

// drop removes and notes the features that fail, unless none would be left.
func (p preparer) drop(reason string, fails func(row []float64) bool) error {
	if len(p.Features) == 0 {
		return nil // an earlier step has failed
	}
	dropped := p.DropFeatures(fails)
	p.NoteItems(p.Name(), "dropped", "feature", reason, dropped)
	if len(p.Features) == 0 {
		return p.Errorf("no feature is left after dropping %s %s", record.Count(len(dropped), "feature"), reason)
	}
	return nil
}

func (p preparer) dropConstant() error { return p.drop("with constant values", seq.IsConstant) }

// dropRare keeps the features that reach the least value in over a tenth of the
// samples, or in as many as the smaller group has.
func (p preparer) dropRare(least float64, unit string) error {
	needed := len(p.Samples)/10 + 1
	if p.design.Group != nil {
		needed = min(needed, p.design.Size(Case), p.design.Size(Control))
	}
	return p.drop(fmt.Sprintf("with %g or more %s in fewer than %s (--min-count)", least, unit, record.Count(needed, "sample")), func(row []float64) bool {
		return seq.CountFunc(row, func(v float64) bool { return v >= least }) < needed
	})
}

// mostAtFloor is the share of the samples in which a logged feature may be undetected.
const mostAtFloor = 0.6

// dropAtFloor drops the logged features that sit at their lowest value in most
// samples, unless one group has them above it. Their few other values would
// decide every statistic. A matrix in which nine features of ten are so, as in
// single cells, is sparse by nature and stays whole; so does any with --min-count 0.
func (p preparer) dropAtFloor() error {
	groups := [][]int{seq.Places(len(p.Samples))}
	if p.design.Group != nil {
		groups = append(groups, p.design.Members(Case), p.design.Members(Control))
	}
	atFloor := func(row []float64) bool {
		floor := seq.SpanOf(row).Min
		return !slices.ContainsFunc(groups, func(samples []int) bool {
			return float64(seq.CountFunc(samples, func(j int) bool { return row[j] == floor })) <= mostAtFloor*float64(len(samples))
		})
	}
	if p.o.MinCount == 0 || 10*seq.CountFunc(p.Rows(), atFloor) > 9*len(p.Features) {
		return nil
	}
	return p.drop(fmt.Sprintf("at their lowest value in over %g%% of the samples (--min-count 0 keeps them)", 100*mostAtFloor), atFloor)
}
