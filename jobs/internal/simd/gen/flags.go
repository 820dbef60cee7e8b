package main

import (
	. "github.com/mmcloughlin/avo/build"
	. "github.com/mmcloughlin/avo/operand"
)

// countFlags adds rows of 64 bytes in batches, and widens each batch's half bytes into 16-bit counts.
func countFlags() {
	TEXT("countFlagsAVX2", NOSPLIT, "func(counts, rows *uint64, picked []int, batch int)")
	Pragma("noescape")
	rows, picked, left := Load(Param("rows"), GP64()), Load(Param("picked").Base(), GP64()), Load(Param("picked").Len(), GP64())
	counts, lanes, inBatch, offset := avx2.zeros(8), YMM(), GP64(), GP64()
	VPCMPEQW(counts[0], counts[0], lanes)
	VPSRLW(U8(12), lanes, lanes)

	Label("batches")
	Load(Param("batch"), inBatch)
	CMPQ(left, inBatch)
	CMOVQLT(left, inBatch)
	SUBQ(inBatch, left)
	sums := avx2.zeros(2)
	Label("rows")
	MOVQ(Mem{Base: picked}, offset)
	SHLQ(U8(6), offset)
	for v, sum := range sums {
		VPADDB(Mem{Base: rows, Index: offset, Scale: 1, Disp: 32 * v}, sum, sum)
	}
	ADDQ(U8(8), picked)
	DECQ(inBatch)
	JNZ(LabelRef("rows"))
	for flag := range 2 {
		for odd := range 2 {
			for v, sum := range sums {
				part, count := YMM(), counts[4*flag+2*odd+v]
				VPSRLW(U8(8*odd+4*flag), sum, part)
				VPAND(lanes, part, part)
				VPADDW(part, count, count)
			}
		}
	}
	TESTQ(left, left)
	JNZ(LabelRef("batches"))

	to := Load(Param("counts"), GP64())
	for v, count := range counts {
		VMOVDQU(count, Mem{Base: to, Disp: 32 * v})
	}
	VZEROUPPER()
	RET()
}
