package forest

import (
	"fmt"
	"math"
	"slices"
	"testing"

	"gonum.org/v1/gonum/floats"

	"mirgrid/jobs/internal/seq"
	"mirgrid/jobs/internal/simd"
	"mirgrid/jobs/internal/stat"
)

func TestCurvesAreUncorrelatedWithFallingVariances(t *testing.T) {
	rows := [][]float64{{0, 1, 0, 1, 1}, {5, 1, 2, 2}}
	for _, kind := range kinds {
		rows = append(rows, correlated(kind, 1, 5000, 1)...)
	}
	for _, row := range rows {
		c, err := NewCurves(t.Context(), [][]float64{row}, 1)
		if err != nil {
			t.Fatal(err)
		}
		curves := make([][]float64, degree)
		for k, stored := range c.values {
			for _, value := range stored {
				curves[k] = append(curves[k], float64(value))
			}
			variance := 1 / float64(k+1)
			if k+1 >= len(slices.Compact(slices.Sorted(slices.Values(row)))) {
				variance = 0
			}
			errors := []float64{floats.Sum(curves[k]), floats.Dot(curves[k], curves[k]) - variance*float64(len(row))}
			for _, lower := range curves[:k] {
				errors = append(errors, floats.Dot(curves[k], lower))
			}
			if floats.Scale(1/float64(len(row)), errors); !(floats.Norm(errors, 1) < 1e-6) {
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

func TestATargetsImportancesDoNotDependOnItsBatch(t *testing.T) {
	rows := correlated(kinds["continuous"], boostBatch+7, 40, 1)
	for i, together := range boosted(t, rows, rows, seq.Places(len(rows))) {
		if !slices.Equal(together, boosted(t, rows, rows[i:i+1], []int{i})[0]) {
			t.Errorf("target %d differs alone and together", i)
		}
	}
}

func TestTheGramMatrixChangesOnlyRounding(t *testing.T) {
	for name, kind := range kinds {
		rows := correlated(kind, 30, 400, 1)
		rows[1], rows[2] = rows[0], make([]float64, 400) // a perfect fit, and none
		if gramPays(400, 30, 1) || !gramPays(400, 30, 30) {
			t.Fatal("the shape does not take both ways")
		}
		got, want := slices.Concat(boosted(t, rows, rows, seq.Places(30))...), slices.Concat(network(t, boost, rows)...)
		if worst := floats.Distance(got, want, math.Inf(1)); !(worst < 2e-3) {
			t.Errorf("%s: an importance differs by %g", name, worst)
		}
	}
}

// boosted fits the targets together, and returns [target][regulator].
func boosted(t testing.TB, regulators, targets [][]float64, selves []int) [][]float64 {
	curves, err := NewCurves(t.Context(), regulators, len(targets))
	if err != nil {
		t.Fatal(err)
	}
	importances, err := curves.Boost(t.Context(), targets, selves)
	if err != nil {
		t.Fatal(err)
	}
	return simd.Reshape(importances, len(targets))
}

func TestHubScores(t *testing.T) {
	reach := NewReach(3)
	reach.Add(make([]float64, 3))
	if got := NewHubs(reach).weights; !slices.Equal(got, []float64{1, 1, 1}) {
		t.Errorf("with no edge, the weights are %v", got)
	}
	for _, importances := range [][]float64{{1, 0, 0}, {1, 0, 0}, {0, 1, 0}} {
		reach.Add(importances) // reaches 2, 1 and 0, so weights 5, 2 and 1
	}
	hubs := NewHubs(reach)
	got := hubs.Scores(hubs.Scores(nil, []float64{0.05, 0.1, 0.01}, -1), []float64{0.5, 0, 0.5}, 1)
	want := []float64{0.05 * faint, 0.04, 0.002, 0.5 / math.Sqrt2, 0, 0.1 / math.Sqrt2}
	if !floats.EqualApprox(got, want, 1e-14) {
		t.Errorf("got %v, want %v", got, want)
	}
}

// mostTargets returns the largest share of the targets that one source has among
// the best tenth of the pairs, which is what infer lists.
func mostTargets(t *testing.T, regulators, targets [][]float64) float64 {
	importances := boosted(t, regulators, targets, slices.Repeat([]int{-1}, len(targets)))
	order := stat.Order(slices.Concat(weighHubs(importances, func(int) int { return -1 })...))
	shares := make([]float64, len(regulators))
	for _, pair := range order[len(order)*9/10:] {
		shares[pair%len(regulators)] += 1 / float64(len(targets))
	}
	return slices.Max(shares)
}

func TestNoSourceTakesHalfTheTargets(t *testing.T) {
	t.Run("one follows the state of the tissue", func(t *testing.T) {
		rows := noise(stream(1), 400, 100)
		for i, row := range rows[100:] {
			floats.AddScaled(row, 0.6*math.Pow(float64(i)/300, 2), rows[0])
			floats.Add(row, rows[1+i%99])
		}
		if share := mostTargets(t, rows[:100], rows[100:]); share >= 0.5 {
			t.Errorf("a source has %.0f%% of the targets", 100*share)
		}
	})
	for _, cohort := range []string{"breast", "ovarian", "prostate"} {
		t.Run(cohort, func(t *testing.T) {
			mirnas, genes := sharedMatrix(t, "data/prepared/"+cohort+"-mirna.tsv.gz", 1), sharedMatrix(t, "data/prepared/"+cohort+"-mrna.tsv.gz", 1)
			if share := mostTargets(t, mirnas, genes[:800]); share >= 0.5 {
				t.Errorf("a miRNA has %.0f%% of the genes", 100*share)
			}
		})
	}
}

// weighHubs is the step that the infer job applies to Boost's importances.
func weighHubs(importances [][]float64, self func(target int) int) (scores [][]float64) {
	reach := NewReach(len(importances[0]))
	for _, row := range importances {
		reach.Add(row)
	}
	hubs := NewHubs(reach)
	for target, row := range importances {
		scores = append(scores, hubs.Scores(nil, row, self(target)))
	}
	return scores
}

func samePlace(target int) int { return target }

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
		weighed += averagePrecision(weighHubs(scores, samePlace), sim.regulates) / float64(networks)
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
		mean += averagePrecision(weighHubs(network(t, boost, rows), samePlace), regulates) / 3
	}
	t.Logf("boost's mean AUPR is %.3f", mean)
	if mean < 0.28 {
		t.Error("want 0.28 or more")
	}
}
