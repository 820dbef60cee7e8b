package simd

import (
	"math"
	"math/rand/v2"
	"slices"
	"testing"

	"gonum.org/v1/gonum/floats"
)

func normalRows[T Float](random *rand.Rand, rows, length int) [][]T {
	matrix := make([][]T, rows)
	for i := range matrix {
		for range length {
			matrix[i] = append(matrix[i], T(random.NormFloat64()))
		}
	}
	return matrix
}

func testProduct[T Float](t *testing.T, tolerance float64) {
	random := rand.New(rand.NewPCG(1, 1))
	for range 15 {
		length := 1 + random.IntN(2*depthStep+9)
		a, b := normalRows[T](random, 1+random.IntN(20), length), normalRows[T](random, 1+random.IntN(panelColumns+40), length)
		widest := Product(a, b)
		EachKernels(func() {
			product, reversed := Product(a, b), Product(b, a)
			if !slices.Equal(product, widest) {
				t.Fatalf("%s differs from the widest kernel", Kernels())
			}
			for at, got := range product {
				i, j, want := at/len(b), at%len(b), 0.0
				for k := range length {
					want += float64(a[i][k]) * float64(b[j][k])
				}
				if math.Abs(float64(got)-want) > tolerance || got != reversed[j*len(a)+i] {
					t.Fatalf("%s: a[%d]·b[%d] is %g, and %g reversed; want %g", Kernels(), i, j, got, reversed[j*len(a)+i], want)
				}
			}
			upper, whole := make([]T, len(b)*len(b)), Product(b, b)
			AddUpperProduct(upper, b)
			for i := range b {
				if from, to := i*len(b)+i, (i+1)*len(b); !slices.Equal(upper[from:to], whole[from:to]) {
					t.Fatalf("%s: row %d of the upper product differs", Kernels(), i)
				}
			}
		})
	}
}

func TestProductEqualsPlainSums(t *testing.T) {
	testProduct[float32](t, 1e-4)
	testProduct[float64](t, 1e-12)
}

// (1 + 2⁻¹²)² lies halfway between two float32s, so a term that is too small for
// a float64 to notice decides the rounding.
func TestProductRoundsEachTermOnce(t *testing.T) {
	const x = 1 + 0x1p-12
	EachKernels(func() {
		got := Product([][]float32{{0x1p-70, x}, {-0x1p-70, x}, {0, x}}, [][]float32{{1, x}})
		if want := []float32{1 + 0x1p-11 + 0x1p-23, 1 + 0x1p-11, 1 + 0x1p-11}; !slices.Equal(got, want) {
			t.Errorf("%s: got %x, want %x", Kernels(), got, want)
		}
	})
}

func testAddScaled[T Float](t *testing.T, addScaled func(y []T, alpha T, x []T)) {
	for length := range 80 {
		v := normalRows[T](rand.New(rand.NewPCG(2, 2)), 2, length)
		want := slices.Clone(v[0])
		addScaledPortable(want, 0.3, v[1])
		if addScaled(v[0], 0.3, v[1]); !slices.Equal(v[0], want) {
			t.Fatalf("AddScaled of %d is %v, want %v", length, v[0], want)
		}
	}
}

func TestVectorKernelsEqualTheirTwins(t *testing.T) {
	random := rand.New(rand.NewPCG(2, 2))
	for length := range 80 {
		v := normalRows[float64](random, 2, length)
		if got, want := Dot(v[0], v[1]), dotPortable(v[0], v[1]); got != want || math.Abs(got-floats.Dot(v[0], v[1])) > 1e-13 {
			t.Fatalf("Dot of %d is %g, want %g", length, got, want)
		}
	}
	testAddScaled(t, AddScaled)
	testAddScaled(t, AddScaled32)
}
