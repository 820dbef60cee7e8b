// Command gen writes the forest's vector kernels, each in an AVX2 and an
// AVX-512 width from one description.
package main

import (
	. "github.com/mmcloughlin/avo/build"
	. "github.com/mmcloughlin/avo/operand"
	. "github.com/mmcloughlin/avo/reg"
)

// These repeat constants of package forest.
const (
	blockRows  = 8
	weightBits = 3
)

// A width is a family of vector instructions.
type width struct {
	name   string
	bytes  int
	vector func() VecVirtual
}

var (
	avx2   = width{"AVX2", 32, YMM}
	avx512 = width{"AVX512", 64, ZMM}
)

func main() {
	separating()
	for _, w := range []width{avx2, avx512} {
		w.sortKeys()
		w.scanKeys()
	}
	Generate()
}

func function(name, signature string, doc ...string) {
	TEXT(name, NOSPLIT, signature)
	Pragma("noescape")
	doc[0] = name + " " + doc[0]
	Doc(doc...)
}

func argument(name string) Register { return Load(Param(name), GP64()) }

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
func (w width) broadcast(value Register) VecVirtual {
	x, v := XMM(), w.vector()
	VMOVD(value.(GP).As32(), x)
	VPBROADCASTD(x, v)
	return v
}

func (w width) constant(value int) VecVirtual {
	r := GP64()
	MOVQ(I32(value), r)
	return w.broadcast(r)
}

func (w width) wide() bool { return w.bytes == avx512.bytes }

func (w width) or(a, b, to Op) {
	if w.wide() {
		VPORD(a, b, to)
	} else {
		VPOR(a, b, to)
	}
}

func (w width) and(a, b, to Op) {
	if w.wide() {
		VPANDD(a, b, to)
	} else {
		VPAND(a, b, to)
	}
}
