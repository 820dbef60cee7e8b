package main

import (
	. "github.com/mmcloughlin/avo/build"
	. "github.com/mmcloughlin/avo/operand"
	. "github.com/mmcloughlin/avo/reg"
)

// sieveAVX2 takes a batch as two vectors. One sample's steps wait on each other, so
// each turn of the loop works on three samples, at different steps.
func sieveAVX2() {
	const halves, tallyBytes, prefetchedLines = 2, 2 * vectorBytes, 4
	TEXT("sieveVector", NOSPLIT, "func(roots *[16]uint32, table, b *float32, samples *uint16, tied *bool, size, next int)")
	roots, table, balance := Mem{Base: argument("roots")}, argument("table"), Mem{Base: argument("b")}
	samples, tied, at := argument("samples"), argument("tied"), argument("next")
	for line := range prefetchedLines {
		PREFETCHT0(Mem{Base: tied, Index: at, Scale: 1, Disp: 64 * line})
		PREFETCHT0(Mem{Base: samples, Index: at, Scale: 2, Disp: 128 * line})
		PREFETCHT0(Mem{Base: samples, Index: at, Scale: 2, Disp: 128*line + 64})
	}

	var mass, weight, factor, root, best [halves]VecVirtual
	for i := range halves {
		mass[i], factor[i], root[i] = filled(false), filled(false), filled(false)
		weight[i], best[i] = fetch(balance.Offset(8*batch+i*vectorBytes)), fetch(roots.Offset(i*vectorBytes))
	}
	magnitude := constant(1<<31 - 1)
	finish := func(i int) {
		VPAND(magnitude, root[i], root[i])
		VPMAXSD(root[i], best[i], best[i])
		VMULPS(mass[i], factor[i], root[i])
	}
	XORQ(at, at)
	loop("sample", at, 1, argument("size"), func() {
		sample, peaks := GP64(), GP64()
		MOVWQZX(Mem{Base: samples, Index: at, Scale: 2}, sample)
		MOVBQZX(Mem{Base: tied, Index: at, Scale: 1}, peaks)
		SHLQ(Imm(7), sample)
		SHLQ(Imm(6), peaks)
		for i := range halves {
			finish(i)
			tally := Mem{Base: table, Index: sample, Scale: 1, Disp: i * tallyBytes}
			VADDPS(tally, mass[i], mass[i])
			VADDPS(tally.Offset(vectorBytes), weight[i], weight[i])
			VMOVDQU(balance.Idx(peaks, 1).Offset(i*vectorBytes), factor[i])
			VFNMADD231PS(weight[i], weight[i], factor[i])
			VRSQRTPS(factor[i], factor[i])
		}
	})
	for i := range halves {
		finish(i)
		finish(i)
		VMOVDQU(best[i], roots.Offset(i*vectorBytes))
	}
	VZEROUPPER()
	RET()
}
