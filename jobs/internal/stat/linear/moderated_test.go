package linear

import (
	"math"
	"math/rand/v2"
	"slices"
	"testing"

	"gonum.org/v1/gonum/floats"

	"mirgrid/jobs/internal/seq"
	"mirgrid/jobs/internal/simd"
	"mirgrid/jobs/internal/stat"
)

func must(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func noise(random *rand.Rand, features, samples int) [][]float64 {
	rows := make([][]float64, features)
	for i := range rows {
		for range samples {
			rows[i] = append(rows[i], random.NormFloat64())
		}
	}
	return rows
}

// halves makes the first half of the samples controls, and the rest cases.
func halves(samples int) []float64 {
	return append(make([]float64, samples/2), slices.Repeat([]float64{1}, samples-samples/2)...)
}

// wavy returns 200 rows of counts in four pairs of samples, of which the first 20 double in the cases.
func wavy() (counts [][]float64, factors []float64, d Design) {
	counts, factors = simd.Rows[float64](200, 8), []float64{1, 1.5, 0.7, 1.2, 2, 0.8, 1, 0.6}
	for row := range counts {
		for sample, factor := range factors {
			i, s := float64(row), float64(sample)
			mean := factor * math.Exp2(2+i/25+0.3*math.Sin(i+3*float64(sample/2)))
			if row < 20 && sample%2 == 1 {
				mean *= 2
			}
			counts[row][sample] = math.Floor(mean * math.Exp((0.1+0.05*float64(row%7)+1/math.Sqrt(mean))*math.Sin(1+i*i*1.7+s*s*(2.3+i))))
		}
	}
	return counts, factors, Design{[]int{0, 0, 1, 1, 2, 2, 3, 3}, [][]float64{{50, 61, 47, 58, 66, 45, 52, 70}}, []float64{0, 1, 0, 1, 0, 1, 0, 1}}
}

// voom fits every row as a band of its own.
func voom(t *testing.T, counts [][]float64, factors []float64, d Design) Fit {
	var logs [][]float64
	for _, row := range counts {
		logs = append(logs, LogCounts(slices.Clone(row), factors))
	}
	weights, err := NewVoom(t.Context(), logs, factors, d)
	must(t, err)
	bands := make([]Estimates, len(logs))
	for i := range bands {
		bands[i], err = Estimate(t.Context(), logs[i:i+1], d, weights, true)
		must(t, err)
	}
	return Moderate(bands...)
}

// The expected values are limma 3.54's for ~ patient + age + group: eBayes(trend = TRUE) on
// log2(count/factor + 1), voom with lib.size = factor × 1e9, and fry and camera on each.
func TestAgreesWithLimma(t *testing.T) {
	counts, factors, d := wavy()
	weighted := voom(t, counts, factors, d)
	for _, row := range counts {
		for s := range row {
			row[s] = math.Log2(row[s]/factors[s] + 1)
		}
	}
	trend, err := Trend(t.Context(), counts, d)
	must(t, err)
	if alone, err := TrendT(t.Context(), counts, d); err != nil || !slices.Equal(alone, trend.T) {
		t.Errorf("TrendT differs from Trend (%v)", err)
	}
	for name, c := range map[string]struct {
		fit                   Fit
		logFC, t, p           []float64
		fry, camera, accuracy float64
	}{
		"trend": {trend, []float64{1.178448, 1.243956, -0.6240822, -0.2581835}, []float64{2.682397, 2.590539, -2.324933, -1.159874},
			[]float64{0.03382292, 0.03844612, 0.05592257, 0.2870623}, 0.0093315563, 3.9074251e-12, 1e-6},
		"voom": {weighted, []float64{1.26207, 1.296653, -0.6314105, -0.2537586}, []float64{2.668824, 2.567672, -1.93987, -1.192573},
			[]float64{0.02241904, 0.02678762, 0.07936501, 0.2589661}, 0.0060712702, 7.5781321e-13, 1e-3},
	} {
		rows := []int{0, 9, 59, 199}
		got := slices.Concat(seq.Pick(c.fit.LogFC, rows), seq.Pick(c.fit.T, rows), seq.Pick(c.fit.P, rows))
		if want := slices.Concat(c.logFC, c.t, c.p); !floats.EqualApprox(got, want, c.accuracy) {
			t.Errorf("%s:\n got %v\nwant %v", name, got, want)
		}
		// limma's fry depends on the order of the samples, and so agrees less closely.
		set := c.fit.Sets().Test(seq.Convert[int32](seq.Places(20)))
		if !set.Rotation.Up || !set.Competitive.Up || math.Abs(math.Log2(set.Rotation.P/c.fry)) > 1 || math.Abs(set.Competitive.P/c.camera-1) > 10*c.accuracy {
			t.Errorf("%s: got %+v, want %v and %v", name, set, c.fry, c.camera)
		}
	}
}

func TestBlocksEqualAColumnForEach(t *testing.T) {
	counts, factors, d := wavy()
	d.Blocks[7] = 4
	columns := Design{Covariates: d.Covariates, Tested: d.Tested}.With(simd.Rows[float64](5, 8)...)
	for s, block := range d.Blocks {
		columns.Covariates[1+block][s] = 1
	}
	got, want := voom(t, counts, factors, d), voom(t, counts, factors, columns)
	if got.DF != 1 || want.DF != 1 || !floats.EqualApprox(got.T, want.T, 1e-8) {
		t.Errorf("got %v on %d, want %v on %d", got.T[:3], got.DF, want.T[:3], want.DF)
	}
	if d.Tested = columns.Covariates[1]; d.Estimable() {
		t.Error("a column that the blocks span can be tested")
	}
}

// All 50 rows of a set share one hidden variable, which the competitive test alone takes for a change.
func TestTheRotationTestAllowsForCorrelation(t *testing.T) {
	const runs = 400
	var both, competitive int
	for run := range runs {
		rows := noise(stat.Stream(1, run), 201, 6)
		for _, row := range rows[:50] {
			floats.Add(row, rows[200])
		}
		fit, err := Trend(t.Context(), rows[:200], Design{Tested: halves(6)})
		must(t, err)
		test := fit.Sets().Test(seq.Convert[int32](seq.Places(50)))
		if test.P() <= 0.05 {
			both++
		}
		if test.Competitive.P <= 0.05 {
			competitive++
		}
	}
	if both > runs*8/100 || both < runs*2/100 || competitive < runs/4 {
		t.Errorf("of %d runs, both tests fired in %d, and the competitive one in %d", runs, both, competitive)
	}
}

func TestTestsThatDisagreeFindNothing(t *testing.T) {
	if p := (SetTest{Evidence{1e-9, true}, Evidence{1e-9, false}}).P(); p != 1 {
		t.Errorf("got %v", p)
	}
}

func TestDegenerateMatricesGiveNumbers(t *testing.T) {
	d := Design{Tested: halves(8)}
	everyChanged := noise(stat.Stream(1), 60, 8)
	for i, row := range everyChanged {
		floats.AddScaled(row, 100, d.Tested)
		floats.AddConst(float64(10+i), row)
	}
	for name, rows := range map[string][][]float64{
		"constant":      slices.Repeat([][]float64{slices.Repeat([]float64{0.1}, 8)}, 60),
		"no noise":      slices.Repeat([][]float64{d.Tested}, 60),
		"one row":       everyChanged[:1],
		"three rows":    everyChanged[:3],
		"one row twice": slices.Repeat(everyChanged[:1], 60),
		"all changed":   everyChanged,
	} {
		trend, _ := analyse(t, rows, d, true)
		for _, fit := range []Fit{trend, voom(t, rows, slices.Repeat([]float64{1}, 8), d)} {
			if floats.HasNaN(slices.Concat(fit.LogFC, fit.T, fit.FDR, []float64{fit.Sets().Test([]int32{0}).P()})) {
				t.Errorf("%s: NaN in %+v", name, fit.Changes)
			}
			if name == "constant" && slices.Min(fit.P) < 1 {
				t.Errorf("a constant feature has p = %v", slices.Min(fit.P))
			}
		}
	}
}
