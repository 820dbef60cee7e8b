package normalise

import (
	"math"
	"slices"

	"golang.org/x/sync/errgroup"
)

// Log2 replaces each value x of sample j by log2(x/factors[j] + 1). No value may be negative.
func Log2(rows [][]float64, factors []float64, threads int) {
	inBlocks(rows, 256, threads, func(block [][]float64) {
		for _, row := range block {
			for j, v := range row {
				if row[j] = v/factors[j] + 1; !math.IsNaN(v) {
					row[j] = log2(row[j])
				}
			}
		}
	})
}

// inBlocks works through the items on several threads.
func inBlocks[T any](items []T, size, threads int, work func(block []T)) {
	var group errgroup.Group
	group.SetLimit(threads)
	for block := range slices.Chunk(items, size) {
		group.Go(func() error {
			work(block)
			return nil
		})
	}
	_ = group.Wait()
}

// steps holds 1/c and log2(c) for c = 1, 1 + 1/256, …
var steps = func() (t [256]struct{ inverse, log float64 }) {
	for i := range t {
		c := 1 + float64(i)/256
		t[i].inverse, t[i].log = 1/c, math.Log(c)/math.Ln2
	}
	return t
}()

// log2 is several times quicker than math.Log2, for x ≥ 1. With x = 2ᵉ·c·(1+r)
// and r < 1/256, six terms of the series of ln(1+r) leave an error below 1e-17.
func log2(x float64) float64 {
	const fraction, one = 1<<52 - 1, 1023 << 52
	b := math.Float64bits(x)
	step := &steps[b>>44&255]
	r := (math.Float64frombits(b&(fraction>>8)|one) - 1) * step.inverse
	r2 := r * r
	ln := r + r2*(-1./2+r*(1./3)+r2*(-1./4+r*(1./5)-r2*(1./6)))
	return float64(int(b>>52)-1023) + (step.log + ln*math.Log2E)
}
