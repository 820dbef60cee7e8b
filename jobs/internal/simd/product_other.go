//go:build !amd64 && !arm64

package simd

func productKernels() (tileKernel[float32], tileKernel[float64]) { return portableKernels() }
