package modules

import "mirgrid/jobs/internal/simd"

const (
	// Genes are counted a block at a time, so that all the work on them stays in the first-level cache.
	genesPerBlock = simd.FlagColumns
	// A word holds the 16-bit counts of four genes.
	genesPerWord = 4
)

// A gene has a flag in the samples where it is low, and another where it is high.
const lowFlag, highFlag = 0, 1

// packedLevels holds every gene's levels.
type packedLevels struct {
	genes, samples int
	blocks         [][]simd.Flags // by block and sample
}

func pack(levels [][]uint8) *packedLevels {
	p := &packedLevels{genes: len(levels), samples: len(levels[0])}
	p.blocks = simd.Rows[simd.Flags]((p.genes+genesPerBlock-1)/genesPerBlock, p.samples)
	for gene, row := range levels {
		for sample, level := range row {
			switch flags := &p.blocks[gene/genesPerBlock][sample]; level {
			case low:
				flags.Set(gene%genesPerBlock, lowFlag)
			case high:
				flags.Set(gene%genesPerBlock, highFlag)
			}
		}
	}
	return p
}

// outer returns the samples, among some, in which a gene is low, and those in which it is high.
func (p *packedLevels) outer(gene int, among []int) (parts parts) {
	block := p.blocks[gene/genesPerBlock]
	for flag := range parts {
		parts[flag] = make([]int, 0, len(among)/4)
		for _, sample := range among {
			if block[sample].Has(gene%genesPerBlock, flag) {
				parts[flag] = append(parts[flag], sample)
			}
		}
	}
	return parts
}

// parts are two sets that share no sample.
type parts [2][]int

// tally counts, for each gene of a block, how many of a set of samples are low and high.
type tally struct {
	size   int
	counts simd.FlagCounts
}

// count sets t to the tally of the samples.
func (t *tally) count(block []simd.Flags, samples []int) {
	t.size = len(samples)
	simd.CountFlags(&t.counts, block, samples)
}

// setRest sets t to the tally of what whole holds besides its parts a and b.
func (t *tally) setRest(whole, a, b *tally) {
	t.size = whole.size - a.size - b.size
	for w := range t.counts[lowFlag] {
		t.counts[lowFlag][w] = whole.counts[lowFlag][w] - a.counts[lowFlag][w] - b.counts[lowFlag][w]
		t.counts[highFlag][w] = whole.counts[highFlag][w] - a.counts[highFlag][w] - b.counts[highFlag][w]
	}
}
