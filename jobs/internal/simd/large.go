package simd

import (
	"os"
	"unsafe"
)

// Room makes an empty slice that may grow to many megabytes. It asks for huge
// pages, which spare it most page faults and address translations.
func Room[T any](capacity int) []T {
	const worthwhile = 4 << 20
	values := make([]T, capacity)
	if size := capacity * int(unsafe.Sizeof(values[0])); size >= worthwhile {
		adviseHugePages(unsafe.Slice((*byte)(unsafe.Pointer(&values[0])), size))
	}
	return values[:0]
}

// Large makes a slice of zeros in a Room.
func Large[T any](length int) []T {
	values := Room[T](length)[:length]
	// A fresh page that is read before it is written faults twice.
	var zero T
	for i := 0; i < length; i += max(1, os.Getpagesize()/int(unsafe.Sizeof(zero))) {
		values[i] = zero
	}
	return values
}
