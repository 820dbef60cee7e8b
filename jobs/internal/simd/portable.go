package simd

import (
	"math"
	"unsafe"
)

// portableColumns is the width of the portable tile.
const portableColumns = 4

// addTile64Portable rounds each multiply-add once, as the vector kernels do.
func addTile64Portable(depth int, a *rowStarts[float64], panel, c *float64, stride int) {
	columns := unsafe.Slice((*[portableColumns]float64)(unsafe.Pointer(panel)), depth)
	tile := unsafe.Slice(c, (tileRows-1)*stride+portableColumns)
	for r, row := range a[:tileRows] {
		var s0, s1, s2, s3 float64
		for k, x := range unsafe.Slice(row, depth) {
			y := &columns[k]
			s0, s1, s2, s3 = math.FMA(x, y[0], s0), math.FMA(x, y[1], s1), math.FMA(x, y[2], s2), math.FMA(x, y[3], s3)
		}
		for j, sum := range [...]float64{s0, s1, s2, s3} {
			tile[r*stride+j] += sum
		}
	}
}

func addTile32Portable(depth int, a *rowStarts[float32], panel, c *float32, stride int) {
	columns := unsafe.Slice((*[portableColumns]float32)(unsafe.Pointer(panel)), depth)
	tile := unsafe.Slice(c, (tileRows-1)*stride+portableColumns)
	for r, row := range a[:tileRows] {
		var sums [portableColumns]float32
		for k, x := range unsafe.Slice(row, depth) {
			for j, y := range &columns[k] {
				product, before := float64(x)*float64(y), float64(sums[j]) // both exact
				sum := product + before
				if math.Float64bits(sum)&belowHalfway == 0 {
					sum = offHalfway(sum, product, before)
				}
				sums[j] = float32(sum)
			}
		}
		for j, sum := range sums {
			tile[r*stride+j] += sum
		}
	}
}

// belowHalfway is the bits that are 0 in a float64 halfway between two float32s.
const belowHalfway = 1<<28 - 1

// offHalfway moves sum, which is a + b rounded, one step towards the exact sum.
// Rounding it to a float32 then gives what a single rounding would.
func offHalfway(sum, a, b float64) float64 {
	ofB := sum - a
	if lost := (a - (sum - ofB)) + (b - ofB); lost != 0 && !math.IsNaN(lost) { // Knuth's two-sum
		return math.Nextafter(sum, math.Copysign(math.Inf(1), lost))
	}
	return sum
}
