package main

import (
	. "github.com/mmcloughlin/avo/build"
	. "github.com/mmcloughlin/avo/operand"
	. "github.com/mmcloughlin/avo/reg"
)

func (w width) scanKeys() {
	function("scanKeys"+w.name,
		"func(keys *uint32, rows, rankBits int, total float32, scores, cuts *int32)",
		"scores the split after each row of sorted keys, and stores each lane's",
		"best score and the rank at which it is first reached.")
	keys := argument("keys")
	last := end(keys, argument("rows"), w.bytes)
	SUBQ(I32(w.bytes), last)
	total := w.vector()
	VBROADCASTSS(Load(Param("total"), XMM()), total)
	rankBits, loadBits, sumShift := w.broadcast(argument("rankBits")), w.constant(32), w.constant(weightBits)
	VPSUBD(rankBits, loadBits, loadBits)
	VPADDD(rankBits, sumShift, sumShift)
	weightMask := w.constant(1<<weightBits - 1)

	weight, sum, best, cut := w.constant(0), w.constant(0), w.constant(-1), w.constant(0)
	rank := w.vector()
	VMOVUPS(Mem{Base: keys}, rank)
	VPSRLVD(loadBits, rank, rank)
	loop("row", keys, w.bytes, last, func() {
		key, field, following := w.vector(), w.vector(), w.vector()
		VMOVUPS(Mem{Base: keys}, key)
		w.and(weightMask, key, field)
		VPADDD(field, weight, weight)
		VPSLLVD(rankBits, key, field)
		VPSRAVD(sumShift, field, field)
		VPADDD(field, sum, sum)

		VMOVUPS(Mem{Base: keys, Disp: w.bytes}, following)
		VPSRLVD(loadBits, following, following)
		w.keepBest(w.score(sum, weight, total), rank, following, best, cut)
		VMOVAPS(following, rank)
	})
	VMOVUPS(best, Mem{Base: argument("scores")})
	VMOVUPS(cut, Mem{Base: argument("cuts")})
	VZEROUPPER()
	RET()
}

// score returns sum² / (weight × (total − weight)) as float32s.
func (w width) score(sum, weight, total VecVirtual) VecVirtual {
	score, left, right := w.vector(), w.vector(), w.vector()
	VCVTDQ2PS(weight, left)
	VSUBPS(left, total, right)
	VMULPS(left, right, left)
	VCVTDQ2PS(sum, score)
	VMULPS(score, score, score)
	VDIVPS(left, score, score)
	return score
}

// keepBest updates best and cut in the lanes where the score is higher and the
// following rank differs. Scores are not negative, so they compare as integers.
func (w width) keepBest(score, rank, following, best, cut VecVirtual) {
	if w.wide() {
		differs, better := K(), K()
		VPCMPGTD(rank, following, differs)
		VPCMPGTD(best, score, differs, better)
		VPMAXSD(score, best, differs, best)
		VMOVDQA32(rank, better, cut)
		return
	}
	mask := w.vector()
	VPCMPEQD(rank, following, mask)
	VPOR(mask, score, score)
	VPCMPGTD(best, score, mask)
	VPMAXSD(score, best, best)
	VPBLENDVB(mask, rank, cut, cut)
}

// separating works on 16-bit ranks, so AVX2 covers a whole run.
func separating() {
	function("separatingAVX2", "func(ranks *uint16, stride int, node *int32, left, size int) uint32",
		"returns two bits for each of 16 columns of ranks, set if the column",
		"separates the node's first left samples from the rest.")
	ranks, stride, node := argument("ranks"), argument("stride"), argument("node")
	middle, last := end(node, argument("left"), 4), end(node, argument("size"), 4)
	span := func(label string, until Register) (low, high VecVirtual) {
		low, high = YMM(), YMM()
		VPCMPEQW(low, low, low)
		VPXOR(high, high, high)
		loop(label, node, 4, until, func() {
			row := GP64()
			MOVLQSX(Mem{Base: node}, row)
			IMULQ(stride, row)
			VPMINUW(Mem{Base: ranks, Index: row, Scale: 2}, low, low)
			VPMAXUW(Mem{Base: ranks, Index: row, Scale: 2}, high, high)
		})
		return low, high
	}
	low, high := span("first", middle)
	otherLow, otherHigh := span("second", last)

	Comment("The sides overlap if the higher of their lows is at most the lower of their highs.")
	VPMAXUW(otherLow, low, low)
	VPMINUW(otherHigh, high, high)
	VPMINUW(low, high, high)
	VPCMPEQW(low, high, high)
	mask := GP32()
	VPMOVMSKB(high, mask)
	NOTL(mask)
	Store(mask, ReturnIndex(0))
	VZEROUPPER()
	RET()
}
