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
				row[j] = math.Log2(v/factors[j] + 1)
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
