//go:build !amd64 && !arm64

package forest

func separatingVector(*uint16, int, int, *int32, int, int) (candidate, cut int) {
	panic("forest: this processor has no vector kernels")
}

func searchVector(*laneOffers, *uint32, *uint16, *uint16, int, *int, *uint32, int, int, float32, []int32) {
	panic("forest: this processor has no vector kernels")
}

func sieveVector(*[Batch]uint32, *laneLoads, *balance, *uint16, *bool, int, int) {
	panic("forest: this processor has no vector kernels")
}
