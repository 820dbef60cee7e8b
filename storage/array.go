package storage

import (
	"bytes"
	"fmt"
	"unsafe"
)

// Number is an element of an Array.
type Number interface {
	~int8 | ~uint8 | ~int16 | ~int32 | ~int64 | ~uint16 | ~uint32 | ~uint64 | ~float32 | ~float64
}

// Array is a slice that is stored as its raw little-endian bytes, which is
// far quicker than element by element. Use it for every long numeric field.
type Array[T Number] []T

// Bytes views the array's memory. Every supported processor is little-endian.
func (a Array[T]) Bytes() []byte {
	return unsafe.Slice((*byte)(unsafe.Pointer(unsafe.SliceData(a))), len(a)*int(unsafe.Sizeof(T(0))))
}

// raw marks an Array, as other types have a method Bytes too.
func (a Array[T]) raw() []byte { return a.Bytes() }

// MarshalBinary implements encoding.BinaryMarshaler.
func (a Array[T]) MarshalBinary() ([]byte, error) { return a.Bytes(), nil }

// UnmarshalBinary implements encoding.BinaryUnmarshaler.
func (a *Array[T]) UnmarshalBinary(data []byte) error {
	size := int(unsafe.Sizeof(T(0)))
	if len(data)%size != 0 {
		return fmt.Errorf("%d bytes are not a whole number of %d-byte values", len(data), size)
	}
	own := bytes.Clone(data) // which, unlike make, does not clear the memory first
	*a = unsafe.Slice((*T)(unsafe.Pointer(unsafe.SliceData(own))), len(own)/size)
	return nil
}
