package simd

// Dot returns x·y.
func Dot(x, y []float64) float64 { return dot(x, y[:len(x)]) }

// AddScaled adds alpha·x to y.
func AddScaled(y []float64, alpha float64, x []float64) { addScaled(y[:len(x)], alpha, x) }

// AddScaled32 is AddScaled in float32.
func AddScaled32(y []float32, alpha float32, x []float32) { addScaled32(y[:len(x)], alpha, x) }

// dotPortable adds in the kernel's order: four vectors of four sums, then one
// vector, and then one term at a time.
func dotPortable(x, y []float64) float64 {
	var sums [4][4]float64
	for _, vectors := range [...]int{4, 1} {
		for len(x) >= 4*vectors {
			for v := range vectors {
				s, a, b := &sums[v], (*[4]float64)(x), (*[4]float64)(y)
				s[0], s[1], s[2], s[3] = s[0]+float64(a[0]*b[0]), s[1]+float64(a[1]*b[1]), s[2]+float64(a[2]*b[2]), s[3]+float64(a[3]*b[3])
				x, y = x[4:], y[4:]
			}
		}
	}
	lane := func(i int) float64 { return (sums[0][i] + sums[1][i]) + (sums[2][i] + sums[3][i]) }
	total := (lane(0) + lane(2)) + (lane(1) + lane(3))
	for i, v := range x {
		total += float64(v * y[i])
	}
	return total
}

func addScaledPortable[T Float](y []T, alpha T, x []T) {
	for i, v := range x {
		y[i] += T(alpha * v) //nolint:unconvert // it forbids fusing
	}
}
