package main

import (
	. "github.com/mmcloughlin/avo/build"
	. "github.com/mmcloughlin/avo/operand"
	"github.com/mmcloughlin/avo/reg"
)

// subtractShorts fetches a cache line of one of the coming rows for each that it reads.
func subtractShorts() {
	const coming, shortShift, vectorsPerLine = 4, 12, 4
	TEXT("subtractShortsAVX2", NOSPLIT, "func(sums []int32, row *uint16, bias uint32, fetch *[4]*uint16)")
	Pragma("noescape")
	sums, length, row := Load(Param("sums").Base(), GP64()), Load(Param("sums").Len(), GP64()), Load(Param("row"), GP64())
	var fetch [coming]reg.Register
	for line := range fetch {
		fetch[line] = Load(Dereference(Param("fetch")).Index(line), GP64())
	}
	bias, i, fetched := YMM(), GP64(), GP64()
	VMOVD(Load(Param("bias"), GP32()), bias.AsX())
	VPBROADCASTD(bias.AsX(), bias)
	XORQ(i, i)
	XORQ(fetched, fetched)
	Label("step")
	for v := range coming * vectorsPerLine {
		if v%vectorsPerLine == 0 {
			PREFETCHT1(Mem{Base: fetch[v/vectorsPerLine], Index: fetched, Scale: 1})
		}
		home, sum, cell := Mem{Base: sums, Index: i, Scale: 4, Disp: 32 * v}, YMM(), YMM()
		VPMOVZXWD(Mem{Base: row, Index: i, Scale: 2, Disp: 16 * v}, cell)
		VPSLLD(U8(shortShift), cell, cell)
		VPADDD(bias, cell, cell)
		VCVTTPS2DQ(cell, cell)
		VMOVDQU(home, sum)
		VPSUBD(cell, sum, sum)
		VMOVDQU(sum, home)
	}
	ADDQ(U8(64), fetched)
	ADDQ(U32(8*coming*vectorsPerLine), i)
	CMPQ(i, length)
	JLT(LabelRef("step"))
	VZEROUPPER()
	RET()
}

func sift() {
	const vectors, atMost = 4, 2
	TEXT("siftAVX2", NOSPLIT, "func(passed []uint32, values []float32, sums []int32, weight, bar float32) float32")
	Pragma("noescape")
	passed, values := Load(Param("passed").Base(), GP64()), Load(Param("values").Base(), GP64())
	sums, length := Load(Param("sums").Base(), GP64()), Load(Param("sums").Len(), GP64())
	weightIn, barIn, weight, bar, i := Load(Param("weight"), XMM()), Load(Param("bar"), XMM()), YMM(), YMM(), GP64()
	VBROADCASTSS(weightIn, weight)
	VBROADCASTSS(barIn, bar)
	lowest, swapped := YMM(), YMM()
	VXORPS(lowest, lowest, lowest)
	XORQ(i, i)
	Label("step")
	for v := range vectors {
		discount, value, lanes := YMM(), YMM(), GP32()
		VCVTDQ2PS(Mem{Base: sums, Index: i, Scale: 4, Disp: 32 * v}, discount)
		VMULPS(weight, discount, discount)
		VMOVUPS(Mem{Base: values, Index: i, Scale: 4, Disp: 32 * v}, value)
		VSUBPS(discount, value, value)
		VMINPS(value, lowest, lowest)
		VCMPPS(U8(atMost), bar, value, value)
		VMOVMSKPS(value, lanes)
		MOVB(lanes.As8(), Mem{Base: passed, Disp: v})
	}
	ADDQ(U8(vectors), passed)
	ADDQ(U8(8*vectors), i)
	CMPQ(i, length)
	JLT(LabelRef("step"))
	VPERM2F128(U8(1), lowest, lowest, swapped)
	VMINPS(swapped, lowest, lowest)
	for _, order := range []uint8{0b01001110, 0b10110001} {
		VPSHUFD(U8(order), lowest, swapped)
		VMINPS(swapped, lowest, lowest)
	}
	VZEROUPPER()
	Store(lowest.AsX(), ReturnIndex(0))
	RET()
}
