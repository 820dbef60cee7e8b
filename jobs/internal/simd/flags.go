package simd

import "slices"

// FlagColumns is the number of columns in a row of Flags.
const FlagColumns = 64

// Flags is a row in which each column has two flags, 0 and 1. A column takes a byte and a flag
// half of it, so that adding rows counts both flags of every column.
type Flags [FlagColumns / 8]uint64

// flagBatch rows can be added before half a byte overflows.
const flagBatch = 15

// FlagCounts holds a 16-bit count for each flag and column. A word has four columns, the first in its lowest bits.
type FlagCounts [2][FlagColumns / 4]uint64

// flagPlace gives the first 32 columns the even bytes and the rest the odd ones,
// so that widening the bytes leaves the counts in order.
func flagPlace(column, flag int) (word int, bit uint64) {
	const half = FlagColumns / 2
	return column % half / 4, 1 << (column%4*16 + column/half*8 + flag*4)
}

// Set raises a column's flag.
func (f *Flags) Set(column, flag int) {
	word, bit := flagPlace(column, flag)
	f[word] |= bit
}

// Has reports whether a column's flag is raised.
func (f *Flags) Has(column, flag int) bool {
	word, bit := flagPlace(column, flag)
	return f[word]&bit != 0
}

// CountFlags sets counts to those of up to 65,535 picked rows, which must exist.
func CountFlags(counts *FlagCounts, rows []Flags, picked []int) { countFlags(counts, rows, picked) }

func countFlagsPortable(counts *FlagCounts, rows []Flags, picked []int) {
	*counts = FlagCounts{}
	for batch := range slices.Chunk(picked, flagBatch) {
		var a, b, c, d, e, f, g, h uint64 // apart, so that they stay in registers
		for _, i := range batch {
			row := &rows[i]
			a, b, c, d, e, f, g, h = a+row[0], b+row[1], c+row[2], d+row[3], e+row[4], f+row[5], g+row[6], h+row[7]
		}
		const lanes, odd = 0x000f_000f_000f_000f, len(Flags{})
		for w, sum := range (Flags{a, b, c, d, e, f, g, h}) {
			counts[0][w] += sum & lanes
			counts[1][w] += sum >> 4 & lanes
			counts[0][odd+w] += sum >> 8 & lanes
			counts[1][odd+w] += sum >> 12 & lanes
		}
	}
}
