// Command gen writes package simd's assembly.
package main

import . "github.com/mmcloughlin/avo/build"

func main() {
	for _, element := range []element{single, double} {
		addTile(element, avx2)
		addTile(element, avx512)
		addScaled(element)
	}
	dot()
	subtractShorts()
	sift()
	addSquaredDistance()
	countAtMost()
	countFlags()
	sharedBits()
	transposeEight()
	eliminate(avx2)
	eliminate(avx512)
	constant := constants{}
	information(constant)
	centredDistances(constant)
	Generate()
}
