package report

import (
	"fmt"
	"testing"
)

func TestKaplanMeierMatchesSurvfit(t *testing.T) {
	// From R: summary(survfit(Surv(time, status) ~ 1, aml[aml$x == "Maintained", ]), times = c(13, 48)).
	curve := KaplanMeier(maintained)
	for i, want := range map[int]string{1: "0.8182 0.6192 1.0000", 8: "0.1841 0.0359 0.9435"} {
		if got := fmt.Sprintf("%.4f %.4f %.4f", curve[i].Survival, curve[i].Low, curve[i].High); got != want {
			t.Errorf("at %v: %s, want %s", curve[i].Time, got, want)
		}
	}
}
