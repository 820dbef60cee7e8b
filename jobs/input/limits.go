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
