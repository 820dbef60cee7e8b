package infer

import "math"

// featureBits holds a feature's number.
const featureBits = 17

// pair is a source and a target, which sort in that order.
type pair uint64

func newPair(source, target int) pair { return pair(source)<<featureBits | pair(target) }

func (p pair) source() int { return int(p >> featureBits) }
func (p pair) target() int { return int(p & (maxFeatures - 1)) }

// edgeKey is a pair below its consensus score. Ascending keys put the best edge
// first, and equal ones in the order of their names.
type edgeKey uint64

// bitsOfOne is the float32 1. The bits of a score from 0 to 1 rise with it, and fit in 30.
const bitsOfOne = 0x3f800000

func newEdgeKey(score float32, p pair) edgeKey {
	return edgeKey(bitsOfOne-math.Float32bits(score))<<(2*featureBits) | edgeKey(p)
}

// reversed is the key of the same score from the target to the source.
func (k edgeKey) reversed() edgeKey {
	return newEdgeKey(k.score(), newPair(k.pair().target(), k.pair().source()))
}

func (k edgeKey) pair() pair     { return pair(k & (1<<(2*featureBits) - 1)) }
func (k edgeKey) score() float32 { return math.Float32frombits(bitsOfOne - uint32(k>>(2*featureBits))) }

// scoreLevel is a consensus score's bin in a histogram.
func scoreLevel(score float32) int { return min(int(score*levels), levels-1) }

// edge is one row of the edge table.
type edge struct {
	key edgeKey
	// codes has one for each of the ensemble's scores.
	codes []uint16
	// support counts the resamples that keep it.
	support int
}
