package modules

import (
	"math"
	"sync"
)

// bit is the fixed-point unit of information. Sums of integers do not depend
// on their order, so genes that tie in exact arithmetic tie here too.
const bit = 1 << 32

// Sets of fewer than listedSizes samples have every possible entropy in a table.
const listedSizes = 128

// entropies gives size · H(gene) within a set of samples, which is f(size) − Σ f(count) with f(c) = c·log₂c.
type entropies struct {
	f [maxSamples + 1]int64
	// bySize is indexed by highs·(size + 1) + lows. The tables overlap, so that any 16-bit index is in bounds.
	bySize [listedSizes]*[1 << 16]int64
}

var sharedEntropies = sync.OnceValue(func() *entropies {
	e := new(entropies)
	// Each logarithm is the sum of those of its prime factors, so that log ab = log a + log b holds exactly.
	f := &e.f
	for prime := 2; prime <= maxSamples; prime++ {
		if f[prime] != 0 {
			continue
		}
		log := int64(math.Round(math.Log2(float64(prime)) * bit))
		for power := prime; power <= maxSamples; power *= prime {
			for c := power; c <= maxSamples; c += power {
				f[c] += log
			}
		}
	}
	for c := range f {
		f[c] *= int64(c)
	}
	free := make([]int64, listedSizes*listedSizes*listedSizes/3+1<<16)
	for size := range e.bySize {
		e.bySize[size], free = (*[1 << 16]int64)(free), free[(size+1)*(size+1):]
		for highs := range size + 1 {
			for lows := range size + 1 - highs {
				e.bySize[size][highs*(size+1)+lows] = f[size] - f[lows] - f[highs] - f[size-lows-highs]
			}
		}
	}
	return e
})

// sums has a number for each gene of a block, in the order of a tally's counts.
type sums [genesPerBlock / genesPerWord][genesPerWord]int64

func (e *entropies) add(to *sums, t *tally) {
	if t.size < listedSizes {
		table, stride := e.bySize[t.size], uint64(t.size+1)
		for w := range to {
			genes, index := &to[w], t.counts[highFlag][w]*stride+t.counts[lowFlag][w]
			genes[0] += table[uint16(index)]
			genes[1] += table[uint16(index>>16)]
			genes[2] += table[uint16(index>>32)]
			genes[3] += table[index>>48]
		}
		return
	}
	f := &e.f
	whole, sizes := f[t.size], uint64(t.size)*0x0001_0001_0001_0001
	for w := range to {
		genes, lows, highs := &to[w], t.counts[lowFlag][w], t.counts[highFlag][w]
		middles := sizes - lows - highs
		genes[0] += whole - f[uint16(lows)] - f[uint16(highs)] - f[uint16(middles)]
		genes[1] += whole - f[uint16(lows>>16)] - f[uint16(highs>>16)] - f[uint16(middles>>16)]
		genes[2] += whole - f[uint16(lows>>32)] - f[uint16(highs>>32)] - f[uint16(middles>>32)]
		genes[3] += whole - f[lows>>48] - f[highs>>48] - f[middles>>48]
	}
}
