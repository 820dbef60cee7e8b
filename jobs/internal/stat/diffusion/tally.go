package diffusion

import (
	"math"

	"mirgrid/storage"
)

// Tally sums, over runs, how many other nodes each node activated. The sums
// are whole numbers, so tallies merge to the same result in any grouping.
type Tally struct {
	Runs         int
	Sum, Squares storage.Array[uint64]
}

// NewTally returns the tally of no runs.
func NewTally(nodes int) Tally {
	return Tally{Sum: make([]uint64, nodes), Squares: make([]uint64, nodes)}
}

// Merge adds the runs of another tally.
func (t *Tally) Merge(other Tally) {
	t.Runs += other.Runs
	for node := range t.Sum {
		t.Sum[node] += other.Sum[node]
		t.Squares[node] += other.Squares[node]
	}
}

// Coverage returns a node's mean count and its standard error, which is NaN after one run.
func (t *Tally) Coverage(node int) (mean, se float64) {
	runs, sum := uint64(t.Runs), t.Sum[node]
	// Squares are taken about the mean's whole part, exactly, so that nothing cancels.
	whole, remainder := sum/runs, float64(sum%runs)
	squares := t.Squares[node] - 2*whole*sum + whole*whole*runs
	n := float64(runs)
	return float64(sum) / n, math.Sqrt((float64(squares) - remainder*remainder/n) / (n - 1) / n)
}
