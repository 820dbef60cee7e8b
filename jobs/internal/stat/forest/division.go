package forest

import "math"

// A column is one regulator's ranks, within a matrix of them. It is kept small
// enough for the compiler to hold it in registers.
type column struct {
	regulator, stride int32
	first             []uint16 // the matrix from the column's first cell on
}

func (c column) rank(sample int32) uint16 { return c.first[int(sample)*int(c.stride)] }

func (c column) highest(samples []int32) (rank uint16) {
	high := 0
	for _, s := range samples {
		high = max(high, int(c.rank(s)))
	}
	return uint16(high)
}

// A division tallies the samples that a split sends each way, each once.
type division struct {
	origin       float64 // subtracted from responses, for precision
	count, left  int
	sum, leftSum float64
}

// divide moves the samples whose rank is at most cut to samples[:left], keeping
// both sides in order. middle is the cut that lies halfway between the sides.
// No branch depends on the data, as none could be predicted.
func (d *division) divide(samples, spare []int32, response []float64, by column, cut uint16) (left int, middle uint16) {
	// Counted upwards from the cut and around, the right side's lowest rank is
	// the nearest, and the left side's highest the farthest.
	nearest, farthest := math.MaxUint16, 0
	sum, leftSum := d.sum, d.leftSum
	for i, s := range samples {
		beyond := int(by.rank(s)) - int(cut) - 1
		nearest, farthest = min(nearest, beyond&math.MaxUint16), max(farthest, beyond&math.MaxUint16)
		goesLeft := beyond >> 31 // all ones or all zeros
		samples[left], spare[i-left] = s, s
		left -= goesLeft
		y := response[s] - d.origin
		sum += y
		leftSum += math.Float64frombits(math.Float64bits(y) & uint64(goesLeft))
	}
	copy(samples[left:], spare)
	d.count, d.left, d.sum, d.leftSum = d.count+len(samples), d.left+left, sum, leftSum
	return left, uint16(int(cut) + 1 + (nearest+farthest-maxLevels)>>1)
}

// gain is the reduction in the sum of squares.
func (d *division) gain() float64 {
	count, left := float64(d.count), float64(d.left)
	excess := d.leftSum*count - d.sum*left
	return excess * excess / (count * left * (count - left))
}
