package cohort_test

import (
	"fmt"
	"math"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"mirgrid/jobs/input"
	"mirgrid/jobs/internal/cohort"
	"mirgrid/jobs/internal/seq"
	"mirgrid/jobs/mistake"
	"mirgrid/jobs/testkit"
)

func names(prefix string, n int) (all []string) {
	for i := range n {
		all = append(all, fmt.Sprintf("%s%02d", prefix, i))
	}
	return all
}

// table saves features × 12 samples of the given values.
func table(t *testing.T, features int, value func(i, j int) float64) []string {
	rows := make([][]float64, features)
	for i := range rows {
		for j := range 12 {
			rows[i] = append(rows[i], value(i, j))
		}
	}
	return []string{testkit.WriteMatrix(t, "m.tsv", names("G", features), names("S", 12), rows)}
}

func read(t *testing.T, paths []string, change func(*cohort.Options)) (*cohort.Cohort, string, error) {
	t.Helper()
	l, o := new(input.Loader), cohort.Defaults()
	if change != nil {
		change(&o)
	}
	c, err := cohort.Read(l, paths, o)
	return c, fmt.Sprint(l.Notes), err
}

func mustRead(t *testing.T, paths []string, change func(*cohort.Options)) (*cohort.Cohort, string) {
	t.Helper()
	c, notes, err := read(t, paths, change)
	if err != nil {
		t.Fatal(err)
	}
	return c, notes
}

func wantMistake(t *testing.T, err error, says string) {
	t.Helper()
	if !mistake.Is(err) || !strings.Contains(err.Error(), says) {
		t.Errorf("got %v, want a mistake that says %q", err, says)
	}
}

func TestUnitsAreToldFromTheValues(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	skewed := func(i, _ int) float64 { return math.Exp(float64(i%8) + 0.3*random.NormFloat64()) }
	share := func(i, j int) float64 { return math.Exp2(float64((i+j)%8)) / (5 * 255) }
	for name, c := range map[string]struct {
		value func(i, j int) float64
		want  input.Units
	}{
		"counts":               {func(i, j int) float64 { return math.Round(skewed(i, j)) }, input.Counts},
		"low counts":           {func(int, int) float64 { return float64(random.IntN(60)) }, input.Counts},
		"RSEM's counts":        {func(i, j int) float64 { return math.Round(skewed(i, j)) + float64(i%2)*random.Float64() }, input.Counts},
		"TPM":                  {skewed, input.Linear},
		"low FPKM":             {func(i, j int) float64 { return skewed(i, j) / 30 }, input.Linear},
		"batch-corrected":      {func(i, j int) float64 { return skewed(i, j) - 1 }, input.Linear},
		"proportions":          {share, input.Linear},
		"percentages":          {func(i, j int) float64 { return 100 * share(i, j) }, input.Linear},
		"logged":               {func(i, j int) float64 { return math.Log2(skewed(i, j) + 1) }, input.Logged},
		"logarithms of ratios": {func(int, int) float64 { return random.NormFloat64() }, input.Logged},
	} {
		if got, _ := mustRead(t, table(t, 40, c.value), nil); got.Units != c.want || slices.Max(got.Values) > 20 {
			t.Errorf("%s: got units %d, and values up to %g", name, got.Units, slices.Max(got.Values))
		}
	}
	for says, value := range map[string]func(i, j int) float64{
		"--transform ct or --transform none": func(int, int) float64 { return 28 + 2*random.NormFloat64() },
		"very low counts or scores":          func(int, int) float64 { return float64(random.IntN(6)) },
		"before centring":                    func(int, int) float64 { return 300 * random.NormFloat64() },
	} {
		_, _, err := read(t, table(t, 40, value), nil)
		wantMistake(t, err, says)
	}
}

// Each feature is in proportion to the depths but for one sample, so the size factors are the depths.
func TestDepthIsRemovedFromAnyNumberOfFeatures(t *testing.T) {
	for _, features := range []int{12, 199, 200} {
		for _, fraction := range []float64{1, 1.0137} { // whole reads, and salmon's
			c, _ := mustRead(t, table(t, features, func(i, j int) float64 {
				if i%12 == j {
					return fraction * float64(3*(100+i)*(1+j))
				}
				return fraction * float64((100+i)*(1+j))
			}), nil)
			if row := c.Row(0); slices.Max(row[1:])-slices.Min(row[1:]) > 1e-6 || math.Abs(row[0]-row[1]-math.Log2(3)) > 0.01 {
				t.Errorf("%d features × %g: the first is %.3f", features, fraction, row)
			}
			if fraction == 1 && math.Abs(c.Counts(1)[0]-101) > 1e-9 {
				t.Errorf("the reads come back as %v", c.Counts(1))
			}
		}
	}
	_, _, err := read(t, table(t, 3, func(i, j int) float64 { return float64(200 + i*j + j) }), nil)
	wantMistake(t, err, "--transform log2")
}

func TestRepeatedRowsOfCountsAreAddedUp(t *testing.T) {
	text := "id\ta\tb\tc\nA\t10\t20\t30\nA\t100\t200\t350\n"
	for _, name := range names("G", 6) {
		text += name + "\t50\t60\t70\n"
	}
	c, _ := mustRead(t, []string{testkit.WriteFile(t, "m.tsv", text)}, nil)
	if got := fmt.Sprintf("%.0f", c.Counts(0)); got != "[110 220 380]" {
		t.Errorf("got %s", got)
	}
}

func TestUndeterminedIsBelowDetection(t *testing.T) {
	path := []string{testkit.WriteFile(t, "m.tsv", "id\ta\tb\tc\td\nA\t25.5\tUndetermined\t27\t26\nB\t30\t31\t36.5\t29\n")}
	if c, _ := mustRead(t, path, nil); fmt.Sprint(c.Units == input.Ct, c.Row(0), c.Imputed) != "true [-25.5 -36.5 -27 -26] []" {
		t.Errorf("got %+v", c)
	}
	_, _, err := read(t, path, func(o *cohort.Options) { o.Transform = "none" })
	wantMistake(t, err, "A in b is undetermined")
}

func TestBioRadsNAIsBelowDetectionAmongCyclesOnly(t *testing.T) {
	const cycles = "\ta\tb\tc\td\nA\t25.5\tN/A\t27\t26\nB\t30\t31\t36.5\t29\n"
	for _, c := range []struct {
		text, transform string
		missing         int
	}{
		{"Cq" + cycles, "auto", 0},
		{"id" + cycles, "ct", 0},
		{"sample\tA\tB\na\t25.5\t30\nb\tN/A\t31\nc\t27\t36.5\nd\t26\t29\n", "ct", 0},
		{"Cq" + cycles, "none", 1},
		{"Cq" + strings.Replace(cycles, "N/A", "NA", 1), "auto", 1},
		{"Cq" + strings.Replace(cycles, "N/A", "#N/A", 1), "auto", 1},
		{"Cq" + strings.Replace(cycles, "31", "N/A", 1), "auto", 2},
		{"dCq\ta\tb\tc\td\nA\t2.5\tN/A\t-1\t3\nB\t4\t5\t6.5\t2\n", "ct", 1},
	} {
		o := input.MatrixDefaults()
		o.Transform = c.transform
		all, err := input.ReadMatrices(new(input.Loader), []string{testkit.WriteFile(t, "m.tsv", c.text)}, o)
		if err != nil {
			t.Fatal(err)
		}
		if m := all[0]; seq.CountFunc(m.Values, math.IsNaN) != c.missing || (m.Row(0)[1] == input.Undetected) != (c.missing == 0) {
			t.Errorf("%q with --transform %s: got %v", c.text, c.transform, m.Values)
		}
	}
	if c, _ := mustRead(t, []string{testkit.WriteFile(t, "m.tsv", "Cq"+cycles)}, nil); fmt.Sprint(c.Row(0), c.Imputed) != "[-25.5 -36.5 -27 -26] []" {
		t.Errorf("got %+v", c)
	}
}

func TestWhatOneGroupExpressesIsKept(t *testing.T) {
	sheet := "sample\tgroup\n"
	for j, name := range names("S", 12) {
		sheet += name + "\t" + []string{"rare", "common"}[min(j/3, 1)] + "\n"
	}
	paths := table(t, 20, func(i, j int) float64 {
		if i == 0 && j >= 3 {
			return 0
		}
		return 5.5 + float64(i+j)/10
	})
	pooled, _ := mustRead(t, paths, nil)
	compared, _ := mustRead(t, paths, func(o *cohort.Options) {
		o.Samples, o.Contrast = testkit.WriteFile(t, "s.tsv", sheet), "group:rare:common"
	})
	if len(pooled.Features) != 19 || len(compared.Features) != 20 {
		t.Errorf("%d features are kept without the groups, and %d with", len(pooled.Features), len(compared.Features))
	}
}

// The expected rows hold the means of the sorted columns.
func TestQuantiles(t *testing.T) {
	path := testkit.WriteFile(t, "m.tsv", "id\ta\tb\tc\nx\t1\t40\t7\ny\t2\t20\t8\nz\t3\t30\t6\n")
	c, _ := mustRead(t, []string{path}, func(o *cohort.Options) { o.Quantile = true })
	if got := fmt.Sprintf("%.0f", c.Values); got != "[9 17 13 13 9 17 17 13 9]" {
		t.Errorf("got %s", got)
	}
}
