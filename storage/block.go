package storage

import (
	"bytes"
	"context"
	"encoding/binary"
	"errors"
	"fmt"
	"hash/crc32"
	"math"

	"github.com/fxamacker/cbor/v2"
	"github.com/minio/minlz"
)

// A block is a 12-byte header and one CBOR value:
//
//	0  "MGBK"
//	4  CRC-32C of all that follows it
//	8  format version, 2 bytes
//	10 compression, 2 bytes
const (
	blockMagic   = "MGBK"
	blockVersion = 1
	headerSize   = 12

	uncompressed = 0
	compressed   = 1 // as a MinLZ stream

	worthCompressing = 16 << 10
)

// ErrDamaged is returned for a block that was truncated or altered.
var ErrDamaged = errors.New("damaged block")

// IsLost reports whether err says that a block is missing or damaged.
func IsLost(err error) bool { return errors.Is(err, ErrNotFound) || errors.Is(err, ErrDamaged) }

var (
	castagnoli = crc32.MakeTable(crc32.Castagnoli)

	// Map keys are sorted, so that equal values have equal bytes.
	encoding, _ = cbor.EncOptions{Sort: cbor.SortCoreDeterministic, Time: cbor.TimeRFC3339NanoUTC}.UserBufferEncMode()
	decoding, _ = cbor.DecOptions{MaxArrayElements: math.MaxInt32, MaxMapPairs: math.MaxInt32, UTF8: cbor.UTF8DecodeInvalid}.DecMode()
)

// Encode returns the bytes of a value: its exported fields, the same on every
// run and machine.
func Encode(value any) ([]byte, error) {
	var encoded bytes.Buffer // Marshal would copy it, and it may be a whole matrix
	err := encoding.MarshalToBuffer(value, &encoded)
	return encoded.Bytes(), err
}

// Decode reverses Encode into the value that into points to. A value that is
// all bytes is not copied, and shares its memory with encoded.
func Decode(encoded []byte, into any) error {
	if raw, ok := into.(*[]byte); ok {
		into = (*view)(raw)
	}
	return decoding.Unmarshal(encoded, into)
}

type view []byte

func (v *view) UnmarshalBinary(data []byte) error {
	*v = data
	return nil
}

// shrinks tells from a few stretches whether compression would save an eighth.
// Most scores are noise to it, and would only cost each reader a copy.
func shrinks(encoded []byte) bool {
	const stretches, length = 8, 32 << 10
	if len(encoded) < stretches*length {
		return len(encoded) >= worthCompressing
	}
	size, room := 0, make([]byte, minlz.MaxEncodedLen(length))
	for i := range stretches {
		small, _ := minlz.Encode(room, encoded[len(encoded)/stretches*i:][:length], minlz.LevelSuperFast)
		size += len(small)
	}
	return size < stretches*length*7/8
}

// PutBlock stores an encoded value with its checksum.
func PutBlock(ctx context.Context, store Store, key string, encoded []byte) error {
	return putBlock(ctx, store, key, nil, encoded)
}

// putBlock stores the encoded value that is head followed by body.
func putBlock(ctx context.Context, store Store, key string, head, body []byte) error {
	compression, block := uint16(uncompressed), make([]byte, headerSize)
	if !shrinks(body) {
		block = append(append(block, head...), body...)
	} else {
		buffer := bytes.NewBuffer(make([]byte, headerSize, len(body)))
		stream := minlz.NewWriter(buffer, minlz.WriterLevel(minlz.LevelSuperFast), minlz.WriterConcurrency(1), minlz.WriterBlockSize(256<<10))
		if err := errors.Join(stream.EncodeBuffer(head), stream.EncodeBuffer(body), stream.Close()); err != nil {
			return err
		}
		compression, block = compressed, buffer.Bytes()
	}
	copy(block, blockMagic)
	binary.LittleEndian.PutUint16(block[8:], blockVersion)
	binary.LittleEndian.PutUint16(block[10:], compression)
	binary.LittleEndian.PutUint32(block[4:], crc32.Checksum(block[8:], castagnoli))
	return store.Put(ctx, key, block)
}

// GetBlock returns the encoded value under key, once its checksum holds.
func GetBlock(ctx context.Context, store Store, key string) ([]byte, error) {
	block, err := store.Get(ctx, key)
	if err != nil {
		return nil, err
	}
	if len(block) < headerSize || string(block[:4]) != blockMagic ||
		binary.LittleEndian.Uint32(block[4:]) != crc32.Checksum(block[8:], castagnoli) {
		return nil, fmt.Errorf("%s: %w", key, ErrDamaged)
	}
	if version := binary.LittleEndian.Uint16(block[8:]); version > blockVersion {
		return nil, fmt.Errorf("%s has block format %d, and this mirgrid reads up to %d: upgrade it", key, version, blockVersion)
	}
	if binary.LittleEndian.Uint16(block[10:]) == uncompressed {
		return block[headerSize:], nil
	}
	return minlz.AppendDecompressed(nil, block[headerSize:], -1, 1, minlz.ReaderIgnoreCRC())
}

// Save stores a value as a block. Bytes and arrays, which may be long, are not copied to be encoded.
func Save(ctx context.Context, store Store, key string, value any) error {
	raw, _ := value.([]byte)
	if array, ok := value.(interface{ raw() []byte }); ok {
		raw = array.raw()
	}
	if len(raw) > 0 {
		const byteString = 0x5b // in CBOR, with a length of 8 bytes to follow
		return putBlock(ctx, store, key, binary.BigEndian.AppendUint64([]byte{byteString}, uint64(len(raw))), raw)
	}
	encoded, err := Encode(value)
	if err != nil {
		return err
	}
	return PutBlock(ctx, store, key, encoded)
}

// Load reads the block that Save stored.
func Load[T any](ctx context.Context, store Store, key string) (value T, err error) {
	encoded, err := GetBlock(ctx, store, key)
	if err != nil {
		return value, err
	}
	err = Decode(encoded, &value)
	return value, err
}
