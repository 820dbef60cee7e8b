package main

import (
	"fmt"

	. "github.com/mmcloughlin/avo/build"
	. "github.com/mmcloughlin/avo/operand"
	"github.com/mmcloughlin/avo/reg"
)

const tileRows = 6

// element is a floating-point type and its instructions.
type element struct {
	bytes                                          int
	broadcast, multiplyAdd, add, multiply, moveOne func(...Op)
}

var (
	single = element{4, VBROADCASTSS, VFMADD231PS, VADDPS, VMULPS, VMOVSS}
	double = element{8, VBROADCASTSD, VFMADD231PD, VADDPD, VMULPD, VMOVSD}
)

// width is an instruction set, and how many of its vectors make a tile's row.
type width struct {
	name           string
	bytes, vectors int
	register       func() reg.VecVirtual
}

var (
	avx2   = width{"AVX2", 32, 2, YMM}
	avx512 = width{"AVX512", 64, 4, ZMM}
)

func (w width) zeros(n int) []reg.VecVirtual {
	registers := make([]reg.VecVirtual, n)
	for i := range registers {
		registers[i] = w.register()
		VXORPS(registers[i], registers[i], registers[i])
	}
	return registers
}

func addTile(e element, w width) {
	bits := 8 * e.bytes
	TEXT(fmt.Sprintf("addTile%d%s", bits, w.name), NOSPLIT,
		fmt.Sprintf("func(depth int, a *[%d]*float%d, panel, c *float%[2]d, stride int)", tileRows+1, bits))
	Pragma("noescape")
	depth, a, panel := Load(Param("depth"), GP64()), Load(Param("a"), GP64()), Load(Param("panel"), GP64())
	var rows [tileRows]reg.Register
	var sums [tileRows][]reg.VecVirtual
	for r := range rows {
		rows[r] = GP64()
		MOVQ(Mem{Base: a, Disp: 8 * r}, rows[r])
		sums[r] = w.zeros(w.vectors)
	}

	// The tile of c is far away in memory, and can arrive while the terms are summed.
	ahead, step := Load(Param("c"), GP64()), Load(Param("stride"), GP64())
	for range rows {
		for offset := 0; offset <= w.vectors*w.bytes; offset += 64 {
			PREFETCHT0(Mem{Base: ahead, Disp: min(offset, w.vectors*w.bytes-1)})
		}
		LEAQ(Mem{Base: ahead, Index: step, Scale: uint8(e.bytes)}, ahead)
	}

	MOVQ(Mem{Base: a, Disp: 8 * tileRows}, ahead)

	k := GP64()
	XORQ(k, k)
	Label("term")
	PREFETCHT1(Mem{Base: ahead, Index: k, Scale: uint8(e.bytes)})
	columns := make([]reg.VecVirtual, w.vectors)
	for v := range columns {
		columns[v] = w.register()
		VMOVUPS(Mem{Base: panel, Disp: v * w.bytes}, columns[v])
	}
	for r, row := range rows {
		factor := w.register()
		e.broadcast(Mem{Base: row, Index: k, Scale: uint8(e.bytes)}, factor)
		for v, column := range columns {
			e.multiplyAdd(column, factor, sums[r][v])
		}
	}
	ADDQ(U32(w.vectors*w.bytes), panel)
	INCQ(k)
	CMPQ(k, depth)
	JLT(LabelRef("term"))

	c, stride := Load(Param("c"), GP64()), Load(Param("stride"), GP64())
	for _, row := range sums {
		for v, sum := range row {
			e.add(Mem{Base: c, Disp: v * w.bytes}, sum, sum)
			VMOVUPS(sum, Mem{Base: c, Disp: v * w.bytes})
		}
		LEAQ(Mem{Base: c, Index: stride, Scale: uint8(e.bytes)}, c)
	}
	VZEROUPPER()
	RET()
}
