package main

import (
	"math/bits"

	. "github.com/mmcloughlin/avo/build"
	. "github.com/mmcloughlin/avo/operand"
	. "github.com/mmcloughlin/avo/reg"
)

// sortKeys sorts each block of rows in registers, and then runs a sorting
// network whose items are whole blocks and whose comparator merges two of them.
func (w width) sortKeys() {
	function("sortKeys"+w.name,
		"func(keys *uint32, ranks, next *uint16, stride int, node *int32, loads *uint32, blocks, rankBits int, network []int32)",
		"fills keys with a row for each sample of the node and a lane for each",
		"column of ranks, and sorts every lane. It prefetches the same rows of next.")
	w.sortBlocks()
	w.mergeBlocks()
	VZEROUPPER()
	RET()
}

func (w width) sortBlocks() {
	keys, ranks, next := argument("keys"), argument("ranks"), argument("next")
	stride, node, loads := argument("stride"), argument("node"), argument("loads")
	last := end(keys, argument("blocks"), blockRows*w.bytes)
	loadBits := w.constant(32)
	VPSUBD(w.broadcast(argument("rankBits")), loadBits, loadBits)

	pack := func(i int) VecVirtual {
		row, key, load := GP64(), w.vector(), w.vector()
		MOVLQSX(Mem{Base: node, Disp: 4 * i}, row)
		IMULQ(stride, row)
		VPMOVZXWD(Mem{Base: ranks, Index: row, Scale: 2}, key)
		PREFETCHT0(Mem{Base: next, Index: row, Scale: 2})
		PREFETCHT0(Mem{Base: next, Index: row, Scale: 2, Disp: w.bytes/2 - 2})
		VPSLLVD(loadBits, key, key)
		VPBROADCASTD(Mem{Base: loads, Disp: 4 * i}, load)
		w.or(load, key, key)
		return key
	}
	loop("block", keys, blockRows*w.bytes, last, func() {
		w.emit(sorting(sequence(blockRows)), pack, func(i int) Mem { return Mem{Base: keys, Disp: i * w.bytes} })
		ADDQ(Imm(4*blockRows), node)
		ADDQ(Imm(4*blockRows), loads)
	})
}

func (w width) mergeBlocks() {
	keys, pair := argument("keys"), Load(Param("network").Base(), GP64())
	last := end(pair, Load(Param("network").Len(), GP64()), 4)
	CMPQ(pair, last)
	JE(LabelRef("sorted"))
	loop("merge", pair, 8, last, func() {
		blocks := [2]Register{GP64(), GP64()}
		for i, block := range blocks {
			MOVLQSX(Mem{Base: pair, Disp: 4 * i}, block)
			SHLQ(U8(bits.TrailingZeros(uint(blockRows*w.bytes))), block)
			ADDQ(keys, block)
		}
		row := func(i int) Mem { return Mem{Base: blocks[i/blockRows], Disp: i % blockRows * w.bytes} }
		load := func(i int) VecVirtual {
			key := w.vector()
			VMOVUPS(row(i), key)
			return key
		}
		w.emit(merging(sequence(2*blockRows)), load, row)
	})
	Label("sorted")
}

// A comparator leaves the lower of two rows in the first and the higher in the second.
type comparator [2]int

// emit runs a network in registers. A row is loaded at its first use and stored
// at its last, which lets 16 rows pass through AVX2's 16 registers.
func (w width) emit(network []comparator, load func(row int) VecVirtual, home func(row int) Mem) {
	lastUse := map[int]int{}
	for step, c := range network {
		lastUse[c[0]], lastUse[c[1]] = step, step
	}
	rows := map[int]VecVirtual{}
	for step, c := range network {
		for _, i := range c {
			if rows[i] == nil {
				rows[i] = load(i)
			}
		}
		low := w.vector()
		VPMINUD(rows[c[0]], rows[c[1]], low)
		VPMAXUD(rows[c[0]], rows[c[1]], rows[c[1]])
		rows[c[0]] = low
		for _, i := range c {
			if lastUse[i] == step {
				VMOVUPS(rows[i], home(i))
			}
		}
	}
}

// sorting returns Batcher's odd-even merge sort of the rows, a power of two of them.
func sorting(rows []int) []comparator {
	if len(rows) == 1 {
		return nil
	}
	halves := append(sorting(rows[:len(rows)/2]), sorting(rows[len(rows)/2:])...)
	return append(halves, merging(rows)...)
}

// merging returns the network that merges the sorted halves of the rows.
func merging(rows []int) []comparator {
	if len(rows) == 2 {
		return []comparator{{rows[0], rows[1]}}
	}
	var alternate [2][]int
	for i, row := range rows {
		alternate[i%2] = append(alternate[i%2], row)
	}
	network := append(merging(alternate[0]), merging(alternate[1])...)
	for i := 1; i+1 < len(rows); i += 2 {
		network = append(network, comparator{rows[i], rows[i+1]})
	}
	return network
}

func sequence(n int) []int {
	rows := make([]int, n)
	for i := range rows {
		rows[i] = i
	}
	return rows
}
