package simd

func productKernels() (tileKernel[float32], tileKernel[float64]) {
	if NEON {
		return tileKernel[float32]{16, addTile32NEON}, tileKernel[float64]{8, addTile64NEON}
	}
	return portableKernels()
}

//go:noescape
func addTile32NEON(depth int, a *rowStarts[float32], panel, c *float32, stride int)

//go:noescape
func addTile64NEON(depth int, a *rowStarts[float64], panel, c *float64, stride int)
