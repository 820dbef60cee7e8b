package main

import (
	. "github.com/mmcloughlin/avo/build"
	. "github.com/mmcloughlin/avo/operand"
	"github.com/mmcloughlin/avo/reg"
)

// addSquaredDistance does not fuse its multiply and add, so that it rounds as its twin does.
func addSquaredDistance() {
	TEXT("addSquaredDistanceAVX2", NOSPLIT, "func(y []float64, from float64, x []float64)")
	Pragma("noescape")
	c, from := newCursor(double), YMM()
	VBROADCASTSD(Load(Param("from"), XMM()), from)
	for _, vectors := range []int{4, 1} {
		c.each(4*vectors, func(x, y Mem) {
			for v := range vectors {
				term := YMM()
				VSUBPD(x.Offset(32*v), from, term)
				VMULPD(term, term, term)
				VADDPD(y.Offset(32*v), term, term)
				VMOVUPD(term, y.Offset(32*v))
			}
		})
	}
	c.each(1, func(x, y Mem) {
		term := XMM()
		VSUBSD(x, from.AsX(), term)
		VMULSD(term, term, term)
		VADDSD(y, term, term)
		VMOVSD(term, y)
	})
	VZEROUPPER()
	RET()
}

// countAtMost subtracts each comparison, which is −1 where it holds.
func countAtMost() {
	const greaterOrEqual = 13
	TEXT("countAtMostAVX2", NOSPLIT, "func(x []float64, limit float64) int")
	Pragma("noescape")
	c := cursor{Load(Param("x").Base(), GP64()), GP64(), Load(Param("x").Len(), GP64()), double}
	XORQ(c.y, c.y)
	limit, counts := YMM(), avx2.zeros(4)
	VBROADCASTSD(Load(Param("limit"), XMM()), limit)
	for _, vectors := range []int{4, 1} {
		c.each(4*vectors, func(x, _ Mem) {
			for v, count := range counts[:vectors] {
				holds := YMM()
				VCMPPD(U8(greaterOrEqual), x.Offset(32*v), limit, holds)
				VPSUBQ(holds, count, count)
			}
		})
	}
	VPADDQ(counts[1], counts[0], counts[0])
	VPADDQ(counts[3], counts[2], counts[2])
	VPADDQ(counts[2], counts[0], counts[0])
	total, other := sumQuads(counts[0]), XMM()
	c.each(1, func(x, _ Mem) {
		VCMPSD(U8(greaterOrEqual), x, limit.AsX(), other)
		VPSUBQ(other, total, total)
	})
	count := GP64()
	VMOVQ(total, count)
	VZEROUPPER()
	Store(count, ReturnIndex(0))
	RET()
}

// sumQuads adds a vector's four integers into the low half of a new register.
func sumQuads(vector reg.VecVirtual) reg.VecVirtual {
	total, other := XMM(), XMM()
	VEXTRACTI128(U8(1), vector, total)
	VPADDQ(vector.AsX(), total, total)
	VPUNPCKHQDQ(total, total, other)
	VPADDQ(other, total, total)
	return total
}
