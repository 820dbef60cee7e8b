package forest

import (
	"fmt"
	"math"
	"slices"
	"testing"

	"gonum.org/v1/gonum/floats"

	"mirgrid/jobs/internal/stat"
)

func TestBasisIsUncorrelatedWithFallingVariances(t *testing.T) {
	rows := [][]float64{{0, 1, 0, 1, 1}, {5, 1, 2, 2}}
	for _, kind := range kinds {
		rows = append(rows, correlated(kind, 1, 5000, 1)...)
	}
	for _, row := range rows {
		r := ranked(t, [][]float64{row})
		curves := make([][]float64, degree)
		for k, p := range r.bases[0] {
			curves[k] = make([]float64, len(row))
			p.subtractFrom(curves[k], -1, r.ranks)
			variance := 1 / float64(k+1)
			if k >= int(slices.Max(r.ranks)) {
				variance = 0
			}
			errors := []float64{floats.Sum(curves[k]), floats.Dot(curves[k], curves[k]) - variance*float64(len(row))}
			for _, lower := range curves[:k] {
				errors = append(errors, floats.Dot(curves[k], lower))
			}
			if floats.Scale(1/float64(len(row)), errors); !(floats.Norm(errors, 1) < 1e-7) {
				t.Errorf("curve %d of %.2f…: its mean, variance and covariances are off by %g", k+1, row[:4], errors)
			}
		}
	}
}

func TestBoostFindsARegulatorThatCorrelationCannot(t *testing.T) {
	rows := noise(stream(1), 51, 100)
	target := rows[50]
	for s, x := range rows[7] {
		target[s] += 2 * math.Abs(x)
	}
	if got := importances(t, boost, rows[:50], target); floats.MaxIdx(got) != 7 {
		t.Errorf("regulator %d wins", floats.MaxIdx(got))
	}
}

func TestHubWeights(t *testing.T) {
	reach := make(Reach, 3)
	if got := reach.HubWeights(); !slices.Equal(got, []float64{1, 1, 1}) {
		t.Errorf("with no edge, got %v", got)
	}
	reach.Add([]float64{1, 0, 0, 1, 0, 0, 0, 1, 0}) // reaches 2, 1 and 0, so weights 5, 2 and 1
	if got := reach.HubWeights(); !floats.EqualApprox(got, []float64{1, 0.4, 0.2}, 1e-12) {
		t.Errorf("got %v", got)
	}
}

// weighHubs is the step that the infer job applies to Boost's importances.
func weighHubs(scores [][]float64) [][]float64 {
	reach := make(Reach, len(scores))
	reach.Add(slices.Concat(scores...))
	weights := reach.HubWeights()
	for _, row := range scores {
		floats.Mul(row, weights)
	}
	return scores
}

// averagePrecision estimates the area under the precision-recall curve.
func averagePrecision(scores [][]float64, regulates func(source, target int) bool) float64 {
	var found, sum float64
	order := stat.Order(slices.Concat(scores...))
	slices.Reverse(order)
	for place, pair := range order {
		if regulates(pair%len(scores), pair/len(scores)) {
			found++
			sum += found / float64(place+1)
		}
	}
	return sum / found
}

// simulatedAccuracy returns the mean AUPR of genie3, and of boost before and
// after weighing hubs, on networks of 100 genes.
func simulatedAccuracy(t testing.TB, wiring string, samples, networks, trees int) (forest, plain, weighed float64) {
	for seed := range networks {
		sim := simulate(100, samples, wirings[wiring], uint64(seed))
		forest += averagePrecision(network(t, genie3(trees), sim.rows), sim.regulates) / float64(networks)
		scores := network(t, boost, sim.rows)
		plain += averagePrecision(scores, sim.regulates) / float64(networks)
		weighed += averagePrecision(weighHubs(scores), sim.regulates) / float64(networks)
	}
	return forest, plain, weighed
}

func TestBoostBeatsGenie3WithAndWithoutHubs(t *testing.T) {
	for wiring, margin := range map[string]float64{"no hubs": 1, "hubs": 1.3, "few factors": 1.5} {
		if forest, _, weighed := simulatedAccuracy(t, wiring, 100, 2, 150); weighed < margin*forest {
			t.Errorf("%s: AUPR %.3f, against genie3's %.3f", wiring, weighed, forest)
		}
	}
}

// BenchmarkAccuracy gives the table of simulated networks in docs/accuracy.md.
func BenchmarkAccuracy(b *testing.B) {
	for _, wiring := range []string{"no hubs", "hubs", "few factors"} {
		b.Run(wiring, func(b *testing.B) {
			forest, plain, weighed := simulatedAccuracy(b, wiring, 100, 10, 1000)
			b.ReportMetric(forest, "genie3")
			b.ReportMetric(plain, "unweighed")
			b.ReportMetric(weighed, "boost")
		})
	}
}

// The figures for genie3 are those of Bioconductor's GENIE3.
func TestDREAM4(t *testing.T) {
	var mean float64
	for i, want := range []float64{0.165, 0.160, 0.239} {
		samples := sharedMatrix(t, fmt.Sprintf("data/dream4/insilico_size100_%d_multifactorial.tsv", i+1), 0)
		rows := make([][]float64, len(samples[0]))
		for _, sample := range samples {
			for gene, value := range sample {
				rows[gene] = append(rows[gene], value)
			}
		}
		gold := map[string]bool{}
		for _, cells := range sharedCells(t, fmt.Sprintf("data/dream4/DREAM4_GoldStandard_InSilico_Size100_multifactorial_%d.tsv", i+1)) {
			gold[cells[0]+cells[1]] = cells[2] == "1"
		}
		regulates := func(source, target int) bool { return gold[fmt.Sprintf("G%dG%d", source+1, target+1)] }
		if got := averagePrecision(network(t, genie3(1000), rows), regulates); math.Abs(got-want) > 0.015 {
			t.Errorf("network %d: genie3's AUPR is %.3f, want %.3f", i+1, got, want)
		}
		mean += averagePrecision(weighHubs(network(t, boost, rows)), regulates) / 3
	}
	if mean < 0.28 {
		t.Errorf("boost's mean AUPR is %.3f, want 0.28 or more", mean)
	}
}
