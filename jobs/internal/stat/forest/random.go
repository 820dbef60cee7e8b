package forest

import "math/bits"

// random is the SplitMix64 generator. Trees draw at every node, and this one,
// unlike math/rand's, is inlined.
type random uint64

// below returns a number in [0, n). Its bias, n/2⁶⁴, is too small to matter.
func (r *random) below(n int) int {
	*r += 0x9e3779b97f4a7c15
	z := uint64(*r)
	z = (z ^ z>>30) * 0xbf58476d1ce4e5b9
	z = (z ^ z>>27) * 0x94d049bb133111eb
	z, _ = bits.Mul64(z, uint64(n))
	return int(z)
}

// choose moves k random items to the front, in random order, and returns them.
func (r *random) choose(items []int32, k int) []int32 {
	for i := range k {
		j := i + r.below(len(items)-i)
		items[i], items[j] = items[j], items[i]
	}
	return items[:k]
}

// bootstrap draws all the samples with replacement, and makes each one's count its weight.
// The one draw in 100,000 that would take a count past maxWeight is made again.
func (r *random) bootstrap(samples []response) {
	for i := range samples {
		samples[i].weight = 0
	}
	local := *r // stays in a register
	for left := len(samples); left > 0; {
		if count := &samples[local.below(len(samples))].weight; *count < maxWeight {
			*count++
			left--
		}
	}
	*r = local
}
