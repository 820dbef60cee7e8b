//go:build calibrate

package motifs

import (
	"fmt"
	"testing"

	"mirgrid/jobs/input"
	"mirgrid/jobs/testkit"
)

func TestCalibrateMotifs(t *testing.T) {
	o := hmdd(t, 100)
	links, err := input.ReadDiseases(new(input.Loader), o.Diseases)
	if err != nil {
		t.Fatal(err)
	}
	var sum float64
	runs := 0
	testkit.Nulls(t, "motifs", "HMDD with its associations shuffled: a motif of either network with Z beyond ±3", 0.1, func(i int) bool {
		outcome := run(t, uint64(i), Options{Diseases: shuffled(t, links, i), Random: o.Random})
		sum, runs = sum+byMotif(outcome)["disease-disease triangle"].Float("z"), runs+1
		return hasNotableMotif(outcome)
	})
	testkit.Figure(t, "motifs", "The same: the mean Z of the projection's triangles", fmt.Sprintf("%.2f", sum/float64(runs)))
	actual := byMotif(run(t, 1, hmdd(t, 1000)))
	testkit.Figure(t, "motifs", "Power: Z of HMDD's squares, and of its projection's triangles",
		fmt.Sprintf("%.1f and %.1f", actual["mirna-disease square"].Float("z"), actual["disease-disease triangle"].Float("z")))
}
