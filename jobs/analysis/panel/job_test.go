package panel

import (
	"fmt"
	"math"
	"math/rand/v2"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"gonum.org/v1/gonum/floats"

	"mirgrid/jobs"
	"mirgrid/jobs/input"
	"mirgrid/jobs/internal/cohort"
	"mirgrid/jobs/internal/stat"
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

// measure runs the job and returns panel.tsv as one row.
func measure(t *testing.T, o Options) testkit.Row {
	t.Helper()
	measures := testkit.Row{}
	for _, row := range run(t, o).Table("panel.tsv") {
		measures[row["measure"]] = row["value"]
	}
	return measures
}

// planted has 40 samples. The first 15 are tumours, high in the panel's miRNAs, and die early.
func planted(t *testing.T) Options {
	random := rand.New(rand.NewPCG(1, 2))
	matrix, sheet := "sample\thsa-miR-21-5p\thsa-miR-155-5p\thsa-miR-9-5p\n", "sample\tgroup\tdays\tstatus\tcoded\toffset\tsite\n"
	for i := range 40 {
		level, group, days, status := 0.0, "normal", 100+i, []string{"0:LIVING", "dead"}[i%2]
		if i < 15 {
			level, group, days, status = 8, []string{"tumour", "Tumour"}[i%2], i, "1"
		}
		if i == 39 {
			group, status = "NA", ""
		}
		matrix += fmt.Sprintf("s%02d\t%g\t%g\t%g\n", i, level+random.NormFloat64(), level+random.NormFloat64(), random.NormFloat64())
		sheet += fmt.Sprintf("s%02d\t%s\t%d\t%s\t%d\t%d\tlung\n", i, group, days, status, i%3, days-1)
	}
	return Options{
		Lists: []string{filepath.Dir(testkit.WriteFile(t, "enrichment.tsv", "mirna\tsupported\nmiR-21-5p\tTRUE\nhsa-miR-155-5p/hsa-miR-999-3p\tTRUE\n"))},
		MiRNA: []string{testkit.WriteFile(t, "mirna.tsv", matrix)}, Cohort: withSheet(testkit.WriteFile(t, "sheet.tsv", sheet)),
		Group: "group", Survival: "days:status", Permutations: new(19),
	}
}

func TestFindsPlantedGroups(t *testing.T) {
	m := measure(t, planted(t))
	if m["mirnas"] != "2" || m["classified_samples"] != "39" || m["accuracy"] != "1" || m["permutation_p"] != "0.05" ||
		math.Abs(m.Float("majority_accuracy")-24.0/39) > 1e-6 ||
		m["cluster1_samples"] != "15" || m["cluster1_median_time"] != "7" || m["cluster2_events"] != "12" || m.Float("logrank_p") > 1e-9 {
		t.Errorf("measures %v", m)
	}
}

func TestRefusesBadInput(t *testing.T) {
	for want, change := range map[string]func(*Options){
		"or both":                 func(o *Options) { o.Group, o.Survival = "", "" },
		"name two columns":        func(o *Options) { o.Survival = "days" },
		`line 4: coded is "2"`:    func(o *Options) { o.Survival = "days:coded" },
		"line 2: offset is -1":    func(o *Options) { o.Survival = "offset:status" },
		"--group site has 1 val":  func(o *Options) { o.Group = "site" },
		"--group days has 40 val": func(o *Options) { o.Group = "days" },
		"not a result of mirgrid": func(o *Options) { o.Lists = []string{t.TempDir()} },
		"no significant miRNAs": func(o *Options) {
			o.Lists = []string{filepath.Dir(testkit.WriteFile(t, "enrichment.tsv", "mirna\tsupported\n"))}
		},
		"miRNAs are wanted": func(o *Options) { o.Lists = []string{testkit.WriteFile(t, "genes.txt", "TP53\nMYC\n")} },
	} {
		o := planted(t)
		change(&o)
		if _, err := Prepare(&jobs.Draft{}, new(input.Loader), o); !mistake.Is(err) || !strings.Contains(err.Error(), want) {
			t.Errorf("got %v, want %q", err, want)
		}
	}
}

func tcga(t *testing.T, cancer, miRNAs string) Options {
	return Options{
		Lists:  []string{testkit.WriteFile(t, "panel.txt", strings.ReplaceAll(miRNAs, " ", "\n"))},
		MiRNA:  []string{testkit.Shared(t, "data/prepared/"+cancer+"-mirna.tsv.gz")},
		Cohort: withSheet(testkit.Shared(t, "data/prepared/"+cancer+"-samples.tsv")),
	}
}

// e1071's svm(kernel = "linear", cross = 10) averages 89.9% over 20 seeds.
func TestAccuracyMatchesE1071OnProstateCancer(t *testing.T) {
	o := tcga(t, "prostate", "miR-1-3p miR-133b miR-143-3p miR-145-5p miR-204-5p miR-205-5p miR-221-3p miR-222-3p miR-27b-3p")
	o.Group, o.Permutations = "group", new(19)
	m := measure(t, o)
	if t.Log(m); m["mirnas"] != "9" || math.Abs(m.Float("accuracy")-0.899) > 0.03 || m["majority_accuracy"] != "0.5" {
		t.Errorf("measures %v", m)
	}
}

// From R: survdiff on cutree(hclust(dist(scale(x)), "ward.D2"), 2).
func TestLogRankMatchesROnOvarianCancer(t *testing.T) {
	o := tcga(t, "ovarian", "miR-449a miR-205 miR-181a miR-151-3p miR-31 miR-451 miR-10a miR-514")
	o.Survival = "os_days:os_event"
	m := measure(t, o)
	if m["cluster1_samples"] != "89" || math.Abs(m.Float("logrank_chisq")-0.624502531279) > 1e-6 || math.Abs(m.Float("logrank_p")-0.42937902164) > 1e-6 {
		t.Errorf("measures %v", m)
	}
}

// From R: coxph(Surv(os_days, os_event) ~ miRNA + age + factor(stage)), and anova of the model with all eight.
func TestCoxMatchesROnOvarianCancer(t *testing.T) {
	o := tcga(t, "ovarian", "miR-449a miR-205 miR-181a miR-151-3p miR-31 miR-451 miR-10a miR-514")
	o.Survival, o.Cohort.Covariates = "os_days:os_event", []string{"age", "stage:category"}
	out := run(t, o)
	best, age := out.Table("cox.tsv")[1], out.Table("cox-joint.tsv")[0]
	got := []float64{best.Float("hr"), best.Float("low"), best.Float("high"), best.Float("p"), age.Float("hr"), measure(t, o).Float("cox_joint_p")}
	if want := []float64{1.078486399, 1.0275744124, 1.131920861, 2.195378299e-3, 1.0305223273, 0.072984}; best["term"] != "hsa-miR-449a" || !floats.EqualApprox(got, want, 1e-6) {
		t.Errorf("%s: got %v, want %v", best["term"], got, want)
	}
}

// twins has two nearly equal samples of each of 20 patients, whose group is random.
func twins(t *testing.T, seed uint64) Options {
	rows, random := testkit.Correlated(seed, 12, 20), rand.New(rand.NewPCG(seed, 5))
	var miRNAs, samples []string
	for i, row := range rows {
		miRNAs, rows[i] = append(miRNAs, fmt.Sprintf("hsa-miR-%d-5p", i+1)), slices.Concat(row, row)
		for j := range rows[i] {
			rows[i][j] += 0.01 * random.NormFloat64()
		}
	}
	sheet, order := "sample\tpatient\tgroup\n", random.Perm(20)
	for i := range 40 {
		samples = append(samples, fmt.Sprint("s", i))
		sheet += fmt.Sprintf("s%d\tp%d\tg%d\n", i, i%20, order[i%20]%2)
	}
	return Options{
		Lists: []string{testkit.WriteFile(t, "panel.txt", strings.Join(miRNAs, "\n"))}, Group: "group", Permutations: new(19),
		MiRNA: []string{testkit.WriteMatrix(t, "mirna.tsv", miRNAs, samples, rows)}, Cohort: withSheet(testkit.WriteFile(t, "sheet.tsv", sheet)),
	}
}

func TestRandomLabelsOfTwinSamplesGiveChance(t *testing.T) {
	const runs = 60
	accuracy, fired := 0.0, 0
	for seed := range uint64(runs) {
		m := measure(t, twins(t, seed))
		if accuracy += m.Float("accuracy") / runs; m.Float("permutation_p") <= stat.Significant {
			fired++
		}
	}
	if math.Abs(accuracy-0.5) > 0.08 || fired > runs/10 {
		t.Errorf("the mean accuracy is %.2f, and %d of %d runs have p ≤ 0.05", accuracy, fired, runs)
	}
}

func TestABatchIsNotTakenForTheGroups(t *testing.T) {
	o, sheet := planted(t), "sample\tbatch\tgroup\n"
	for i := range 40 { // the first 15 samples are high in the panel, and most of them are cases
		sheet += fmt.Sprintf("s%02d\t%t\tcase %t\n", i, i < 15, (i < 15) != (i%5 == 0))
	}
	o.Cohort.Samples, o.Survival = testkit.WriteFile(t, "sheet.tsv", sheet), ""
	plain := measure(t, o).Float("accuracy")
	o.Cohort.Covariates = []string{"batch"}
	if out := run(t, o); plain < 0.75 || !strings.Contains(out.Page.Findings[0], "does not tell") {
		t.Errorf("the accuracy is %g without the batch, and with it: %s", plain, out.Page.Findings[0])
	}
}

func withSheet(path string) cohort.Options {
	o := cohort.Defaults()
	o.Samples = path
	return o
}
