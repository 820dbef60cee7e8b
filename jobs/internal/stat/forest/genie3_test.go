package forest

import (
	"testing"

	"gonum.org/v1/gonum/stat"
)

// The reference is the mean of two runs of Bioconductor's GENIE3, which agree
// with each other at r = 0.9965.
func TestGenie3MatchesBioconductor(t *testing.T) {
	reference := sharedMatrix(t, "reference/infer/genie3.tsv", 1)
	var got, want []float64
	for target, scores := range network(t, genie3(1000), sharedMatrix(t, "reference/infer/input.tsv", 1)) {
		for source, score := range scores {
			if source != target {
				got, want = append(got, score), append(want, reference[source][target])
			}
		}
	}
	r := stat.Correlation(got, want, nil)
	t.Logf("r = %.4f", r)
	if r < 0.995 {
		t.Error("want at least 0.995")
	}
}
