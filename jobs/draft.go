package jobs

import (
	"context"
	"crypto/sha256"
	"encoding/hex"
	"errors"

	"mirgrid/storage"
)

// Draft gathers a job's inputs on the user's machine, before anything is stored.
type Draft struct {
	// Seed is the --seed flag. A job that draws random numbers keeps a copy.
	Seed uint64

	// inputs holds, by key, what gives each input's encoded value.
	inputs map[string]func() ([]byte, error)
	err    error
}

// Input is the key of a value that was stored with the job: a hash of its
// content. The empty Input is an optional one that was not given.
type Input[T any] string

// Attach makes value one of the job's inputs. A bare storage.Array, which may
// fill most of the memory, is not copied until it is stored, so it must not change.
func Attach[T any](d *Draft, value T) Input[T] {
	var content []byte
	encode := func() ([]byte, error) { return content, nil }
	if array, bare := any(value).(interface{ Bytes() []byte }); bare {
		content, encode = array.Bytes(), func() ([]byte, error) { return storage.Encode(value) }
	} else {
		var err error
		content, err = storage.Encode(value)
		d.err = errors.Join(d.err, err)
	}
	key := "inputs/" + digest(content)
	if d.inputs == nil {
		d.inputs = map[string]func() ([]byte, error){}
	}
	d.inputs[key] = encode
	return Input[T](key)
}

func (in Input[T]) source() (*Stage, string) { return nil, string(in) }

// Read returns the value, or the zero value of an absent input.
func (in Input[T]) Read(ctx context.Context, r *Reader) (value T, err error) {
	if in == "" {
		return value, nil
	}
	return read[T](ctx, r, string(in), string(in))
}

// Upload stores the attached inputs.
func (d *Draft) Upload(ctx context.Context, store storage.Store) error {
	if d.err != nil {
		return d.err
	}
	for key, encode := range d.inputs {
		encoded, err := encode()
		if err != nil {
			return err
		}
		if err := storage.PutBlock(ctx, store, key, encoded); err != nil {
			return err
		}
	}
	return nil
}

// digest is the first 128 bits of SHA-256, in hexadecimal.
func digest(data []byte) string {
	sum := sha256.Sum256(data)
	return hex.EncodeToString(sum[:16])
}
