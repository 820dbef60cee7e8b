package modules

import (
	"math"
	"sync"
)

// bit is the fixed-point unit of information. Sums of integers do not depend
// on their order, so genes that tie in exact arithmetic tie here too.
const bit = 1 << 32

// countLogs holds c·log₂c for every 16-bit count, in fixed point.
type countLogs [maxSamples + 1]int64

// sharedLogs makes each logarithm the sum of those of c's prime factors, so
// that log ab = log a + log b holds exactly.
var sharedLogs = sync.OnceValue(func() *countLogs {
	const n = maxSamples
	logs := new(countLogs)
	for prime := 2; prime <= n; prime++ {
		if logs[prime] != 0 {
			continue
		}
		log := int64(math.Round(math.Log2(float64(prime)) * bit))
		for power := prime; power <= n; power *= prime {
			for c := power; c <= n; c += power {
				logs[c] += log
			}
		}
	}
	for c := range logs {
		logs[c] *= int64(c)
	}
	return logs
})

// information measures every gene g against one miRNA M. Its sums are in bits,
// times the number of samples, in fixed point.
type information struct {
	genes     *packedLevels
	countLogs *countLogs
	mirna     [levelCount][]int // samples at each level of M
	byMiRNA   [levelCount]tally
	all       tally
	// cells is the joint table of a chosen gene and M; byChosen is one of its rows, summed.
	cells    [levelCount][levelCount]tally
	byChosen tally
	scratch  []uint64
}

func newInformation(genes *packedLevels, mirna []uint8) *information {
	in := &information{
		genes: genes, countLogs: sharedLogs(), mirna: byLevel(mirna),
		all: genes.newTally(), byChosen: genes.newTally(), scratch: make([]uint64, len(genes.rows[0])),
	}
	for m := range levelCount {
		in.byMiRNA[m] = genes.newTally()
		genes.count(&in.byMiRNA[m], in.mirna[m], in.scratch)
		for s := range levelCount {
			in.cells[s][m] = genes.newTally()
		}
	}
	in.all.setSum(&in.byMiRNA[middle], &in.byMiRNA[low], &in.byMiRNA[high])
	return in
}

// newSums returns a zero for each gene, and for the padding after the last.
func (in *information) newSums() []int64 { return make([]int64, len(in.scratch)*genesPerWord) }

// bits converts a sum to bits.
func (in *information) bits(sum int64) float64 {
	return float64(sum) / bit / float64(in.genes.samples)
}

// relevance returns I(g;M) = H(g) − H(g|M).
func (in *information) relevance() []int64 {
	sums := in.newSums()
	in.all.addEntropy(sums, +1, in.countLogs)
	for m := range levelCount {
		in.byMiRNA[m].addEntropy(sums, -1, in.countLogs)
	}
	return sums
}

// addSignificance adds I(g,s;M) − I(s;M) = H(g|s) − H(g|s,M) for the chosen gene s.
func (in *information) addSignificance(sums []int64, chosen int) {
	in.tabulate(chosen)
	for s := range levelCount {
		in.row(s).addEntropy(sums, +1, in.countLogs)
		for m := range levelCount {
			in.cells[s][m].addEntropy(sums, -1, in.countLogs)
		}
	}
}

// subtractRedundancy subtracts I(g;s) = H(g) − H(g|s) for the chosen gene s.
func (in *information) subtractRedundancy(sums []int64, chosen int) {
	in.tabulate(chosen)
	in.all.addEntropy(sums, -1, in.countLogs)
	for s := range levelCount {
		in.row(s).addEntropy(sums, +1, in.countLogs)
	}
}

// tabulate fills the cells. Only the samples in which the chosen gene is low or
// high are visited, about a third; the middle row is what they leave.
func (in *information) tabulate(chosen int) {
	levels := in.genes.levels(chosen)
	var samples [levelCount][]int
	for m := range levelCount {
		for s := range samples {
			samples[s] = samples[s][:0]
		}
		for _, sample := range in.mirna[m] {
			samples[levels[sample]] = append(samples[levels[sample]], sample)
		}
		in.genes.count(&in.cells[low][m], samples[low], in.scratch)
		in.genes.count(&in.cells[high][m], samples[high], in.scratch)
		in.cells[middle][m].setRest(&in.byMiRNA[m], &in.cells[low][m], &in.cells[high][m])
	}
}

func (in *information) row(s int) *tally {
	in.byChosen.setSum(&in.cells[s][middle], &in.cells[s][low], &in.cells[s][high])
	return &in.byChosen
}
