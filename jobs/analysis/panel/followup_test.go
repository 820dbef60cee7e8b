package panel

import (
	"fmt"
	"math"
	"reflect"
	"slices"
	"strings"
	"testing"

	"mirgrid/jobs"
	"mirgrid/jobs/input"
	"mirgrid/jobs/mistake"
	"mirgrid/jobs/testkit"
)

// clinical gives the planted study a sheet that says the same in many ways.
func clinical(t *testing.T, survival string, where ...string) Options {
	o := planted(t)
	sheet := "sample\tdays\tos\tdays_to_death\tlast_follow_up\tvital_status\tstatus\tcensored\tcensor\talive\toutcome\n"
	for i := range 40 {
		if days := 10 + 7*i%23 + i; i%3 != 0 {
			sheet += fmt.Sprintf("s%02d\t%d\t1\t%[2]d\t%s\tDead\t2\t0\t0\tno\trelapse\n", i, days, []string{"'--", "5"}[i%2])
		} else {
			sheet += fmt.Sprintf("s%02d\t%d\t0\t'--\t%[2]d\tAlive\t1\t1\t1\tyes\t%s\n", i, days, []string{"well", "moved"}[i%2])
		}
	}
	o.Cohort.Samples, o.Cohort.Where, o.Group, o.Survival = testkit.WriteFile(t, "sheet.tsv", sheet), where, "", survival
	return o
}

func TestSurvivalIsReadAsPeopleWriteIt(t *testing.T) {
	want := run(t, clinical(t, "days:os")).Files
	for _, survival := range []string{
		"days_to_death,last_follow_up:vital_status", "last_follow_up,days_to_death:vital_status",
		"days:status", "days:censored", "days:alive", "days:censor=0", "days:outcome=Relapse", "days:vital_status=dead",
	} {
		if !reflect.DeepEqual(run(t, clinical(t, survival)).Files, want) {
			t.Errorf("--survival %s gives another result", survival)
		}
	}
}

func TestRefusesSurvivalThatWouldMislead(t *testing.T) {
	for want, o := range map[string]Options{
		"--survival days_to_death,last_follow_up:vital_status": clinical(t, "days_to_death:vital_status"),
		"days:censor=0 or":         clinical(t, "days:censor"),
		`has the value "death"`:    clinical(t, "days:outcome=death"),
		"14 rows without an event": clinical(t, "days:os", "vital_status=Dead"),
		"none is left":             clinical(t, "days:status", "days_to_death>0"),
	} {
		if _, err := Prepare(&jobs.Draft{}, new(input.Loader), o); !mistake.Is(err) || !strings.Contains(err.Error(), want) {
			t.Errorf("got %v, want %q", err, want)
		}
	}
}

func TestSurvivalColumnsMayHoldColons(t *testing.T) {
	c, err := splitSurvival("os:ch1,last:ch1:status:ch1=1:DECEASED", &input.Table{Header: []string{"os", "os:ch1", "last:ch1", "status:ch1"}})
	if err != nil || !slices.Equal(c.times, []string{"os:ch1", "last:ch1"}) || c.event != "status:ch1" || c.eventValue != "1:DECEASED" {
		t.Errorf("got %+v (%v)", c, err)
	}
}

func TestGDCsTwoTimeColumns(t *testing.T) {
	file := func(name string) string { return testkit.Shared(t, "inputs/reported/two-time-columns/"+name) }
	o := Options{Lists: []string{file("panel.txt")}, MiRNA: []string{file("mirna.tsv")}, Cohort: withSheet(file("clinical-gdc.tsv"))}
	o.Survival = "days_to_death:vital_status"
	if _, err := Prepare(&jobs.Draft{}, new(input.Loader), o); !mistake.Is(err) || !strings.Contains(err.Error(), "days_to_last_follow_up") {
		t.Errorf("with one column: %v", err)
	}
	o.Survival = "days_to_death,days_to_last_follow_up:vital_status"
	if m := measure(t, o); m["survival_samples"] != "120" || math.Abs(m.Float("logrank_p")-0.003286) > 1e-6 {
		t.Errorf("measures %v", m)
	}
}

func TestXenasNormalsDoNotCountInSurvival(t *testing.T) {
	m := measure(t, Options{
		Lists:  []string{testkit.Shared(t, "inputs/layouts/panel_mirnas.txt")},
		MiRNA:  []string{testkit.Shared(t, "data/expression/tcga_kich/mirna_precursor_counts.tsv")},
		Cohort: withSheet(testkit.Shared(t, "inputs/layouts/xena_survival_with_normals.tsv")), Survival: "OS.time:OS",
	})
	if m["survival_samples"] != "59" || m.Float("cluster1_events")+m.Float("cluster2_events") != 8 {
		t.Errorf("measures %v", m)
	}
}
