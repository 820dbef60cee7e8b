// Package simd holds the vector kernels that several jobs share. Each has a
// portable twin, and all its forms give the same bytes.
//
// On arm64 Go fuses a product with the sum that takes it, and rounds once where
// amd64 rounds twice. A conversion, as in float64(x*y) + z, forbids that.
package simd

import (
	"os"
	"runtime"

	"golang.org/x/sys/cpu"
)

//go:generate go run -C gen . -out ../kernels_amd64.s -stubs ../kernels_amd64.go -pkg simd

// The instruction sets in use. MIRGRID_KERNELS=portable or avx2 lowers them.
var (
	AVX2 = cpu.X86.HasAVX2 && cpu.X86.HasFMA && cpu.X86.HasBMI2 && os.Getenv("MIRGRID_KERNELS") != "portable"

	AVX512 = AVX2 && cpu.X86.HasAVX512F && cpu.X86.HasAVX512BW && cpu.X86.HasAVX512DQ && cpu.X86.HasAVX512VL &&
		os.Getenv("MIRGRID_KERNELS") != "avx2"

	NEON = runtime.GOARCH == "arm64" && os.Getenv("MIRGRID_KERNELS") != "portable"
)

// Kernels names the instruction set in use.
func Kernels() string {
	switch {
	case AVX512:
		return "avx512"
	case AVX2:
		return "avx2"
	case NEON:
		return "neon"
	}
	return "portable"
}

// EachKernels calls test with each instruction set that the processor has, widest
// first. It is for tests, and nothing else may run meanwhile.
func EachKernels(test func()) {
	for _, set := range []*bool{&AVX512, &AVX2, &NEON} {
		if *set {
			test()
			*set = false
			defer func() { *set = true }()
		}
	}
	test()
}

// Float is an element of a vector.
type Float interface{ float32 | float64 }
