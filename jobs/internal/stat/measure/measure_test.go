package measure

import (
	"math"
	"math/rand/v2"
	"slices"
	"testing"

	"gonum.org/v1/gonum/floats"
	gonum "gonum.org/v1/gonum/stat"

	"mirgrid/jobs/internal/stat"
)

// sample draws related features. Every third has few values, and so many ties.
func sample(seed uint64, features, samples int) (rows [][]float64, all []int) {
	random := rand.New(rand.NewPCG(seed, 0))
	rows = make([][]float64, features)
	for i := range rows {
		for s := range samples {
			value := random.NormFloat64()
			if i > 0 {
				value += rows[i/2][s]
			}
			if i%3 == 0 {
				value = math.Round(value)
			}
			rows[i] = append(rows[i], value)
		}
		all = append(all, i)
	}
	return rows, all
}

// check compares each pair's score with its definition.
func check(t *testing.T, got []float64, err error, rows, columns []int, tolerance float64, want func(i, j int) float64) {
	t.Helper()
	if err != nil || len(got) != len(rows)*len(columns) {
		t.Fatalf("%d scores, error %v", len(got), err)
	}
	for at, score := range got {
		i, j := rows[at/len(columns)], columns[at%len(columns)]
		if expected := want(i, j); !(math.Abs(score-expected) <= tolerance) {
			t.Fatalf("pair (%d, %d) scores %g, want %g", i, j, score, expected)
		}
	}
}

func plainInformation(rows [][]float64, i, j int) float64 {
	if i == j {
		return 0
	}
	rho := gonum.Correlation(stat.Ranks(rows[i]), stat.Ranks(rows[j]), nil)
	return -math.Log(1-min(rho*rho, 0.999999)) / 2
}

func doubleCentred(x []float64) []float64 {
	n := len(x)
	a, means := make([]float64, n*n), make([]float64, n)
	for at := range a {
		a[at] = math.Abs(x[at/n] - x[at%n])
		means[at/n] += a[at] / float64(n)
	}
	grand := gonum.Mean(means, nil)
	for at := range a {
		a[at] += grand - means[at/n] - means[at%n]
	}
	return a
}

func TestDcorFollowsItsDefinition(t *testing.T) {
	for _, samples := range []int{7, 90, ProductSamples + 1} {
		rows, all := sample(uint64(samples), 7, samples)
		for _, sparse := range rows[4:] { // mostly 5, with spikes both ways
			for s, value := range sparse {
				if sparse[s] = 5; s%6 == 0 && (s == 0 || math.Abs(value) > 0.5) {
					sparse[s] += value + 0.25
				}
			}
		}
		var centred [][]float64
		for _, x := range rows {
			centred = append(centred, doubleCentred(x))
		}
		for _, columns := range [][]int{all, {3, 0, 1}, {6, 4}} {
			got, err := NewDistances(rows).Correlations(t.Context(), all, columns)
			check(t, got, err, all, columns, 2e-6, func(i, j int) float64 {
				a, b := centred[i], centred[j]
				return math.Sqrt(floats.Dot(a, b) / floats.Norm(a, 2) / floats.Norm(b, 2))
			})
		}
	}
}

func TestCLRFollowsItsDefinition(t *testing.T) {
	rows, all := sample(1, 12, 600)
	z := func(i, j int) float64 {
		var others []float64
		for _, k := range slices.Delete(slices.Clone(all), i, i+1) {
			others = append(others, plainInformation(rows, i, k))
		}
		mean, sd := gonum.MeanStdDev(others, nil)
		return max(0, (plainInformation(rows, i, j)-mean)/sd)
	}
	spearman := Spearman(rows)
	backgrounds, err := spearman.Backgrounds(t.Context(), all, all)
	if err != nil {
		t.Fatal(err)
	}
	got, err := spearman.CLR(t.Context(), backgrounds, all[:4], all)
	check(t, got, err, all[:4], all, 1e-9, func(i, j int) float64 { return math.Hypot(z(i, j), z(j, i)) })
}

// plainMRNETB works out every score afresh at each step.
func plainMRNETB(information [][]float64, regulators []int, target int) map[int]float64 {
	outsiders, members := []int{}, slices.DeleteFunc(slices.Clone(regulators), func(i int) bool { return i == target })
	score := func(i int) float64 {
		sum := 0.0
		for _, j := range members {
			sum += information[i][j]
		}
		return information[i][target] - sum/float64(len(members))
	}
	byScore := func(a, b int) int { return int(math.Copysign(1, score(a)-score(b))) }
	for lowest := slices.MinFunc(members, byScore); score(lowest) < 0; lowest = slices.MinFunc(members, byScore) {
		outsiders, members = append(outsiders, lowest), slices.DeleteFunc(members, func(i int) bool { return i == lowest })
	}
	for len(outsiders) > 0 {
		out, in := slices.MinFunc(members, byScore), slices.MaxFunc(outsiders, byScore)
		if score(in) <= score(out) {
			break
		}
		members[slices.Index(members, out)], outsiders[slices.Index(outsiders, in)] = in, out
	}
	scores := map[int]float64{}
	for _, i := range members {
		scores[i] = max(score(i), 0)
	}
	return scores
}

func TestMRNETBFollowsItsDefinition(t *testing.T) {
	rows, all := sample(2, 45, 60)
	// Two features with ρ exactly 0.
	rows[8], rows[9] = slices.Repeat([]float64{0, 1}, 30), slices.Repeat([]float64{0, 0, 1, 1}, 15)
	information := make([][]float64, len(rows))
	for i := range all {
		for j := range all {
			information[i] = append(information[i], plainInformation(rows, i, j))
		}
	}
	regulators := all[5:]
	mrnetb, err := NewMRNETB(t.Context(), Spearman(rows), regulators)
	if err != nil {
		t.Fatal(err)
	}
	var want []map[int]float64
	for _, target := range all {
		want = append(want, plainMRNETB(information, regulators, target))
	}
	got, err := mrnetb.Scores(t.Context(), all)
	check(t, got, err, all, regulators, 1e-4, func(target, i int) float64 { return want[target][i] })
}

// A bootstrap resample can make a feature constant.
func TestAConstantFeatureScoresZero(t *testing.T) {
	rows, all := sample(3, 5, 10)
	rows[2] = slices.Repeat([]float64{0.1}, 10)
	zero := func(int, int) float64 { return 0 }
	got, err := Pearson(rows).Absolute(t.Context(), []int{2}, all)
	check(t, got, err, []int{2}, all, 0, zero)
	got, err = NewDistances(rows).Correlations(t.Context(), []int{2}, all)
	check(t, got, err, []int{2}, all, 0, zero)
}
