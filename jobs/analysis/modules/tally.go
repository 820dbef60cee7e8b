package modules

import "slices"

const (
	genesPerWord = 8
	// counterMax samples fit a packed gene's two four-bit counters.
	counterMax = 15
	// rowsAtOnce samples are added in one pass over the genes.
	rowsAtOnce = 5
)

// A level's byte has a counter of the low samples in one half, and of the high ones in the other.
const lowCode, highCode = 0x01, 0x10

// packedLevels holds every gene's level in one byte a sample. Adding two words
// then counts both levels of eight genes.
type packedLevels struct {
	genes, samples int
	rows           [][]uint64 // one a sample, then one of zeros
}

func pack(levels [][]uint8) *packedLevels {
	p := &packedLevels{genes: len(levels), samples: len(levels[0])}
	p.rows = make([][]uint64, p.samples+1)
	for sample := range p.rows {
		p.rows[sample] = make([]uint64, (p.genes+genesPerWord-1)/genesPerWord)
	}
	code := [levelCount]uint64{low: lowCode, high: highCode}
	for gene, row := range levels {
		for sample, level := range row {
			p.rows[sample][gene/genesPerWord] |= code[level] << (gene % genesPerWord * 8)
		}
	}
	return p
}

// levels unpacks one gene.
func (p *packedLevels) levels(gene int) []uint8 {
	levels := make([]uint8, p.samples)
	for sample := range levels {
		switch uint8(p.rows[sample][gene/genesPerWord] >> (gene % genesPerWord * 8)) {
		case lowCode:
			levels[sample] = low
		case highCode:
			levels[sample] = high
		}
	}
	return levels
}

// tally counts, for every gene, how many of a set of samples are low and high.
type tally struct {
	size int
	// Four words hold the 16-bit counts of eight genes: the even genes' lows
	// and highs, then the odd genes'.
	counts []uint64
}

func (p *packedLevels) newTally() tally {
	return tally{counts: make([]uint64, 4*len(p.rows[0]))}
}

// count sets t to the tally of the samples. scratch is as long as a row, and zero.
func (p *packedLevels) count(t *tally, samples []int, scratch []uint64) {
	t.size = len(samples)
	clear(t.counts)
	for batch := range slices.Chunk(samples, counterMax) {
		for few := range slices.Chunk(batch, rowsAtOnce) {
			p.addRows(scratch, few)
		}
		widen(t.counts, scratch)
	}
}

func (p *packedLevels) addRows(sums []uint64, samples []int) {
	row := func(i int) []uint64 {
		if i < len(samples) {
			return p.rows[samples[i]]
		}
		return p.rows[p.samples]
	}
	n := len(sums)
	a, b, c, d, e := row(0)[:n], row(1)[:n], row(2)[:n], row(3)[:n], row(4)[:n]
	for w := range sums {
		sums[w] += a[w] + b[w] + c[w] + d[w] + e[w]
	}
}

// widen moves the four-bit counters of sums into the 16-bit ones of counts.
func widen(counts, sums []uint64) {
	const lanes = 0x000f_000f_000f_000f
	for w, sum := range sums {
		four := (*[4]uint64)(counts[4*w:])
		four[0] += sum & lanes
		four[1] += sum >> 4 & lanes
		four[2] += sum >> 8 & lanes
		four[3] += sum >> 12 & lanes
		sums[w] = 0
	}
}

// setSum sets t to the tally of three sets that share no sample.
func (t *tally) setSum(a, b, c *tally) {
	t.size = a.size + b.size + c.size
	for i := range t.counts {
		t.counts[i] = a.counts[i] + b.counts[i] + c.counts[i]
	}
}

// setRest sets t to the tally of what whole holds besides its parts a and b.
func (t *tally) setRest(whole, a, b *tally) {
	t.size = whole.size - a.size - b.size
	for i := range t.counts {
		t.counts[i] = whole.counts[i] - a.counts[i] - b.counts[i]
	}
}

// addEntropy adds sign · size · H(gene) within the tally's samples to each
// gene's sum, which is f(size) − Σ f(count) with f(c) = c·log₂c.
func (t *tally) addEntropy(sums []int64, sign int64, f *countLogs) {
	whole, sizes := f[uint16(t.size)], uint64(t.size)*0x0001_0001_0001_0001
	for pair := range len(t.counts) / 2 {
		lows, highs := t.counts[2*pair], t.counts[2*pair+1]
		middles := sizes - lows - highs
		// Every second gene of a word, from the first or the second.
		genes := (*[genesPerWord - 1]int64)(sums[pair/2*genesPerWord+pair%2:])
		genes[0] += sign * (whole - f[uint16(lows)] - f[uint16(highs)] - f[uint16(middles)])
		genes[2] += sign * (whole - f[uint16(lows>>16)] - f[uint16(highs>>16)] - f[uint16(middles>>16)])
		genes[4] += sign * (whole - f[uint16(lows>>32)] - f[uint16(highs>>32)] - f[uint16(middles>>32)])
		genes[6] += sign * (whole - f[lows>>48] - f[highs>>48] - f[middles>>48])
	}
}
