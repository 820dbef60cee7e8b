package infer

import (
	"math"

	"mirgrid/jobs"
)

// maxSide bounds a block of pairs, and with it a shard's memory.
const maxSide = 2048

// block is a rectangle of pairs, as spans of the lists of sources and of targets.
type block struct{ sources, targets jobs.Span }

// layout shares the pairs of one method among its shards.
type layout struct {
	blocks  []block
	seconds float64
}

// tiled cuts the pairs into blocks that are about square. Of a square matrix it
// keeps one triangle, so it suits symmetric methods alone.
func (s shape) tiled(pairSeconds float64) layout {
	pairs := min(maxSide*maxSide, math.Ceil(jobs.ShardSeconds/pairSeconds))
	shorter := min(math.Sqrt(pairs), float64(min(s.Sources, s.Targets)))
	side := int(math.Ceil(pairs / shorter))
	rows, columns := ceilDiv(s.Sources, side), ceilDiv(s.Targets, side)
	var l layout
	for i := range rows {
		for j := range columns {
			if b := (block{jobs.Split(s.Sources, rows, i), jobs.Split(s.Targets, columns, j)}); i <= j || !s.square() {
				l.blocks = append(l.blocks, b)
				l.seconds += pairSeconds * float64(b.pairs())
			}
		}
	}
	return l
}

// banded cuts the targets into bands, each with all the sources.
func (s shape) banded(targetSeconds float64) layout { return s.batched(1, targetSeconds) }

// batched is banded for a method that takes so many targets at once.
func (s shape) batched(size int, batchSeconds float64) layout {
	batches := ceilDiv(s.Targets, size)
	l := layout{seconds: batchSeconds * float64(batches)}
	bands := max(jobs.ShardsFor(batches, l.seconds), min(batches, ceilDiv(s.Sources*s.Targets, maxSide*maxSide)))
	for band := range bands {
		l.blocks = append(l.blocks, block{jobs.Span{End: s.Sources}, s.targetsOf(size, jobs.Split(batches, bands, band))})
	}
	return l
}

// targetsOf returns the targets in some batches of a size.
func (s shape) targetsOf(size int, batches jobs.Span) jobs.Span {
	return jobs.Span{Start: size * batches.Start, End: min(size*batches.End, s.Targets)}
}

func (b block) pairs() int { return b.sources.Len() * b.targets.Len() }

func (l layout) pairs() (n int64) {
	for _, b := range l.blocks {
		n += int64(b.pairs())
	}
	return n
}

// memory is for one block's scores, their codes and the stored copies.
func (l layout) memory() int64 { return 24 * l.pairs() / int64(len(l.blocks)) }

func ceilDiv(a, b int) int { return (a + b - 1) / b }

func cut[T any](items []T, span jobs.Span) []T { return items[span.Start:span.End] }
