package panel

import (
	"math"
	"slices"

	"mirgrid/jobs/internal/stat"
	"mirgrid/jobs/report"
)

// moment counts two groups at one follow-up time.
type moment struct {
	time                     float64
	atRisk, events, censored [2]float64
}

// lifeTable has a moment for each distinct time, in order.
type lifeTable []moment

func newLifeTable(times []float64, events []bool, groups []int) (table lifeTable) {
	var atRisk [2]float64
	for _, group := range groups {
		atRisk[group]++
	}
	for _, i := range stat.Order(times) {
		if len(table) == 0 || table[len(table)-1].time != times[i] {
			table = append(table, moment{time: times[i], atRisk: atRisk})
		}
		if now := &table[len(table)-1]; events[i] {
			now.events[groups[i]]++
		} else {
			now.censored[groups[i]]++
		}
		atRisk[groups[i]]--
	}
	return table
}

// logRankTest compares the groups' events with those expected of equal hazards.
type logRankTest struct {
	observed, expected [2]float64
	// chiSquare has one degree of freedom. It and p are NaN if no event falls
	// while both groups are at risk.
	chiSquare, p float64
}

// logRank is Mantel's test, with the hypergeometric variance for tied times.
func (t lifeTable) logRank() (test logRankTest) {
	var variance float64
	for _, m := range t {
		atRisk, events := m.atRisk[0]+m.atRisk[1], m.events[0]+m.events[1]
		for group := range 2 {
			test.observed[group] += m.events[group]
			test.expected[group] += events * m.atRisk[group] / atRisk
		}
		if atRisk > 1 {
			variance += events * (atRisk - events) / (atRisk - 1) * m.atRisk[0] * m.atRisk[1] / (atRisk * atRisk)
		}
	}
	test.chiSquare = math.NaN()
	if excess := test.observed[0] - test.expected[0]; variance > 0 {
		test.chiSquare = excess * excess / variance
	}
	test.p = stat.TwoSidedZ(math.Sqrt(test.chiSquare))
	return test
}

// risks returns the times at which one group has an event or a censoring.
func (t lifeTable) risks(group int) (risks []report.Risk) {
	for _, m := range t {
		if m.events[group]+m.censored[group] > 0 {
			risks = append(risks, report.Risk{Time: m.time, AtRisk: int(m.atRisk[group]), Events: int(m.events[group]), Censored: int(m.censored[group])})
		}
	}
	return risks
}

// medianSurvival is the time at which the curve passes ½, or NaN if it never
// does. Where it rests on ½, it is the middle of that stretch, as in R.
func medianSurvival(risks []report.Risk) float64 {
	const rounding = 1e-9
	steps := report.KaplanMeier(risks)
	reaches := slices.IndexFunc(steps, func(s report.SurvivalPoint) bool { return s.Survival < 0.5+rounding })
	passes := slices.IndexFunc(steps, func(s report.SurvivalPoint) bool { return s.Survival < 0.5-rounding })
	if reaches < 0 {
		return math.NaN()
	}
	return (risks[reaches].Time + risks[max(reaches, passes)].Time) / 2
}
