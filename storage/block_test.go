package storage

import (
	"bytes"
	"encoding/binary"
	"errors"
	"hash/crc32"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"
)

func TestEveryDamageToABlockIsFound(t *testing.T) {
	ctx, store := t.Context(), directory{t.TempDir()}
	if err := Save(ctx, store, "k", []string{"hsa-miR-21-5p", "PTEN"}); err != nil {
		t.Fatal(err)
	}
	block, _ := store.Get(ctx, "k")
	damaged := [][]byte{append(slices.Clone(block), 0)}
	for i := range block {
		flipped := slices.Clone(block)
		flipped[i] ^= 1 << (i % 8)
		damaged = append(damaged, flipped, block[:i])
	}
	for _, data := range damaged {
		if _, err := GetBlock(ctx, putting(t, store, data), "k"); !errors.Is(err, ErrDamaged) {
			t.Errorf("%x: %v", data, err)
		}
	}
}

func putting(t *testing.T, store Store, data []byte) Store {
	if err := store.Put(t.Context(), "k", data); err != nil {
		t.Fatal(err)
	}
	return store
}

// The blocks are written by hand, from docs/storage.md. 0x07 is CBOR for 7.
func TestBlockFormat(t *testing.T) {
	load := func(rest string) (int, error) {
		block := binary.LittleEndian.AppendUint32([]byte("MGBK"), crc32.Checksum([]byte(rest), crc32.MakeTable(crc32.Castagnoli)))
		return Load[int](t.Context(), putting(t, directory{t.TempDir()}, append(block, rest...)), "k")
	}
	if got, err := load("\x01\x00\x00\x00\x07"); got != 7 || err != nil {
		t.Errorf("version 1 gave %d, %v", got, err)
	}
	if _, err := load("\x02\x00\x00\x00\x07"); err == nil || errors.Is(err, ErrDamaged) || !strings.Contains(err.Error(), "upgrade") {
		t.Errorf("version 2 gave %v", err)
	}
}

func TestALargeValueIsCompressed(t *testing.T) {
	store, want := directory{t.TempDir()}, slices.Repeat(Array[uint16]{1, 2, 3}, 200_000)
	if err := Save(t.Context(), store, "k", want); err != nil {
		t.Fatal(err)
	}
	block, _ := store.Get(t.Context(), "k")
	if got, err := Load[Array[uint16]](t.Context(), store, "k"); err != nil || !slices.Equal(got, want) || len(block) > len(want)/10 {
		t.Errorf("%d values from %d bytes, %v", len(got), len(block), err)
	}
}

func TestNoiseIsStoredAsItIs(t *testing.T) {
	store, want := directory{t.TempDir()}, make([]byte, 1<<20)
	_, _ = rand.NewChaCha8([32]byte{}).Read(want)
	if err := Save(t.Context(), store, "k", want); err != nil {
		t.Fatal(err)
	}
	block, _ := store.Get(t.Context(), "k")
	if got, err := Load[[]byte](t.Context(), store, "k"); err != nil || !bytes.Equal(got, want) || !bytes.HasSuffix(block, want) {
		t.Errorf("%d bytes from a block of %d, %v", len(got), len(block), err)
	}
}

func TestEqualMapsHaveEqualBytes(t *testing.T) {
	value := map[int]int{}
	for i := range 100 {
		value[i] = i
	}
	first, _ := Encode(value)
	if second, err := Encode(value); err != nil || !bytes.Equal(first, second) {
		t.Errorf("two encodings differ: %v", err)
	}
}

func TestArrayIsLittleEndian(t *testing.T) {
	// 0x44 starts a CBOR byte string of four.
	if got, _ := Encode(Array[uint16]{1, 0x0203}); string(got) != "\x44\x01\x00\x03\x02" {
		t.Errorf("encoded as %x", got)
	}
	if err := Decode([]byte("\x43\x01\x00\x03"), new(Array[uint16])); err == nil {
		t.Error("decoded half a value")
	}
}
