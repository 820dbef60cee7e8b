package simd

// The product is blocked as in Goto and van de Geijn (2008): a kernel keeps a
// tile of the result in registers while it walks a packed panel of b.
const (
	tileRows = 6
	// depthStep terms are summed before they join the result. It fixes the
	// order of rounding, so it is the same for every instruction set.
	depthStep = 256
	// panelColumns of b at that depth stay in the second-level cache.
	panelColumns = 128
)

// rowStarts points to a tile's rows of a, and then to a row of the next tile,
// which a kernel may have the processor fetch meanwhile.
type rowStarts[T Float] = [tileRows + 1]*T

// tileKernel adds to a tile of c, whose rows are stride elements apart, the
// products of six rows of a with a packed panel.
type tileKernel[T Float] struct {
	columns int
	add     func(depth int, a *rowStarts[T], panel, c *T, stride int)
}

func portableKernels() (tileKernel[float32], tileKernel[float64]) {
	return tileKernel[float32]{portableColumns, addTile32Portable}, tileKernel[float64]{portableColumns, addTile64Portable}
}

func productKernel[T Float]() tileKernel[T] {
	single, double := productKernels()
	if kernel, fits := any(single).(tileKernel[T]); fits {
		return kernel
	}
	return any(double).(tileKernel[T])
}

// Product returns a·bᵀ, row by row: element i*len(b)+j is a[i]·b[j]. An
// element depends on those two rows alone, not on their order or position.
func Product[T Float](a, b [][]T) []T {
	c := make([]T, len(a)*len(b))
	AddProduct(c, a, b)
	return c
}

// AddProduct adds a·bᵀ to c. It copies b, so b should be the smaller.
func AddProduct[T Float](c []T, a, b [][]T) { addProduct(c, a, b, false) }

// AddUpperProduct adds a·aᵀ to c in half the time, by leaving the elements below
// the diagonal undefined.
func AddUpperProduct[T Float](c []T, a [][]T) { addProduct(c, a, a, true) }

func addProduct[T Float](c []T, a, b [][]T, upper bool) {
	if len(a) == 0 || len(b) == 0 {
		return
	}
	c = c[:len(a)*len(b)]
	kernel, length := productKernel[T](), len(a[0])
	packed := make([]T, min(length, depthStep)*min(panelColumns, len(b)+kernel.columns))
	edge := make([]T, tileRows*kernel.columns)
	for first := 0; first < len(b); first += panelColumns {
		panel := b[first:min(first+panelColumns, len(b))]
		for from := 0; from < length; from += depthStep {
			depth := min(depthStep, length-from)
			pack(packed, panel, from, depth, kernel.columns)
			for i := 0; i < len(a) && (!upper || i < first+len(panel)); i += tileRows {
				var starts rowStarts[T]
				rows := min(tileRows, len(a)-i)
				for r := range tileRows {
					starts[r] = &a[i+min(r, rows-1)][from : from+depth][0]
				}
				for j := 0; j < len(panel); j += kernel.columns {
					if upper && first+j+kernel.columns <= i {
						continue
					}
					tile, columns := c[i*len(b)+first+j:], min(kernel.columns, len(panel)-j)
					starts[tileRows] = &a[min(i+tileRows+j/kernel.columns%tileRows, len(a)-1)][from]
					if rows == tileRows && columns == kernel.columns {
						kernel.add(depth, &starts, &packed[j*depth], &tile[0], len(b))
						continue
					}
					copyTile(edge, kernel.columns, tile, len(b), rows, columns)
					kernel.add(depth, &starts, &packed[j*depth], &edge[0], kernel.columns)
					copyTile(tile, len(b), edge, kernel.columns, rows, columns)
				}
			}
		}
	}
}

// pack interleaves the rows, width at a time, so that a kernel reads straight on.
func pack[T Float](packed []T, rows [][]T, from, depth, width int) {
	for j := 0; j < len(rows); j += 4 { // every width is a multiple of four
		row := func(i int) []T { return rows[min(j+i, len(rows)-1)][from:][:depth] }
		a, b, c, d, lanes := row(0), row(1), row(2), row(3), packed[j/width*width*depth+j%width:]
		for k := range a {
			four := (*[4]T)(lanes[k*width:])
			four[0], four[1], four[2], four[3] = a[k], b[k], c[k], d[k]
		}
	}
}

func copyTile[T Float](to []T, toStride int, from []T, fromStride, rows, columns int) {
	for r := range rows {
		copy(to[r*toStride:][:columns], from[r*fromStride:])
	}
}
