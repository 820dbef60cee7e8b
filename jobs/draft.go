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

	inputs map[string][]byte
	err    error
}

// Input is the key of a value that was stored with the job: a hash of its
// content. The empty Input is an optional one that was not given.
type Input[T any] string

// Attach makes value one of the job's inputs.
func Attach[T any](d *Draft, value T) Input[T] {
	encoded, err := storage.Encode(value)
	d.err = errors.Join(d.err, err)
	key := "inputs/" + digest(encoded)
	if d.inputs == nil {
		d.inputs = map[string][]byte{}
	}
	d.inputs[key] = encoded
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
	for key, encoded := range d.inputs {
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
