package simd

import "math"

// Short is a number from 0 to 8 in 16 bits: a float32 cut to 12 significant
// bits and 32 octaves. A table of them takes half the time to read.
type Short uint16

const (
	shortShift = 12
	// leastShort is the bits of 2⁻²⁹, the float32 that Short 0 stands for.
	leastShort = (127 - 29) << 23
)

// NewShort rounds the magnitude of x.
func NewShort(x float64) Short {
	return Short((max(math.Float32bits(float32(math.Abs(x))), leastShort) - leastShort + 1<<(shortShift-1)) >> shortShift)
}

// Fixed returns ⌊s·2^bits⌋, for bits up to 28.
func (s Short) Fixed(bits int) int32 {
	return int32(math.Float32frombits(uint32(s)<<shortShift + shortBias(bits)))
}

func shortBias(bits int) uint32 { return leastShort + uint32(bits)<<23 }

const (
	// Coming is how many rows SubtractShorts fetches from memory at once. Memory
	// delivers several sooner than one.
	Coming = 4
	// SiftWidth is how many places Sift reports in a word.
	SiftWidth = 32
	padding   = Coming * SiftWidth
)

// PaddedLength is the length that SubtractShorts and Sift need for n elements.
func PaddedLength(n int) int { return (n + padding - 1) / padding * padding }

func checkPadded(n int) {
	if n == 0 || n%padding != 0 {
		panic("simd: the length is not padded")
	}
}

// SubtractShorts subtracts row[i].Fixed(bits) from sums[i]. Meanwhile it fetches a
// part of the rows of the coming calls: the last of the next one's, and so on back.
func SubtractShorts(sums []int32, row []Short, bits int, coming *[Coming][]Short) {
	checkPadded(len(sums))
	var parts [Coming]*uint16
	for i, next := range coming {
		parts[i] = (*uint16)(&next[(Coming-1-i)*len(sums)/Coming])
	}
	subtractShorts(sums, row[:len(sums)], bits, &parts)
}

func subtractShortsPortable(sums []int32, row []Short, bits int) {
	for i, cell := range row[:len(sums)] {
		sums[i] -= cell.Fixed(bits)
	}
}

// Discounted is value − sum·weight. The conversion forbids a fused multiply-add,
// which would round differently.
func Discounted(value float32, sum int32, weight float32) float32 {
	return value - float32(float32(sum)*weight)
}

// Sift sets a bit of passed for each i with Discounted(values[i], sums[i], weight) ≤ bar.
// It returns the lowest of them all, or 0 if none is negative.
func Sift(passed []uint32, values []float32, sums []int32, weight, bar float32) float32 {
	checkPadded(len(sums))
	return sift(passed[:len(sums)/SiftWidth], values[:len(sums)], sums, weight, bar)
}

func siftPortable(passed []uint32, values []float32, sums []int32, weight, bar float32) (lowest float32) {
	clear(passed)
	for i, sum := range sums {
		score := Discounted(values[i], sum, weight)
		if score <= bar {
			passed[i/SiftWidth] |= 1 << (i % SiftWidth)
		}
		if score < lowest {
			lowest = score
		}
	}
	return lowest
}
