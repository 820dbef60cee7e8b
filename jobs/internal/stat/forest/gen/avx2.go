package main

import (
	. "github.com/mmcloughlin/avo/build"
	. "github.com/mmcloughlin/avo/operand"
	. "github.com/mmcloughlin/avo/reg"
)

const vectorBytes = 32

func argument(name string) Register { return Load(Param(name), GP64()) }

func address(name string) Mem {
	parameter, err := Param(name).Resolve()
	if err != nil {
		panic(err)
	}
	return parameter.Addr
}

// loop emits body until counter, which must start below end, reaches it.
func loop(label string, counter Register, step int, end Op, body func()) {
	Label(label)
	body()
	ADDQ(I32(step), counter)
	CMPQ(counter, end)
	JB(LabelRef(label))
}

// end returns the address that follows count items of a size, from start.
func end(start, count Register, size int) Register {
	address := GP64()
	IMUL3Q(I32(size), count, address)
	ADDQ(start, address)
	return address
}

// broadcast returns a vector with a 32-bit register's value in every lane.
func broadcast(value Register) VecVirtual {
	v := YMM()
	VMOVD(value.(GP).As32(), v.AsX())
	VPBROADCASTD(v.AsX(), v)
	return v
}

func constant(value int) VecVirtual {
	r := GP64()
	MOVQ(I32(value), r)
	return broadcast(r)
}

// filled returns a vector of ones, or of zeros, without a load.
func filled(ones bool) VecVirtual {
	v := YMM()
	if ones {
		VPCMPEQD(v, v, v)
	} else {
		VPXOR(v, v, v)
	}
	return v
}

// keep puts a vector on the stack.
func keep(v VecVirtual) Mem {
	home := AllocLocal(vectorBytes)
	VMOVDQU(v, home)
	return home
}

func fetch(home Mem) VecVirtual {
	v := YMM()
	VMOVDQU(home, v)
	return v
}

// separatingAVX2 works on 16-bit ranks, so a vector covers a whole run.
func separatingAVX2() {
	TEXT("separatingVector", NOSPLIT, "func(ranks *uint16, stride, candidates int, drawn *int32, first, size int) (candidate, cut int)")
	ranks, stride, drawn := argument("ranks"), argument("stride"), argument("drawn")
	middle, last := end(drawn, argument("first"), 4), end(drawn, argument("size"), 4)
	candidate, mask, above, below := GP64(), GP64(), YMM(), YMM()
	XORQ(candidate, candidate)
	loop("run", candidate, runLength, argument("candidates"), func() {
		sample := GP64()
		MOVQ(drawn, sample)
		extent := func(label string, until Register) (low, high VecVirtual) {
			low, high = filled(true), filled(false)
			loop(label, sample, 4, until, func() {
				row := GP64()
				MOVLQSX(Mem{Base: sample}, row)
				IMULQ(stride, row)
				rank := fetch(Mem{Base: ranks, Index: row, Scale: 2})
				VPMINUW(rank, low, low)
				VPMAXUW(rank, high, high)
			})
			return low, high
		}
		low, high := extent("first", middle)
		otherLow, otherHigh := extent("second", last)

		Comment("The sides overlap if the higher of their lows is at most the lower of their highs.")
		VPMAXUW(otherLow, low, above)
		VPMINUW(otherHigh, high, below)
		VPMINUW(above, below, low)
		VPCMPEQW(above, low, low)
		VPMOVMSKB(low, mask.As32())
		XORL(U32(1<<32-1), mask.As32())
		JNZ(LabelRef("found"))
		ADDQ(Imm(2*runLength), ranks)
	})
	JMP(LabelRef("done"))

	Label("found")
	VPSUBW(below, above, above)
	VPSRLW(Imm(1), above, above)
	VPADDW(below, above, above)
	TZCNTQ(mask, mask)
	SHRQ(Imm(1), mask)
	ADDQ(mask, candidate)
	MOVWQZX(keep(above).Idx(mask, 2), mask)
	Label("done")
	Store(candidate, Return("candidate"))
	Store(mask, Return("cut"))
	VZEROUPPER()
	RET()
}
