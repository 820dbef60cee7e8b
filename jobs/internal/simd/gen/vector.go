package main

import (
	"fmt"

	. "github.com/mmcloughlin/avo/build"
	. "github.com/mmcloughlin/avo/operand"
	"github.com/mmcloughlin/avo/reg"
)

// cursor walks the slices x and y together.
type cursor struct {
	x, y, left reg.Register
	element    element
}

func newCursor(e element) cursor {
	return cursor{Load(Param("x").Base(), GP64()), Load(Param("y").Base(), GP64()), Load(Param("x").Len(), GP64()), e}
}

// each repeats body for as long as step elements are left.
func (c cursor) each(step int, body func(x, y Mem)) {
	loop, done := fmt.Sprint("by", step), fmt.Sprint("after", step)
	Label(loop)
	CMPQ(c.left, U8(step))
	JLT(LabelRef(done))
	body(Mem{Base: c.x}, Mem{Base: c.y})
	ADDQ(U32(c.element.bytes*step), c.x)
	ADDQ(U32(c.element.bytes*step), c.y)
	SUBQ(U8(step), c.left)
	JMP(LabelRef(loop))
	Label(done)
}

// dot and addScaled wait on their loads, so fusing the multiply and add would gain
// nothing, and would make their twins slow on processors that cannot fuse.
func dot() {
	TEXT("dotAVX2", NOSPLIT, "func(x, y []float64) float64")
	Pragma("noescape")
	c, sums := newCursor(double), avx2.zeros(4)
	for _, vectors := range []int{4, 1} {
		c.each(4*vectors, func(x, y Mem) {
			for v, sum := range sums[:vectors] {
				term := YMM()
				VMOVUPD(x.Offset(32*v), term)
				VMULPD(y.Offset(32*v), term, term)
				VADDPD(term, sum, sum)
			}
		})
	}
	VADDPD(sums[1], sums[0], sums[0])
	VADDPD(sums[3], sums[2], sums[2])
	VADDPD(sums[2], sums[0], sums[0])
	total := XMM()
	VEXTRACTF128(U8(1), sums[0], total)
	VADDPD(sums[0].AsX(), total, total)
	VHADDPD(total, total, total)
	c.each(1, func(x, y Mem) {
		term := XMM()
		VMOVSD(x, term)
		VMULSD(y, term, term)
		VADDSD(term, total, total)
	})
	VZEROUPPER()
	Store(total, ReturnIndex(0))
	RET()
}

func addScaled(e element) {
	TEXT(fmt.Sprintf("addScaled%dAVX2", 8*e.bytes), NOSPLIT, fmt.Sprintf("func(y []float%d, alpha float%[1]d, x []float%[1]d)", 8*e.bytes))
	Pragma("noescape")
	c, alpha := newCursor(e), YMM()
	e.broadcast(Load(Param("alpha"), XMM()), alpha)
	for _, vectors := range []int{4, 1} {
		c.each(avx2.bytes/e.bytes*vectors, func(x, y Mem) {
			for v := range vectors {
				sum := YMM()
				e.multiply(x.Offset(32*v), alpha, sum)
				e.add(y.Offset(32*v), sum, sum)
				VMOVUPS(sum, y.Offset(32*v))
			}
		})
	}
	c.each(1, func(x, y Mem) {
		term, sum := XMM(), XMM()
		e.moveOne(x, term)
		e.moveOne(y, sum)
		e.multiply(alpha.AsX(), term, term)
		e.add(term, sum, sum)
		e.moveOne(sum, y)
	})
	VZEROUPPER()
	RET()
}
