// Command gen writes the forest's vector kernels: with avo for AVX2, and as text
// for NEON. Both sort with the networks of network.go.
package main

import (
	"log"
	"os"

	"github.com/mmcloughlin/avo/build"
)

// These repeat constants of package forest.
const (
	blockRows  = 8
	weightBits = 3
	runLength  = 16
	batch      = 16
	placesAt   = 32 // the offset of laneOffers.places
)

func main() {
	separatingAVX2()
	searchAVX2()
	sieveAVX2()
	build.Generate()
	if err := os.WriteFile("../kernels_arm64.s", neonKernels(), 0o644); err != nil {
		log.Fatal(err)
	}
}
