package main

import (
	. "github.com/mmcloughlin/avo/build"
	. "github.com/mmcloughlin/avo/operand"
	. "github.com/mmcloughlin/avo/reg"
)

// A search holds what lasts from one vector of candidates to the next. The
// merges need every vector register, so its vectors are on the stack.
type search struct {
	candidate                                       Register
	total, rankBits, loadBits, sumShift, weightMask Mem
	places, limit                                   Mem // each lane's first place, and that of the deal's end
}

func searchAVX2() {
	const lanes = vectorBytes / 4
	firstPlaces := GLOBL("firstPlaces", RODATA|NOPTR)
	for lane := range lanes {
		DATA(4*lane, U32(lane<<16))
	}
	TEXT("searchVector", NOSPLIT, "func(found *struct{ scores, places [8]int32 }, keys *uint32, ranks, next *uint16, candidates int, "+
		"rows *int, loads *uint32, size, rankBits int, total float32, network []int32)")
	total, rankBits, loadBits, sumShift := YMM(), broadcast(argument("rankBits")), constant(32), constant(weightBits)
	VBROADCASTSS(address("total"), total) // Load would mix in an SSE move, which stalls
	VPSUBD(rankBits, loadBits, loadBits)
	VPADDD(rankBits, sumShift, sumShift)
	candidates := argument("candidates")
	limit := broadcast(candidates)
	VPSLLD(Imm(16), limit, limit)
	s := search{
		GP64(), keep(total), keep(rankBits), keep(loadBits), keep(sumShift), keep(constant(1<<weightBits - 1)),
		keep(fetch(firstPlaces)), keep(limit),
	}
	step := keep(constant(lanes << 16))
	VMOVDQU(filled(true), Mem{Base: argument("found")})

	XORQ(s.candidate, s.candidate)
	loop("vector", s.candidate, lanes, candidates, func() {
		s.sortBlocks()
		mergeBlocks()
		s.offer(s.scan())
		places := fetch(s.places)
		VPADDD(step, places, places)
		VMOVDQU(places, s.places)
	})
	VZEROUPPER()
	RET()
}

// column returns the address of the vector's first lane in the first row of a deal.
func (s search) column(deal string) Register {
	column := GP64()
	LEAQ(Mem{Base: argument(deal), Index: s.candidate, Scale: 2}, column)
	return column
}

// sortBlocks packs the keys, and sorts each block of rows in registers.
// It prefetches each row's next cache line.
func (s search) sortBlocks() {
	ranks := s.column("ranks")
	keys, rows, loads, loadBits := argument("keys"), argument("rows"), argument("loads"), fetch(s.loadBits)
	pack := func(i int) VecVirtual {
		row, key, load := GP64(), YMM(), YMM()
		MOVQ(Mem{Base: rows, Disp: 8 * i}, row)
		VPMOVZXWD(Mem{Base: ranks, Index: row, Scale: 2}, key)
		PREFETCHT0(Mem{Base: ranks, Index: row, Scale: 2, Disp: 32})
		VPSLLVD(loadBits, key, key)
		VPBROADCASTD(Mem{Base: loads, Disp: 4 * i}, load)
		VPOR(load, key, key)
		return key
	}
	loop("block", keys, blockRows*vectorBytes, end(keys, argument("size"), vectorBytes), func() {
		emit(sorting(sequence(blockRows)), pack, func(i int) Mem { return Mem{Base: keys, Disp: i * vectorBytes} })
		ADDQ(Imm(8*blockRows), rows)
		ADDQ(Imm(4*blockRows), loads)
	})
}

// mergeBlocks runs a sorting network whose items are whole blocks and whose
// comparator merges two of them.
func mergeBlocks() {
	keys, pair := argument("keys"), Load(Param("network").Base(), GP64())
	last := end(pair, Load(Param("network").Len(), GP64()), 4)
	CMPQ(pair, last)
	JE(LabelRef("sorted"))
	loop("merge", pair, 8, last, func() {
		blocks := [2]Register{GP64(), GP64()}
		for i, block := range blocks {
			MOVLQSX(Mem{Base: pair, Disp: 4 * i}, block)
			IMUL3Q(U32(blockRows*vectorBytes), block, block)
			ADDQ(keys, block)
		}
		row := func(i int) Mem { return Mem{Base: blocks[i/blockRows], Disp: i % blockRows * vectorBytes} }
		emit(merging(sequence(2*blockRows)), func(i int) VecVirtual { return fetch(row(i)) }, row)
	})
	Label("sorted")
}

// emit runs a network in registers. A row is loaded at its first use and stored
// at its last, which lets 16 rows pass through AVX2's 16 registers.
func emit(network []comparator, load func(row int) VecVirtual, home func(row int) Mem) {
	rows, lastUse := map[int]VecVirtual{}, lastUses(network)
	for step, c := range network {
		for _, i := range c {
			if rows[i] == nil {
				rows[i] = load(i)
			}
		}
		low := YMM()
		VPMINUD(rows[c[0]], rows[c[1]], low)
		VPMAXUD(rows[c[0]], rows[c[1]], rows[c[1]])
		rows[c[0]] = low
		for _, i := range c {
			if lastUse[i] == step {
				VMOVDQU(rows[i], home(i))
			}
		}
	}
}

// scan returns each lane's best score, sum² / (weight × (total − weight)), and the
// rank at which it is first reached. Scores are not negative, so they compare as
// integers; a split between equal ranks scores -1. It prefetches the next deal.
func (s search) scan() (best, cut VecVirtual) {
	keys := argument("keys")
	last := end(keys, argument("size"), vectorBytes)
	total, rankBits, loadBits, sumShift, weightMask := fetch(s.total), fetch(s.rankBits), fetch(s.loadBits), fetch(s.sumShift), fetch(s.weightMask)
	weight, sum, best, cut := filled(false), filled(false), filled(true), filled(false)
	key, rank := fetch(Mem{Base: keys}), YMM()
	VPSRLVD(loadBits, key, rank)
	ADDQ(Imm(vectorBytes), keys)
	rows, nextDeal := argument("rows"), s.column("next")
	loop("row", keys, vectorBytes, last, func() {
		row := GP64()
		MOVQ(Mem{Base: rows}, row)
		PREFETCHT1(Mem{Base: nextDeal, Index: row, Scale: 2})
		ADDQ(Imm(8), rows)

		score, left, right := YMM(), YMM(), YMM()
		VPAND(weightMask, key, left)
		VPADDD(left, weight, weight)
		VPSLLVD(rankBits, key, score)
		VPSRAVD(sumShift, score, score)
		VPADDD(score, sum, sum)
		VCVTDQ2PS(weight, left)
		VSUBPS(left, total, right)
		VMULPS(left, right, left)
		VCVTDQ2PS(sum, score)
		VMULPS(score, score, score)
		VDIVPS(left, score, score)

		following, mask := YMM(), YMM()
		VMOVDQU(Mem{Base: keys}, key)
		VPSRLVD(loadBits, key, following)
		VPCMPEQD(rank, following, mask)
		VPOR(mask, score, score)
		VPCMPGTD(best, score, mask)
		VPMAXSD(score, best, best)
		VPBLENDVB(mask, rank, cut, cut)
		VMOVDQA(following, rank)
	})
	return best, cut
}

// offer keeps the scores that beat their lane's, unless the lane is past the deal.
func (s search) offer(best, cut VecVirtual) {
	found, better, dealt := Mem{Base: argument("found")}, YMM(), fetch(s.limit)
	VPCMPGTD(found, best, better)
	VPCMPGTD(s.places, dealt, dealt)
	VPAND(dealt, better, better)
	VPOR(s.places, cut, cut)
	for i, value := range []VecVirtual{best, cut} {
		kept := fetch(found.Offset(i * placesAt))
		VPBLENDVB(better, value, kept, kept)
		VMOVDQU(kept, found.Offset(i*placesAt))
	}
}
