package cohort_test

import (
	"fmt"
	"math"
	"math/rand/v2"
	"strings"
	"testing"

	"mirgrid/jobs/internal/cohort"
	"mirgrid/jobs/internal/seq"
	"mirgrid/jobs/testkit"
)

// Six patients have a tumour and a normal each. The tumours are 3 higher.
const sheet = `sample patient group age litter arm
S00 p1 tumour 41 1 a
S01 p1 normal 41 1 a
S02 p2 Tumour 52 2 a
S03 p2 normal 52 2 a
S04 p3 tumour 63 3 a
S05 p3 normal 63 3 a
S06 p4 tumour 44 1 b
S07 p4 normal 44 1 b
S08 p5 tumour NA 2 b
S09 p5 normal NA 2 b
S10 p6 tumour 66 3 b
S11 p6 normal 66 3 b
`

func study(t *testing.T, text string, change func(*cohort.Options)) (*cohort.Cohort, string, error) {
	rows := testkit.Correlated(1, 8, 12)
	return read(t, table(t, 8, func(i, j int) float64 { return rows[i][j] + float64(3*(1-j%2)) }), func(o *cohort.Options) {
		o.Samples = testkit.WriteFile(t, "sheet.txt", strings.ReplaceAll(text, " ", "\t"))
		change(o)
	})
}

func mustStudy(t *testing.T, change func(*cohort.Options)) (*cohort.Cohort, string) {
	t.Helper()
	c, notes, err := study(t, sheet, change)
	if err != nil {
		t.Fatal(err)
	}
	return c, notes
}

func TestWhere(t *testing.T) {
	for conditions, want := range map[string]string{
		"group=TUMOUR":               "S00 S02 S04 S06 S08 S10",
		"group!=tumour age>=44":      "S03 S05 S07 S11",
		"age<50":                     "S00 S01 S06 S07",
		"litter=1 litter=3.0 arm==b": "S06 S07 S10 S11",
	} {
		if c, _ := mustStudy(t, func(o *cohort.Options) { o.Where = strings.Fields(conditions) }); strings.Join(c.Samples, " ") != want {
			t.Errorf("%s keeps %v", conditions, c.Samples)
		}
	}
	for condition, says := range map[string]string{
		"group": "COLUMN=VALUE", "group=tumor": `"normal" (6)`, "sex=f": "no column", "group>2": "not a number", "age>old": "compares numbers", "age>65": "only 2 samples left",
	} {
		_, _, err := study(t, sheet, func(o *cohort.Options) { o.Where = []string{condition} })
		wantMistake(t, err, says)
	}
}

func TestPatientsAreBlocksOrCountOnce(t *testing.T) {
	paired, _ := mustStudy(t, func(o *cohort.Options) { o.Contrast = "group:tumour:normal" })
	apart, _ := mustStudy(t, func(o *cohort.Options) { o.Contrast, o.Patient = "group:tumour:normal", "none" })
	if len(paired.Terms()) != 6 || len(apart.Terms()) != 0 {
		t.Errorf("%d terms with the patients, and %d without", len(paired.Terms()), len(apart.Terms()))
	}
	merged, _ := mustStudy(t, func(o *cohort.Options) { o.Contrast = "arm:a:b" })
	if want := (apart.Row(0)[0] + apart.Row(0)[1]) / 2; len(merged.Samples) != 6 || merged.Row(0)[0] != want {
		t.Errorf("got %v: %v, want 6 samples that start with %g", merged.Samples, merged.Row(0), want)
	}
	whole, _ := mustStudy(t, func(*cohort.Options) {})
	if got := fmt.Sprint(whole.OnePerPatient()); got != "[0 2 4 6 8 10]" {
		t.Errorf("the tumours are %s", got)
	}
}

func TestResamplingKeepsPatientsWhole(t *testing.T) {
	paired, _ := mustStudy(t, func(o *cohort.Options) { o.Contrast = "group:tumour:normal" })
	nested, _ := mustStudy(t, func(o *cohort.Options) { o.Contrast, o.KeepOthers = "arm:a:b", true })
	labellings := map[string]bool{}
	for seed := range uint64(50) {
		random := rand.New(rand.NewPCG(seed, 1))
		folds, within, between := paired.Folds(3, random, make([]int, 12)), paired.Permute(random), nested.Permute(random)
		for j := 0; j < 12; j += 2 {
			if folds[j] != folds[j+1] || within[j]/2 != j/2 || between[j]/2 != between[j+1]/2 {
				t.Fatalf("folds %v, permutations %v and %v", folds, within, between)
			}
		}
		labellings[fmt.Sprint(seq.Pick(paired.Group, within), seq.Pick(nested.Group, between))] = true
	}
	if len(labellings) < 40 {
		t.Errorf("only %d of 50 permutations differ", len(labellings))
	}
}

func TestPooledTissuesAreAdjustedFor(t *testing.T) {
	c, notes := mustStudy(t, func(o *cohort.Options) { o.AdjustPooled = true })
	lost, gap := c.Adjust(), 0.0
	for j, v := range c.Row(0) {
		gap += v * float64(1-2*(j%2))
	}
	if lost != 1 || math.Abs(gap) > 1e-9 || !strings.Contains(notes, "6 tumours and 6 normals are pooled") {
		t.Errorf("lost %d, left a gap of %g, and noted %s", lost, gap, notes)
	}
	if c, _ = mustStudy(t, func(o *cohort.Options) { o.AdjustPooled, o.Covariates = true, []string{"none"} }); c.Adjust() != 0 {
		t.Error("--covariates none adjusts")
	}
}

func TestOthersAreEveryOtherValue(t *testing.T) {
	if c, _ := mustStudy(t, func(o *cohort.Options) { o.Contrast, o.Patient = "litter:1:others", "none" }); c.Size(cohort.Case) != 4 || c.Size(cohort.Control) != 8 {
		t.Errorf("the groups are %v", c.Group)
	}
}

func TestLittersAreLabels(t *testing.T) {
	if c, _ := mustStudy(t, func(o *cohort.Options) { o.Covariates = []string{"litter"} }); len(c.Terms()) != 3 {
		t.Errorf("got %d terms", len(c.Terms()))
	}
}

func TestAGroupOfOneThatIsASlipIsRefused(t *testing.T) {
	for label, isSlip := range map[string]bool{"normal.": true, "nromal": true, "tumor": true, "metastasis": false, "normal2": false} {
		_, _, err := study(t, strings.Replace(sheet, "normal", label, 1), func(o *cohort.Options) { o.Contrast = "group:tumour:normal" })
		if isSlip {
			wantMistake(t, err, "line 3")
		} else if err != nil {
			t.Error(err)
		}
	}
}

func TestWordsThatRunTogetherAreToldApart(t *testing.T) {
	text := strings.NewReplacer("litter", "LitterID", " a\n", " plateA\n", "normal 66 3 b", "normal 66 3 plateC", " b\n", " plateB\n").Replace(sheet)
	c, _, err := study(t, text, func(o *cohort.Options) { o.Covariates = []string{"LitterID", "arm"} })
	if err != nil || len(c.Terms()) != 6 {
		t.Errorf("got %v, want three litters and three plates", err)
	}
}

func TestPatientsAreFoundUnderTheArchivesHeaders(t *testing.T) {
	for _, header := range []string{"patient_code", "patient.id:ch1", "Characteristics[individual]"} {
		if c, _, err := study(t, strings.Replace(sheet, "patient", header, 1), func(*cohort.Options) {}); err != nil || c.Patients == nil {
			t.Errorf("%s: no patients (%v)", header, err)
		}
	}
}
