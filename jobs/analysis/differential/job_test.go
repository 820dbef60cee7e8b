package differential

import (
	"fmt"
	"math"
	"slices"
	"strings"
	"testing"

	"mirgrid/jobs"
	"mirgrid/jobs/analysis/loops"
	"mirgrid/jobs/input"
	"mirgrid/jobs/internal/seq"
	"mirgrid/jobs/mistake"
	"mirgrid/jobs/testkit"
)

func run(t *testing.T, o Options) testkit.Outcome {
	t.Helper()
	d := &jobs.Draft{Seed: 1}
	job, err := Prepare(d, new(input.Loader), o)
	if err != nil {
		t.Fatal(err)
	}
	return testkit.Run(t, Analysis, d, job)
}

// simulated has 600 correlated genes in 30 sets. Odd samples are cases, a donor gives
// two in a row, and every four share a day. change is added to the first set's genes.
func simulated(t *testing.T, seed, samples int, change func(sample int) float64) Options {
	genes, rows := testkit.Numbered("G%03d", 600), testkit.Correlated(uint64(seed), 600, samples)
	sheet, sets := "sample\tgroup\tcouple\tday\tdose\tflask\n", ""
	for s := range samples {
		sheet += fmt.Sprintf("s%03d\t%s\tp%d\t%d\t%d\tf%d\n", s, []string{"control", "case"}[s%2], s/2, s/4, s%2*s, s%4)
		for _, row := range rows[:20] {
			row[s] += change(s)
		}
	}
	for set := range 30 {
		sets += fmt.Sprintf("set%d\t\t%s\n", set, strings.Join(genes[20*set:][:20], "\t"))
	}
	o := Defaults()
	o.MRNA, o.GeneSets = []string{testkit.WriteMatrix(t, "genes.tsv", genes, testkit.Numbered("s%03d", samples), rows)}, []string{testkit.WriteFile(t, "sets.gmt", sets)}
	o.Cohort.Samples, o.Cohort.Contrast = testkit.WriteFile(t, "samples.tsv", sheet), "group:case:control"
	return o
}

func none(int) float64    { return 0 }
func falls(s int) float64 { return -1.5 * float64(s%2) }

// called returns the ids that pass a limit in a column, sorted.
func called(out testkit.Outcome, table, column string, limit float64) (ids []string) {
	for _, row := range out.Table(table) {
		if row.Float(column) <= limit {
			ids = append(ids, row["id"])
		}
	}
	return seq.Distinct(ids)
}

func deregulated(out testkit.Outcome) int {
	return seq.CountFunc(out.Table("pathways.tsv"), func(row testkit.Row) bool { return row["deregulated"] == "TRUE" })
}

func wantPlanted(t *testing.T, found []string) {
	t.Helper()
	if len(seq.Common(found, testkit.Numbered("G%03d", 20))) < 18 || len(found) > 24 {
		t.Errorf("found %v, want the first 20 genes", found)
	}
}

func TestFindsAPlantedChange(t *testing.T) {
	for _, patient := range []string{"", "couple"} {
		o := simulated(t, 1, 48, falls)
		o.Cohort.Patient = patient
		out := run(t, o)
		wantPlanted(t, called(out, "mrna.tsv", "fdr", 0.05))
		if first := out.Table("pathways.tsv")[0]; first["id"] != "set0" || first["direction"] != "down" || first["deregulated"] != "TRUE" {
			t.Errorf("the first pathway is %v", first)
		}
		if boxes := out.Page.Figures[2].Parts[0]; (boxes.Kind == "pairs") != (patient != "") || len(out.Page.Figures) != 5 {
			t.Errorf("%d figures, with boxes of the kind %s", len(out.Page.Figures), boxes.Kind)
		}
		if !strings.Contains(out.Page.Methods, "surrogate variables") || strings.Contains(out.Page.Methods, "patients") != (patient != "") {
			t.Errorf("the methods are %q", out.Page.Methods)
		}
	}
}

// With two couples among 24 samples, the lone ones share a block of the model.
func TestBoxesShowEverySampleWhereFewArePaired(t *testing.T) {
	o, sheet := simulated(t, 1, 24, falls), "sample\tgroup\tpatient\n"
	for s := range 24 {
		patient := s
		if s < 4 {
			patient = s / 2
		}
		sheet += fmt.Sprintf("s%03d\t%s\tp%d\n", s, []string{"control", "case"}[s%2], patient)
	}
	o.Cohort.Samples = testkit.WriteFile(t, "samples.tsv", sheet)
	boxes := run(t, o).Page.Figures[2].Parts[0].Series
	controls, cases := seq.SpanOf(boxes[0].Y), seq.SpanOf(boxes[1].Y)
	joined := seq.Where(cases.Count, func(i int) bool { return !math.IsNaN(boxes[0].Y[i] + boxes[1].Y[i]) })
	if controls.Count-controls.Missing != 12 || cases.Count-cases.Missing != 12 || len(joined) != 2 {
		t.Errorf("want 12 samples a group and 2 pairs, got %v", boxes)
	}
}

func TestThePreparedMatrixGivesTheSameResult(t *testing.T) {
	o := simulated(t, 1, 12, falls)
	first := run(t, o)
	o.MRNA = []string{first.Folder() + "/prepared-mrna.tsv"}
	for i, row := range run(t, o).Table("mrna.tsv")[:30] {
		if want := first.Table("mrna.tsv")[i]; row["id"] != want["id"] || math.Abs(row.Float("t")-want.Float("t")) > 1e-3 {
			t.Fatalf("got %v, want %v", row, want)
		}
	}
}

// All samples rise by 0.3 a day and the cases by 0.4 more, about a common middle.
func TestAlongComparesSlopes(t *testing.T) {
	o := simulated(t, 1, 48, func(s int) float64 { return (float64(s/4) - 5.5) * (0.3 + 0.4*float64(s%2)) })
	o.Along = "day"
	out := run(t, o)
	for _, column := range []string{"fdr", "case_fdr", "control_fdr"} {
		wantPlanted(t, called(out, "mrna.tsv", column, 0.05))
	}
	for column, want := range map[string]float64{"logfc": 0.4, "case_slope": 0.7, "control_slope": 0.3} {
		var slopes []float64
		for _, row := range out.Table("mrna.tsv")[:20] {
			slopes = append(slopes, row.Float(column))
		}
		if math.Abs(seq.Mean(slopes)-want) > 0.04 {
			t.Errorf("%s is %v, want %v", column, seq.Mean(slopes), want)
		}
	}

	// Each flask is followed over the days, within one group.
	o.Cohort.Patient = "flask"
	out = run(t, o)
	if wantPlanted(t, called(out, "mrna.tsv", "fdr", 0.05)); !strings.Contains(out.Page.Methods, "24 case and 24 control") || !strings.Contains(out.Page.Methods, "blocks") {
		t.Errorf("the methods are %q", out.Page.Methods)
	}

	// A couple shares its day, so only the difference between the slopes is left.
	o.Cohort.Patient = "couple"
	out = run(t, o)
	if wantPlanted(t, called(out, "mrna.tsv", "fdr", 0.05)); out.Table("mrna.tsv")[0]["case_slope"] != "NA" {
		t.Errorf("got %v", out.Table("mrna.tsv")[0])
	}
}

func TestNothingIsFoundInCorrelatedNoise(t *testing.T) {
	const runs = 24
	for _, samples := range []int{6, 60} {
		var genes, pathways int
		for seed := range runs {
			out := run(t, simulated(t, seed, samples, none))
			genes += min(1, len(called(out, "mrna.tsv", "fdr", 0.05)))
			pathways += min(1, deregulated(out))
		}
		if genes > runs/8 || pathways > runs/8 {
			t.Errorf("with %d samples, %d of %d runs found genes and %d pathways", samples, genes, runs, pathways)
		}
	}
}

func TestLoopsSharesTheTest(t *testing.T) {
	o := simulated(t, 1, 12, falls)
	o.MiRNA = []string{testkit.WriteMatrix(t, "mirna.tsv", testkit.Numbered("hsa-miR-1%d", 30), testkit.Numbered("s%03d", 12), testkit.Correlated(2, 30, 12))}
	other, d := loops.Defaults(), new(jobs.Draft)
	other.MiRNA, other.MRNA, other.Cohort = o.MiRNA, o.MRNA, o.Cohort
	other.Targets = []string{testkit.WriteFile(t, "targets.tsv", "mirna\tgene\nhsa-miR-10\tG001\n")}
	other.TFGene = []string{testkit.WriteFile(t, "trrust.tsv", "G000\tG001\tActivation\t33333333\n")}
	job, err := loops.Prepare(d, new(input.Loader), other)
	if err != nil {
		t.Fatal(err)
	}
	theirs := testkit.Run(t, loops.Analysis, d, job).Steps
	if shared := seq.CountFunc(run(t, o).Steps, func(ours jobs.Step) bool {
		return slices.ContainsFunc(theirs, func(step jobs.Step) bool { return step.Key == ours.Key })
	}); shared != 6 {
		t.Errorf("%d stages are shared, want three for each matrix", shared)
	}
}

func TestBadInput(t *testing.T) {
	for want, change := range map[string]func(*Options){
		"--mrna, --mirna or both":      func(o *Options) { o.MRNA = nil },
		"needs --contrast":             func(o *Options) { o.Cohort.Contrast = "" },
		"--set-fdr":                    func(o *Options) { o.Test.SetFDR = 2 },
		"--surrogates must be":         func(o *Options) { o.Test.Surrogates = "many" },
		"must vary within both groups": func(o *Options) { o.Along = "dose" },
		"is not a number":              func(o *Options) { o.Along = "couple" },
	} {
		o := simulated(t, 1, 12, none)
		change(&o)
		if _, err := Prepare(new(jobs.Draft), new(input.Loader), o); !mistake.Is(err) || !strings.Contains(err.Error(), want) {
			t.Errorf("got %v, want an input error with %q", err, want)
		}
	}
}

func thyroid(t *testing.T) Options {
	const folder = "data/expression/thyroid_paired/"
	o := Defaults()
	o.MRNA, o.MiRNA = []string{testkit.Shared(t, folder+"genes.csv.gz")}, []string{testkit.Shared(t, folder+"mirna.csv.gz")}
	o.Cohort.Samples, o.Cohort.Contrast = testkit.Shared(t, folder+"samples.csv"), "disease:PTC:NTH"
	return o
}

// limma 3.54's paired voom finds 699 of these genes with TMM factors.
func TestThyroidPairsShowTheKnownChanges(t *testing.T) {
	out := run(t, thyroid(t))
	genes := called(out, "mrna.tsv", "fdr", 0.05)
	found, known := slices.Concat(genes, called(out, "mirna.tsv", "fdr", 0.05)), []string{"DIO2", "TG", "TPO", "hsa-miR-146b-5p", "hsa-miR-221-3p", "hsa-miR-222-3p"}
	if len(genes) < 650 || len(genes) > 750 || !slices.Equal(seq.Common(found, known), known) {
		t.Errorf("found %d genes, with %v", len(genes), seq.Common(found, known))
	}
}
