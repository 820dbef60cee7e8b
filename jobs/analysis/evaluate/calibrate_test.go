//go:build calibrate

package evaluate

import (
	"fmt"
	"math"
	"math/rand/v2"
	"testing"

	"mirgrid/jobs/analysis/infer"
	"mirgrid/jobs/input"
	"mirgrid/jobs/testkit"
	"mirgrid/jobs/testkit/networktest"
)

// shuffledTable returns a function that writes a real table's first rows, each in a new order.
func shuffledTable(t *testing.T, file string, features int) func(*rand.Rand) []string {
	parts, err := input.ReadMatrices(new(input.Loader), []string{testkit.Shared(t, file)}, input.MatrixDefaults())
	if err != nil {
		t.Fatal(err)
	}
	m := parts[0]
	rows := m.Rows()[:min(features, len(m.Features))]
	return func(random *rand.Rand) []string {
		for _, row := range rows {
			random.Shuffle(len(row), func(i, j int) { row[i], row[j] = row[j], row[i] })
		}
		return []string{testkit.WriteMatrix(t, "matrix.tsv", m.Features, m.Samples, rows)}
	}
}

func TestCalibrateEvaluate(t *testing.T) {
	truth := testkit.Shared(t, "data/targets/mirtarbase_2021_strong.tsv.gz")
	auroc := func(ranking string) float64 {
		outcome, _ := run(t, Options{Ranking: ranking, Truth: truth})
		return outcome.Table("metrics.tsv")[0].Float("auroc")
	}
	mirnas, genes := shuffledTable(t, "data/prepared/prostate-mirna.tsv.gz", 400), shuffledTable(t, "data/prepared/prostate-mrna.tsv.gz", 1000)
	var sum, runs float64
	testkit.Nulls(t, "evaluate", "A network of shuffled prostate rows against miRTarBase: AUROC off 0.5 by over 0.02", 0.1, func(run int) bool {
		o, random := infer.Defaults(), rand.New(rand.NewPCG(uint64(run), 1))
		o.MiRNA, o.MRNA, o.Methods = mirnas(random), genes(random), []string{"spearman"}
		area := auroc(networktest.Run(t, o))
		sum, runs = sum+area, runs+1
		return math.Abs(area-0.5) > 0.02
	})
	testkit.Figure(t, "evaluate", "The same: mean AUROC", fmt.Sprintf("%.3f", sum/runs))
	testkit.Figure(t, "evaluate", "TargetScan's pairs against miRTarBase: AUROC", fmt.Sprintf("%.3f", auroc(testkit.Shared(t, "data/prepared/targetscan-mirnas.tsv.gz"))))
}
