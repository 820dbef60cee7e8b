package normalise

import "slices"

// least moves the n least keys to the front, the greatest of them last, and
// returns them. It is quickselect with Lomuto's partition, which needs no branch.
func least(keys []uint64, n int) []uint64 {
	n = min(n, len(keys))
	x, k := keys, n-1
	for tries := 0; len(x) > 16 && tries < 64; tries++ {
		a, b, c := x[len(x)/4], x[len(x)/2], x[len(x)/4*3]
		pivot := max(min(a, b), min(max(a, b), c))
		below := partition(x, pivot)
		if k < below {
			x = x[:below]
			continue
		}
		if below == 0 { // the pivot is the least, so take out its equals
			if below = partition(x, pivot+1); k < below {
				return keys[:n]
			}
		}
		x, k = x[below:], k-below
	}
	slices.Sort(x)
	return keys[:n]
}

// partition moves the keys below the pivot to the front, and counts them.
func partition(x []uint64, pivot uint64) int {
	below := 0
	for i, key := range x {
		x[i], x[below] = x[below], key
		step := 0
		if key < pivot {
			step = 1
		}
		below += step
	}
	return below
}
