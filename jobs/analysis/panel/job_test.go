package panel

import (
	"fmt"
	"math"
	"math/rand/v2"
	"path/filepath"
	"strings"
	"testing"

	"mirgrid/jobs"
	"mirgrid/jobs/input"
	"mirgrid/jobs/internal/cohort"
	"mirgrid/jobs/mistake"
	"mirgrid/jobs/testkit"
)

// measure runs the job and returns panel.tsv as one row.
func measure(t *testing.T, o Options) testkit.Row {
	t.Helper()
	d := &jobs.Draft{Seed: 1}
	job, err := Prepare(d, new(input.Loader), o)
	if err != nil {
		t.Fatal(err)
	}
	measures := testkit.Row{}
	for _, row := range testkit.Run(t, Analysis, d, job).Table("panel.tsv") {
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
		sheet += fmt.Sprintf("s%02d\t%s\t%d\t%s\t%d\t%d\tlung\n", i, group, days, status, 1+i%2, days-1)
	}
	return Options{
		Lists: []string{filepath.Dir(testkit.WriteFile(t, "enrichment.tsv", "mirna\tsupported\nmiR-21-5p\tTRUE\nhsa-miR-155-5p/hsa-miR-999-3p\tTRUE\n"))},
		MiRNA: []string{testkit.WriteFile(t, "mirna.tsv", matrix)}, Cohort: withSheet(testkit.WriteFile(t, "sheet.tsv", sheet)),
		Group: "group", Survival: "days:status",
	}
}

func TestFindsPlantedGroups(t *testing.T) {
	m := measure(t, planted(t))
	if m["mirnas"] != "2" || m["classified_samples"] != "39" || m["accuracy"] != "1" || math.Abs(m.Float("majority_accuracy")-24.0/39) > 1e-6 ||
		m["cluster1_samples"] != "15" || m["cluster1_median_time"] != "7" || m["cluster2_events"] != "12" || m.Float("logrank_p") > 1e-9 {
		t.Errorf("measures %v", m)
	}
}

func TestRefusesBadInput(t *testing.T) {
	for want, change := range map[string]func(*Options){
		"or both":                 func(o *Options) { o.Group, o.Survival = "", "" },
		"name two columns":        func(o *Options) { o.Survival = "days" },
		`line 3: coded is "2"`:    func(o *Options) { o.Survival = "days:coded" },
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

func TestSurvivalColumnsMayHoldColons(t *testing.T) {
	sheet := &input.Table{Header: []string{"os", "os:ch1", "status:ch1"}}
	if times, events := splitSurvival("os:ch1:status:ch1", sheet); times != "os:ch1" || events != "status:ch1" {
		t.Errorf("got %q and %q", times, events)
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
	o.Group = "group"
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

func withSheet(path string) cohort.Options {
	o := cohort.Defaults()
	o.Samples = path
	return o
}
