package main

import (
	"fmt"
	"math"

	. "github.com/mmcloughlin/avo/build"
	. "github.com/mmcloughlin/avo/operand"
	"github.com/mmcloughlin/avo/reg"
)

// constants keeps a kernel's numbers in memory, by their bits.
type constants map[uint64]Mem

func (c constants) bits(value uint64) reg.VecVirtual {
	if _, declared := c[value]; !declared {
		c[value] = ConstData(fmt.Sprintf("bits%016x", value), U64(value))
	}
	vector := YMM()
	VBROADCASTSD(c[value], vector)
	return vector
}

func (c constants) number(value float64) reg.VecVirtual { return c.bits(math.Float64bits(value)) }

// information follows its twin step by step. Each step waits for the one before,
// so three vectors go side by side. It returns how many values it has turned.
func information(constant constants) {
	const vectors, mantissa = 3, 52
	TEXT("informationAVX2", NOSPLIT, "func(x []float64) int")
	Pragma("noescape")
	c := cursor{Load(Param("x").Base(), GP64()), GP64(), Load(Param("x").Len(), GP64()), double}
	XORQ(c.y, c.y)
	c.each(4*vectors, func(at, _ Mem) {
		var s, s2, series, doublings [vectors]reg.VecVirtual
		for v := range vectors {
			x, one := YMM(), constant.number(1)
			s[v], s2[v], doublings[v] = YMM(), YMM(), YMM()
			VMOVUPD(at.Offset(32*v), x)
			VMULPD(x, x, x)
			VSUBPD(x, one, x)
			VMAXPD(constant.number(1e-6), x, x)
			// A doubling adds one to the exponent, so their number is the gap in bits to √½, rounded up.
			VPSUBQ(x, constant.bits(math.Float64bits(math.Sqrt2/2)+1<<mantissa-1), doublings[v])
			VPSRLQ(U8(mantissa), doublings[v], doublings[v])
			VPSLLQ(U8(mantissa), doublings[v], s[v])
			VPADDQ(s[v], x, x)
			VSUBPD(x, one, s[v])
			VADDPD(x, one, x)
			VDIVPD(x, s[v], s[v])
			VMULPD(s[v], s[v], s2[v])
			series[v] = constant.number(1.0 / 15)
		}
		for power := 13.0; power > 0; power -= 2 {
			coefficient := constant.number(1 / power)
			for v := range vectors {
				VMULPD(s2[v], series[v], series[v])
				VADDPD(coefficient, series[v], series[v])
			}
		}
		for v := range vectors {
			// The low bits of 2^52 count ones, which turns a whole number into a float.
			shift := constant.number(1 << mantissa)
			VPOR(shift, doublings[v], doublings[v])
			VSUBPD(shift, doublings[v], doublings[v])
			VMULPD(constant.number(math.Ln2/2), doublings[v], doublings[v])
			VMULPD(series[v], s[v], s[v])
			VADDPD(doublings[v], s[v], s[v])
			VMOVUPD(s[v], at.Offset(32*v))
		}
	})
	done := Load(Param("x").Len(), GP64())
	SUBQ(c.left, done)
	Store(done, ReturnIndex(0))
	VZEROUPPER()
	RET()
}

// centredDistances takes a positive multiple of four cells.
func centredDistances(constant constants) {
	TEXT("centredDistancesAVX2", NOSPLIT, "func(cells []float32, from, own float64, x, centres *float64)")
	Pragma("noescape")
	cells, length := Load(Param("cells").Base(), GP64()), Load(Param("cells").Len(), GP64())
	x, centres, l := Load(Param("x"), GP64()), Load(Param("centres"), GP64()), GP64()
	from, own := YMM(), YMM()
	VBROADCASTSD(Load(Param("from"), XMM()), from)
	VBROADCASTSD(Load(Param("own"), XMM()), own)
	unsigned, weight := constant.bits(math.MaxInt64), constant.number(math.Sqrt2)
	XORQ(l, l)
	Label("four")
	cell := YMM()
	VSUBPD(Mem{Base: x, Index: l, Scale: 8}, from, cell)
	VANDPD(unsigned, cell, cell)
	VSUBPD(own, cell, cell)
	VSUBPD(Mem{Base: centres, Index: l, Scale: 8}, cell, cell)
	VMULPD(weight, cell, cell)
	VCVTPD2PSY(cell, cell.AsX())
	VMOVUPS(cell.AsX(), Mem{Base: cells, Index: l, Scale: 4})
	ADDQ(U8(4), l)
	CMPQ(l, length)
	JLT(LabelRef("four"))
	VZEROUPPER()
	RET()
}
