package simd

func productKernels() (tileKernel[float32], tileKernel[float64]) {
	switch {
	case AVX512:
		return tileKernel[float32]{64, addTile32AVX512}, tileKernel[float64]{32, addTile64AVX512}
	case AVX2:
		return tileKernel[float32]{16, addTile32AVX2}, tileKernel[float64]{8, addTile64AVX2}
	}
	return portableKernels()
}

func dot(x, y []float64) float64 {
	if AVX2 {
		return dotAVX2(x, y)
	}
	return dotPortable(x, y)
}

func addScaled(y []float64, alpha float64, x []float64) {
	if AVX2 {
		addScaled64AVX2(y, alpha, x)
		return
	}
	addScaledPortable(y, alpha, x)
}

func addScaled32(y []float32, alpha float32, x []float32) {
	if AVX2 {
		addScaled32AVX2(y, alpha, x)
		return
	}
	addScaledPortable(y, alpha, x)
}

func addSquaredDistance(y []float64, from float64, x []float64) {
	if AVX2 {
		addSquaredDistanceAVX2(y, from, x)
		return
	}
	addSquaredDistancePortable(y, from, x)
}

func countAtMost(x []float64, limit float64) int {
	if AVX2 {
		return countAtMostAVX2(x, limit)
	}
	return countAtMostPortable(x, limit)
}

func subtractShorts(sums []int32, row []Short, bits int, fetch *[Coming]*uint16) {
	if AVX2 {
		subtractShortsAVX2(sums, (*uint16)(&row[0]), shortBias(bits), fetch)
		return
	}
	subtractShortsPortable(sums, row, bits)
}

func sift(passed []uint32, values []float32, sums []int32, weight, bar float32) float32 {
	if AVX2 {
		return siftAVX2(passed, values, sums, weight, bar)
	}
	return siftPortable(passed, values, sums, weight, bar)
}

func transpose(to []uint16, stride int, rows [][]uint16) {
	if !AVX2 || len(rows) < 8 || len(rows[0]) < 16 {
		transposePortable(to, stride, rows)
		return
	}
	columns := len(rows[0])
	to = to[:(columns-1)*stride+len(rows)]
	for i := 0; i < len(rows); i += 8 {
		i := min(i, len(rows)-8)
		transposeEightAVX2(&to[i], stride, (*[8][]uint16)(rows[i:]), columns)
	}
}

func eliminate(to, from *Moments, u []float64, terms []Term, along float64, mask uint64) uint64 {
	switch {
	case AVX512:
		return eliminateAVX512(to, from, u, terms, along, LeastVariance, mask)
	case AVX2:
		return eliminateAVX2(to, from, u, terms, along, LeastVariance, mask)
	}
	return eliminatePortable(to, from, u, terms, along, mask)
}

func countFlags(counts *FlagCounts, rows []Flags, picked []int) {
	if AVX2 && len(picked) > 0 {
		countFlagsAVX2(&counts[0][0], &rows[0][0], picked, flagBatch)
		return
	}
	countFlagsPortable(counts, rows, picked)
}

// informationVectors and centredDistancesVectors return how many of the first values they have done.
func informationVectors(x []float64) int {
	if AVX2 {
		return informationAVX2(x)
	}
	return 0
}

func centredDistancesVectors(cells []float32, from, own float64, x, centres []float64) int {
	whole := len(cells) / 4 * 4
	if !AVX2 || whole == 0 {
		return 0
	}
	centredDistancesAVX2(cells[:whole], from, own, &x[0], &centres[0])
	return whole
}
