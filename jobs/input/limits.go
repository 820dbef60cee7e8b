package input

import (
	"fmt"

	"mirgrid/jobs/record"
)

// Limits on what is read. Package table has those on lines and files.
const (
	MaxFeatures = 2_000_000
	MaxSamples  = 2_000_000
	MaxValues   = 4_000_000_000 // in a matrix, at 8 bytes each
	MaxRows     = 100_000_000   // in any other table
)

var errTooManyRows = fmt.Errorf("it has over %s, which is the limit; keep fewer", record.Count(MaxRows, "row"))

// leastTotal is a low guess of a file's rows, from those in the share that has been
// read. With it, a file that is far past a limit need not be read first.
func leastTotal(rows int, progress float64) int {
	if progress == 0 {
		return rows
	}
	return max(rows, int(float64(rows)/progress/4))
}

// checkSize refuses a matrix that is past a limit.
func checkSize(features, samples int) error {
	switch {
	case features > MaxFeatures || samples > MaxSamples:
		return fmt.Errorf("it has over %s or columns, which is the limit; keep fewer", record.Count(MaxFeatures, "row"))
	case features*samples > MaxValues:
		return fmt.Errorf("it has over %s, which is the limit; keep fewer rows or columns", record.Count(MaxValues, "value"))
	}
	return nil
}

// The bytes that a matrix takes for each value.
const (
	bytesToRead = 10
	bytesToCopy = 18 // while it is transposed or joined
	// BytesToStore counts the copies that are made on its way to the store.
	BytesToStore = 26
)

// CheckMemory refuses a matrix of so many values that would not fit in memory.
func (l *Loader) CheckMemory(values, bytesEach int) error {
	if need := int64(values) * int64(bytesEach); l.Memory > 0 && need > l.Memory {
		return fmt.Errorf("it needs about %s of memory, and %s is allowed; raise --memory, use a larger machine, or keep fewer rows", record.Size(need), record.Size(l.Memory))
	}
	return nil
}
