package forest

import (
	"slices"
	"testing"

	"gonum.org/v1/gonum/floats"
	"gonum.org/v1/gonum/stat"
)

// firstTargets makes targets of the first regulators.
func firstTargets(rows [][]float64, count int) []Target {
	targets := make([]Target, count)
	for i := range targets {
		targets[i] = Target{rows[i], i, stream(uint64(i)).Uint64()}
	}
	return targets
}

// gains returns [target][source], scaled to importances.
func gains(t testing.TB, r *Regulators, targets []Target, trees int, seed uint64) [][]float64 {
	t.Helper()
	all, err := r.Gains(t.Context(), targets, trees, seed)
	if err != nil {
		t.Fatal(err)
	}
	return slices.Collect(slices.Chunk(Importances(all, r.count), r.count))
}

// The reference is the mean of two runs of Bioconductor's GENIE3, which agree
// with each other at r = 0.9965.
func TestGenie3MatchesBioconductor(t *testing.T) {
	reference, rows := sharedMatrix(t, "reference/infer/genie3.tsv", 1), sharedMatrix(t, "reference/infer/input.tsv", 1)
	var got, want []float64
	for target, scores := range network(t, genie3(1000), rows) {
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

func TestATargetsForestDoesNotDependOnTheOthers(t *testing.T) {
	for name, kind := range kinds {
		// Among 43 regulators a node draws 7, and among the 42 others of a target 6.
		rows := correlated(kind, 44, 300, 1)
		r, targets := ranked(t, rows[:43]), append(slices.Repeat(firstTargets(rows, crewSize/2), 2), Target{rows[43], -1, 1})
		for i, together := range gains(t, r, targets, 5, 2) {
			if !slices.Equal(together, gains(t, r, targets[i:i+1], 5, 2)[0]) {
				t.Errorf("%s: target %d has other importances alone", name, i)
			}
			if self := targets[i].Self; self >= 0 && together[self] != 0 {
				t.Errorf("%s: target %d explains itself", name, i)
			}
		}
	}
}

// Targets share the candidates of their large nodes. If chance dealt some regulators
// more often than others, those would seem to be hubs. Here all are copies of one.
func TestSharedDrawsMakeNoHub(t *testing.T) {
	const regulators, count = 400, 4 * Batch
	rows := noise(stream(1), count+1, 200)
	targets := firstTargets(rows, count)
	for i := range targets {
		targets[i].Self = -1
		floats.AddScaled(rows[i], 2, rows[count])
	}
	totals := make([]float64, regulators)
	for _, row := range gains(t, ranked(t, slices.Repeat(rows[count:], regulators)), targets, 300, 3) {
		floats.Add(totals, row)
	}
	if mean, sd := stat.MeanStdDev(totals, nil); sd > 0.15*mean {
		t.Errorf("the regulators' totals vary by %.0f%%", 100*sd/mean)
	}
}
