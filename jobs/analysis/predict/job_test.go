package predict

import (
	"bytes"
	"fmt"
	"math"
	"math/rand/v2"
	"os"
	"path/filepath"
	"reflect"
	"slices"
	"strings"
	"testing"

	"mirgrid/jobs"
	"mirgrid/jobs/input"
	"mirgrid/jobs/internal/cohort"
	"mirgrid/jobs/internal/seq"
	"mirgrid/jobs/internal/simd"
	"mirgrid/jobs/internal/stat"
	"mirgrid/jobs/mistake"
	"mirgrid/jobs/testkit"
)

func prepare(t *testing.T, o Options) (*jobs.Draft, jobs.Job) {
	t.Helper()
	d := &jobs.Draft{Seed: 1}
	job, err := Prepare(d, new(input.Loader), o)
	if err != nil {
		t.Fatal(err)
	}
	return d, job
}

func run(t *testing.T, o Options) testkit.Outcome {
	t.Helper()
	d, job := prepare(t, o)
	return testkit.Run(t, Analysis, d, job)
}

// matrixFile writes the given rows, named by format, with the samples in the given order.
func matrixFile(t *testing.T, format string, values []float32, rows, samples []int) []string {
	text := []byte("id")
	for _, sample := range samples {
		text = fmt.Appendf(text, "\tpatient%02d", sample)
	}
	for _, row := range rows {
		text = fmt.Appendf(append(text, '\n'), format, row+1)
		for _, value := range seq.Pick(values[row*len(samples):], samples) {
			text = fmt.Appendf(text, "\t%g", value)
		}
	}
	return []string{testkit.WriteFile(t, "matrix.tsv", string(text)+"\n")}
}

// simulated has 12 miRNAs, 20 genes and 80 samples. Every fourth gene is noise.
func simulated(t *testing.T, seed uint64, miRNAs []int) Options {
	s := simulate(seed, 12, 20, 80)
	return Options{
		Cohort: cohort.Defaults(), Model: stepwiseModel, TopGenes: Defaults().TopGenes, Permutations: 19,
		MiRNA: matrixFile(t, "hsa-miR-%d-5p", s.MiRNA, miRNAs, seq.Places(80)),
		MRNA:  matrixFile(t, "GENE%d", s.MRNA, seq.Places(20), rand.Perm(80)),
	}
}

func overall(out testkit.Outcome, column string) float64 {
	var errors []float64
	for _, row := range out.Table("accuracy.tsv") {
		errors = append(errors, row.Float(column))
	}
	return rootMeanSquare(errors)
}

func TestOrderOfRowsAndColumnsDoesNotMatter(t *testing.T) {
	for _, model := range []string{stepwiseModel, ridgeModel} {
		a, b := simulated(t, 1, seq.Places(12)), simulated(t, 1, rand.Perm(12))
		a.Model, b.Model = model, model
		if out := run(t, a); !reflect.DeepEqual(out.Files, run(t, b).Files) || overall(out, "rmse") > 0.8 || !strings.Contains(out.Page.Findings[1], "explains") {
			t.Errorf("%s: the files differ, or the RMSE of %g is too high", model, overall(out, "rmse"))
		}
	}
}

func TestValuesFarFromZeroKeepTheirSpread(t *testing.T) {
	coefficient := func(offset float64) float64 {
		file := func(name string, values ...float64) []string {
			text := "id\ts1\ts2\ts3\ts4\ts5\ts6\n" + name
			for _, value := range values {
				text += fmt.Sprintf("\t%.2f", offset+value)
			}
			return []string{testkit.WriteFile(t, "matrix.tsv", text+"\n")}
		}
		untransformed := cohort.Defaults()
		untransformed.Transform = "none"
		return run(t, Options{
			MiRNA: file("hsa-miR-21-5p", 0.1, 0.2, 0.3, 0.4, 0.5, 0.6), MRNA: file("PTEN", 0.61, 0.52, 0.37, 0.33, 0.18, 0.11),
			Cohort: untransformed, Model: stepwiseModel, TopGenes: Defaults().TopGenes, Permutations: 19,
		}).Table("coefficients.tsv")[0].Float("coefficient")
	}
	if near, far := coefficient(0), coefficient(1e6); math.Abs(near-far) > 1e-6 {
		t.Errorf("the coefficient is %g near 0, and %g far from it", near, far)
	}
}

func TestBandsAndGroupsOfFoldsDoNotMatter(t *testing.T) {
	d, job := prepare(t, simulated(t, 1, seq.Places(12)))
	cut := jobs.Analysis{Name: "predict", New: func() jobs.Job { return new(finelyCut) }}
	whole, parts := testkit.Run(t, Analysis, d, job), testkit.Run(t, cut, d, job)
	if !reflect.DeepEqual(whole.Files, parts.Files) || !reflect.DeepEqual(whole.Page, parts.Page) {
		t.Error("the results differ")
	}
}

type finelyCut struct{ Job }

func (j *finelyCut) Plan() jobs.Output[jobs.Result] { return j.plan(3, 4) }

func TestAGeneWithoutMiRNAsDoesNotMirrorItsValues(t *testing.T) {
	o := simulated(t, 1, seq.Places(12))
	o.Folds, o.PEnter = "loo", new(1e-5)
	rows := run(t, o).Table("accuracy.tsv")
	if worst := rows[len(rows)-1]; worst["r"] != "0" || worst["rmse"] != worst["mean_rmse"] {
		t.Errorf("the last row is %v", worst)
	}
}

func TestSavedModelPredictsFromTheMiRNAsThatRemain(t *testing.T) {
	trained := run(t, simulated(t, 1, seq.Places(12)))
	o := simulated(t, 2, seq.Places(12)[1:]) // without hsa-miR-1-5p
	o.From, o.Model = trained.Folder(), Defaults().Model
	out := run(t, o)

	miRNAs, want := simulate(2, 12, 20, 80).miRNAs(), map[string][]float64{}
	var lost []string
	for _, row := range trained.Table("coefficients.tsv") {
		var number int
		if _, err := fmt.Sscanf(row["mirna"], "hsa-miR-%d-5p", &number); err != nil || number == 1 {
			lost = append(lost, row["gene"])
		}
		if want[row["gene"]] == nil {
			want[row["gene"]] = make([]float64, 80)
		}
		simd.AddScaled(want[row["gene"]], row.Float("coefficient"), miRNAs[number-1])
	}
	predicted := out.Table("predicted.tsv")
	for _, row := range predicted {
		if slices.Contains(lost, row["gene"]) || math.Abs(row.Float("patient07")-want[row["gene"]][7]) > 1e-5 {
			t.Errorf("%s is predicted as %s, want %g", row["gene"], row["patient07"], want[row["gene"]][7])
		}
	}
	finding := fmt.Sprintf("lacks 1 of the model's 12 miRNAs, which leaves out %d genes", len(lost))
	if len(predicted) != len(want)-len(lost) || !strings.Contains(out.Page.Findings[1], finding) || overall(out, "rmse") > 0.7 {
		t.Errorf("%d genes with RMSE %g; findings %q", len(predicted), overall(out, "rmse"), out.Page.Findings)
	}
}

func TestRidgeStepsFallInSize(t *testing.T) {
	if got := (formula{coefficients: []float64{0.1, -2, 0, 1, -1}}).steps(); !slices.Equal(got, []int{1, 3, 4, 0, 2}) {
		t.Errorf("steps %v", got)
	}
}

func TestRidgeSurvivesWhileHalfItsWeightRemains(t *testing.T) {
	f := formula{coefficients: []float64{1, -2, 1}}
	if !f.survives([]int32{-1, 0, -1}) || f.survives([]int32{0, -1, 1}) {
		t.Error("the wrong formula survives")
	}
}

func TestRefusesADamagedOrNewerModel(t *testing.T) {
	o := simulated(t, 1, seq.Places(12))
	model := run(t, o).Files[modelFile]
	flipped := slices.Clone(model)
	flipped[len(flipped)-7] ^= 1
	for _, c := range []struct {
		content []byte
		want    string
	}{
		{model[:len(model)-1], "cut short"},
		{flipped, "damaged"},
		{bytes.Replace(model, []byte("version\x01"), []byte("version\x02"), 1), "model format 2"},
		{[]byte("gene\tstep\n"), "not a model"},
	} {
		o.From, o.Model = t.TempDir(), Defaults().Model
		if err := os.WriteFile(filepath.Join(o.From, modelFile), c.content, 0o600); err != nil {
			t.Fatal(err)
		}
		if _, err := Prepare(&jobs.Draft{}, new(input.Loader), o); !mistake.Is(err) || !strings.Contains(err.Error(), c.want) {
			t.Errorf("got %v, want %q", err, c.want)
		}
	}
}

// withGroups parts the samples by their second miRNA, which represses GENE2.
func withGroups(t *testing.T, o Options) Options {
	sheet := "sample\tlevel\n"
	for sample, value := range simulate(1, 12, 20, 80).miRNAs()[1] {
		sheet += fmt.Sprintf("patient%02d\t%s\n", sample, map[bool]string{true: "High", false: "low"}[value > 0])
	}
	o.Cohort.Samples, o.Cohort.Contrast = testkit.WriteFile(t, "sheet.tsv", sheet), "level:high:low"
	return o
}

func TestComparesGroupsAndMarksKnownTargets(t *testing.T) {
	o := withGroups(t, simulated(t, 1, seq.Places(12)))
	o.TopGenes = 4
	o.GeneSets = []string{testkit.WriteFile(t, "sets.gmt", "HIT\thttp://a\tGENE2\tGENE14\tOTHER\nMISS\thttp://b\tGENE1\tGENE5\n")}
	o.Targets = []string{testkit.WriteFile(t, "targets.tsv", "mirna\tgene\nhsa-miR-2-5p\tGENE2\n")}
	out := run(t, o)
	for _, row := range out.Table("differential.tsv") {
		if row["gene"] == "GENE2" && (row.Float("t_real") > -4 || row.Float("t_predicted") > -4) {
			t.Errorf("row %v", row)
		}
	}
	if set, overlap := out.Table("gene-sets.tsv")[0], out.Table("overlap.tsv")[0]; set["set"] != "HIT" || set["size"] != "2" || overlap.Float("shared") < 3 {
		t.Errorf("rows %v and %v", set, overlap)
	}
	for _, row := range out.Table("coefficients.tsv") {
		if (row["known"] == "TRUE") != (row["gene"] == "GENE2" && row["mirna"] == "hsa-miR-2-5p") {
			t.Errorf("row %v", row)
		}
	}

	o.From, o.Model, o.MRNA, o.Targets = out.Folder(), Defaults().Model, nil, nil
	if first := run(t, o).Table("differential.tsv")[0]; first["t_real"] != "NA" || first.Float("t_predicted") > -4 {
		t.Errorf("from miRNAs alone, the first row is %v", first)
	}
}

func TestRidgeListsItsLargestCoefficientsAndSavesAll(t *testing.T) {
	o := simulated(t, 1, seq.Places(12))
	o.Model = Defaults().Model
	all := run(t, o)
	o.Top = 4
	few := run(t, o)
	want := slices.DeleteFunc(all.Table("coefficients.tsv"), func(row testkit.Row) bool { return row.Float("step") > 4 })
	if len(want) != 20*4 || !reflect.DeepEqual(few.Table("coefficients.tsv"), want) || !bytes.Equal(few.Files[modelFile], all.Files[modelFile]) {
		t.Errorf("the table has %d rows, or the saved model changed", len(few.Table("coefficients.tsv")))
	}
}

func TestBaselinesStandBesideTheModel(t *testing.T) {
	o := withGroups(t, simulated(t, 1, seq.Places(12)))
	alone := run(t, o).Table("baselines.tsv")[0]
	o.Model, o.Targets = ridgeModel, []string{
		testkit.WriteFile(t, "sites.tsv", "mirna\tgene\nhsa-miR-2-5p\tGENE2\nhsa-miR-2-5p\tGENE1\nhsa-miR-3-5p\tGENE3\nhsa-miR-9-5p\tGENE5\n"),
		testkit.WriteFile(t, "mirtarbase.tsv", "miRNA\tTarget Gene\tSupport Type\tReferences (PMID)\nhsa-miR-2-5p\tGENE2\tFunctional MTI\t12345678\n"),
	}
	rows := run(t, o).Table("baselines.tsv")
	if len(rows) != 5 {
		t.Fatalf("rows %v", rows)
	}
	stepwise, listed, mean := rows[1], rows[3], rows[4]
	if math.Abs(stepwise.Float("rmse")-alone.Float("rmse")) > 1e-6 || stepwise["pairs"] != alone["pairs"] || stepwise["shared"] != alone["shared"] {
		t.Errorf("stepwise is %v as the model, and %v as a baseline", alone, stepwise)
	}
	if listed["pairs"] != "4" || listed["precision"] != "0.25" || listed.Float("rmse") >= mean.Float("rmse") || listed.Float("rmse") <= stepwise.Float("rmse") ||
		listed.Float("listed") < 2 || math.Abs(mean.Float("precision")-1.0/240) > 1e-8 {
		t.Errorf("rows %v and %v", listed, mean)
	}
}

func TestRefusesBadInput(t *testing.T) {
	strangers := testkit.WriteFile(t, "other.tsv", "id\ta\tb\tc\td\te\tf\nTP53\t1\t2\t3\t4\t5\t7\nMYC\t3\t2\t3\t4\t5\t1\n")
	for want, change := range map[string]func(*Options){
		"give --mrna":             func(o *Options) { o.MRNA = nil },
		"swapped":                 func(o *Options) { o.MRNA, o.MiRNA = o.MiRNA, o.MRNA },
		"patient00":               func(o *Options) { o.MRNA = []string{strangers} },
		"stepwise or ridge":       func(o *Options) { o.Model = "lasso" },
		"from 2 to the 80":        func(o *Options) { o.Folds = "81" },
		"--p-enter must be":       func(o *Options) { o.PEnter = new(1.0) },
		"are for training":        func(o *Options) { o.From, o.Folds = "model", "5" },
		`"High" (40), "low" (40)`: func(o *Options) { o.Cohort.Contrast = "level:high:middle" },
	} {
		o := withGroups(t, simulated(t, 1, seq.Places(12)))
		change(&o)
		if _, err := Prepare(&jobs.Draft{}, new(input.Loader), o); !mistake.Is(err) || !strings.Contains(err.Error(), want) {
			t.Errorf("got %v, want %q", err, want)
		}
	}
}

func breast(t *testing.T) Options {
	return Options{
		Cohort: cohort.Defaults(), Model: stepwiseModel, TopGenes: Defaults().TopGenes, Permutations: 19,
		MiRNA: []string{testkit.Shared(t, "data/prepared/breast-mirna.tsv.gz")},
		MRNA:  []string{testkit.Shared(t, "data/prepared/breast-mrna.tsv.gz")}, Folds: "5",
	}
}

// The reference is from R's add1 and lm.
func TestStepwiseMatchesROnBreastCancer(t *testing.T) {
	out, ours := run(t, breast(t)), map[string][]testkit.Row{}
	for _, row := range out.Table("coefficients.tsv") {
		ours[row["gene"]] = append(ours[row["gene"]], row)
	}
	reference := testkit.ReadTable(t, testkit.Shared(t, "reference/predict/breast-stepwise.tsv"))
	for i, want := range reference {
		terms, step := ours[want["gene"]], int(want.Float("step"))
		last := i+1 == len(reference) || reference[i+1]["gene"] != want["gene"]
		if len(terms) < step || last && len(terms) > step || terms[step-1]["mirna"] != want["mirna"] ||
			math.Abs(terms[step-1].Float("coefficient")-want.Float("coefficient")) > 1e-5 {
			t.Errorf("got %v, want %v", terms, want)
		}
	}
	if rmse := overall(out, "rmse"); rmse > 0.96 {
		t.Errorf("RMSE %g", rmse)
	}
}

func TestRidgeAccuracyOnBreastCancer(t *testing.T) {
	o := breast(t)
	o.Model = ridgeModel
	if rmse := overall(run(t, o), "rmse"); rmse > 0.89 {
		t.Errorf("RMSE %g", rmse)
	}
}

func TestShuffledSamplesDoNotBeatTheMean(t *testing.T) {
	s := simulate(1, 60, 300, 80)
	shuffled := simd.Transposed(seq.Pick(simd.Transposed(simd.Reshape(s.MiRNA, 60)), stat.Stream(1).Perm(80)))
	o := Options{
		Cohort: cohort.Defaults(), Model: stepwiseModel, TopGenes: Defaults().TopGenes, Permutations: 19,
		MiRNA: matrixFile(t, "hsa-miR-%d-5p", slices.Concat(shuffled...), seq.Places(60), seq.Places(80)),
		MRNA:  matrixFile(t, "GENE%d", s.MRNA, seq.Places(300), seq.Places(80)),
	}
	for _, o.Model = range []string{stepwiseModel, ridgeModel} {
		if out := run(t, o); overall(out, "rmse") < overall(out, "mean_rmse") || !strings.Contains(out.Page.Findings[1], "does not beat") {
			t.Errorf("%s: %q", o.Model, out.Page.Findings)
		}
	}
}

func TestAppendRounded(t *testing.T) {
	for value, want := range map[float64]string{0: "0", -1e-7: "0", 0.012345678: "0.01235", -0.999999: "-1.00000", 123.5: "123.50000"} {
		if got := string(appendRounded(nil, value)); got != want {
			t.Errorf("%g is written %s, want %s", value, got, want)
		}
	}
}

// Each table names the miRNA by its own release of miRBase.
func TestKnownTargetsComeFromEveryTable(t *testing.T) {
	o := simulated(t, 1, seq.Places(12))
	o.Targets = []string{testkit.WriteFile(t, "old.tsv", "mirna\tgene\nhsa-miR-2\tGENE2\n"), testkit.WriteFile(t, "new.tsv", "mirna\tgene\nhsa-miR-2-5p\tGENE3\n")}
	known := slices.ContainsFunc(run(t, o).Table("coefficients.tsv"), func(row testkit.Row) bool {
		return row["gene"] == "GENE2" && strings.EqualFold(row["known"], "true")
	})
	if !known {
		t.Error("the target under the older name is lost")
	}
}
