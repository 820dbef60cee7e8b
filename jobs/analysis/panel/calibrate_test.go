//go:build calibrate

package panel

import (
	"fmt"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"mirgrid/jobs/internal/stat"
	"mirgrid/jobs/testkit"
)

const prostatePanel = "miR-1-3p miR-133b miR-143-3p miR-145-5p miR-204-5p miR-205-5p miR-221-3p miR-222-3p miR-27b-3p"

// shuffledSheet gives each patient of a sheet the given columns of another. The column half splits the patients evenly.
func shuffledSheet(t *testing.T, path string, random *rand.Rand, columns ...string) string {
	rows, first := testkit.ReadTable(t, path), map[string]int{}
	var patients []testkit.Row
	for _, row := range rows {
		if _, seen := first[row["patient"]]; !seen {
			first[row["patient"]], patients = len(patients), append(patients, row)
		}
	}
	order, sheet := random.Perm(len(patients)), "sample\tpatient\thalf\t"+strings.Join(columns, "\t")
	for _, row := range rows {
		other := order[first[row["patient"]]]
		sheet += fmt.Sprintf("\n%s\t%s\th%d", row["sample"], row["patient"], other%2)
		for _, column := range columns {
			sheet += "\t" + patients[other][column]
		}
	}
	return testkit.WriteFile(t, "sheet.tsv", sheet+"\n")
}

func TestCalibrateAccuracy(t *testing.T) {
	var accuracies []float64
	testkit.Nulls(t, "panel", "Prostate, two samples a patient, random labels: the panel tells the groups apart", 0.1, func(run int) bool {
		o := tcga(t, "prostate", prostatePanel)
		o.Group, o.Cohort.Samples = "half", shuffledSheet(t, o.Cohort.Samples, stat.Stream(1, run), "age")
		m := measure(t, o)
		accuracies = append(accuracies, m.Float("accuracy"))
		return m.Float("permutation_p") <= stat.Significant
	})
	testkit.Figure(t, "panel", "The same: median accuracy", fmt.Sprintf("%.1f%%", 100*stat.Median(accuracies)))

	o := tcga(t, "prostate", prostatePanel)
	o.Group = "group"
	m := measure(t, o)
	testkit.Figure(t, "panel", "Power: prostate tumours against normals", fmt.Sprintf("%.1f%%, p = %s; random panels %.1f%%",
		100*m.Float("accuracy"), m["permutation_p"], 100*m.Float("random_panel_accuracy")))
	if m.Float("permutation_p") > stat.Significant {
		t.Errorf("measures %v", m)
	}
}

func TestCalibrateSurvival(t *testing.T) {
	ovarian := tcga(t, "ovarian", "miR-449a miR-205 miR-181a miR-151-3p miR-31 miR-451 miR-10a miR-514")
	kidney := Options{
		Lists:  []string{testkit.WriteFile(t, "panel.txt", "hsa-mir-21\nhsa-mir-155\nhsa-mir-34a\nhsa-mir-210\nhsa-mir-221\nhsa-mir-200c\n")},
		MiRNA:  []string{testkit.Shared(t, "data/expression/tcga_kich/mirna_precursor_counts.tsv")},
		Cohort: withSheet(testkit.Shared(t, "data/expression/tcga_kich/samples.tsv")),
	}
	for i, o := range []Options{ovarian, kidney} {
		o.Survival = "os_days:os_event"
		var findings [][]string
		for k, claim := range []string{"fares worse", "survival goes with"} {
			null := fmt.Sprintf("%s, shuffled survival: %s", []string{"Ovarian", "Kidney (few events)"}[i], []string{"the clusters differ", "a miRNA at q ≤ 0.05"}[k])
			testkit.Nulls(t, "panel", null, 0.1, func(null int) bool {
				if shuffled := o; null == len(findings) {
					shuffled.Cohort.Samples = shuffledSheet(t, o.Cohort.Samples, stat.Stream(1, null), "os_days", "os_event")
					findings = append(findings, run(t, shuffled).Page.Findings)
				}
				return slices.ContainsFunc(findings[null], func(finding string) bool { return strings.Contains(finding, claim) })
			})
		}
	}
	ovarian.Survival, ovarian.Cohort.Covariates = "os_days:os_event", []string{"age", "stage:category"}
	best := run(t, ovarian).Table("cox.tsv")[1]
	testkit.Figure(t, "panel", "Power: ovarian survival, adjusted for age and stage", fmt.Sprintf("%s, q = %.2g", best["term"], best.Float("q")))
}
