package forest

import (
	"slices"
	"testing"
)

func TestKernelsGiveTheSameBits(t *testing.T) {
	widest := lanes
	if widest == 0 {
		t.Skip("needs AVX2")
	}
	defer func() { lanes = widest }()
	for name, kind := range kinds {
		for _, shape := range [][2]int{{5, 3}, {64, 90}, {216, 1200}, {1500, 300}} {
			rows := correlated(kind, shape[1], shape[0], 3)
			r := ranked(t, rows)
			var portable []float64
			for lanes = 0; lanes <= widest; lanes += 8 {
				got, err := r.Genie3(t.Context(), rows[1], 1, 1+3000/shape[0], 4)
				if lanes == 0 {
					portable = got
				}
				if err != nil || !slices.Equal(got, portable) {
					t.Errorf("%s %v: %d lanes differ from the portable code (error %v)", name, shape, lanes, err)
				}
			}
		}
	}
}
