package panel

import (
	"math"
	"regexp"
	"slices"
	"strings"

	"mirgrid/jobs/input"
	"mirgrid/jobs/internal/cohort"
	"mirgrid/jobs/internal/seq"
	"mirgrid/jobs/mistake"
	"mirgrid/jobs/record"
	"mirgrid/jobs/report"
)

// followed is one sample of each patient, with how long the patient was followed.
type followed struct {
	Cohort profiles
	Column string // of the times
	Times  []float64
	Events []bool
}

// survivalColumns is --survival, taken apart.
type survivalColumns struct {
	flag  string
	times []string
	event string
	// eventValue, if given, is the cell that marks an event.
	eventValue string
}

// splitSurvival cuts TIME[,TIME]:EVENT[=VALUE] where the parts are columns, since
// a header may hold any of these marks, and otherwise at the first colon.
func splitSurvival(text string, sheet *input.Table) (c survivalColumns, err error) {
	isColumn := func(name string) bool { _, err := sheet.Column(name); return err == nil }
	var readings []survivalColumns
	for i, r := range text {
		if r != ':' || i == 0 || i == len(text)-1 {
			continue
		}
		c = survivalColumns{flag: "--survival " + text, times: []string{text[:i]}, event: text[i+1:]}
		if !isColumn(text[:i]) {
			c.times = strings.Split(text[:i], ",")
		}
		if at := strings.LastIndex(c.event, "="); at >= 0 && !isColumn(c.event) {
			c.event, c.eventValue = c.event[:at], c.event[at+1:]
		}
		if readings = append(readings, c); isColumn(c.event) && seq.CountFunc(c.times, isColumn) == len(c.times) {
			return c, nil
		}
	}
	if readings == nil {
		return c, mistake.Errorf("--survival is %q; name two columns of the sample sheet, such as os_days:os_event", text)
	}
	return readings[0], nil
}

func newFollowed(l *input.Loader, c *cohort.Cohort, panel []int, o Options) (f followed, err error) {
	columns, err := splitSurvival(o.Survival, c.Sheet)
	if err != nil {
		return f, err
	}
	statuses, err := columns.statuses(l, c.Sheet)
	if err != nil {
		return f, err
	}
	times, err := columns.readTimes(c.Sheet, statuses)
	if err != nil {
		return f, err
	}
	patients := c.OnePerPatient()
	l.NoteItems(columns.flag, "left out", "sample", "so that each patient counts once, by the tumour (--patient)", seq.Without(c.Samples, patients))
	if err := columns.checkTimes(c.Sheet.SelectRows(patients), seq.Pick(times, patients), seq.Pick(statuses, patients)); err != nil {
		return f, err
	}
	p, kept, err := newProfiles(l, c, panel, columns.flag, patients, func(i int) bool { return !math.IsNaN(times[i]) && statuses[i] != unknown })
	if err != nil {
		return f, err
	}
	f = followed{Cohort: p, Column: strings.Join(columns.times, " or "), Times: seq.Pick(times, kept)}
	for _, i := range kept {
		f.Events = append(f.Events, statuses[i] == event)
	}
	if !slices.Contains(f.Events, false) {
		err = columns.checkSurvivors(o.Cohort.Samples)
	}
	return f, err
}

// readTimes gives each patient one time. Of several columns, that which the
// survivors have least often is the event's, so it comes first only for an event.
func (c survivalColumns) readTimes(sheet *input.Table, statuses []status) ([]float64, error) {
	columns, amongSurvivors := make([][]float64, len(c.times)), make([]int, len(c.times))
	for k, name := range c.times {
		var err error
		if columns[k], err = sheet.Numbers(name); err != nil {
			return nil, err
		}
		amongSurvivors[k] = len(seq.Where(len(statuses), func(i int) bool { return statuses[i] == censored && !math.IsNaN(columns[k][i]) }))
	}
	order := map[status][]int{event: seq.Order(amongSurvivors), censored: seq.Order(amongSurvivors)}
	slices.Reverse(order[censored])
	times := slices.Repeat([]float64{math.NaN()}, len(statuses))
	for i, s := range statuses {
		for _, k := range order[s] {
			if times[i] = columns[k][i]; times[i] < 0 {
				return nil, mistake.Errorf("%s, line %d: %s is %g; a time must be 0 or more, or NA", sheet.Path, sheet.Lines[i], c.times[k], times[i])
			} else if !math.IsNaN(times[i]) {
				break
			}
		}
	}
	return times, nil
}

// timeHeader is a header that may stand over a time of follow-up.
var timeHeader = regexp.MustCompile(`(?i)follow|contact|death|surviv|time`)

// checkTimes refuses times that are missing because of the outcome, as the days
// to death are for the living. The patients who remain would give a false curve.
func (c survivalColumns) checkTimes(sheet *input.Table, times []float64, statuses []status) error {
	lacking := func(s status) (rows []int, share float64) {
		rows = seq.Where(len(times), func(i int) bool { return statuses[i] == s && math.IsNaN(times[i]) })
		return rows, float64(len(rows)) / float64(max(1, seq.Count(statuses, s)))
	}
	who, s := "without an event", censored
	rows, share := lacking(censored)
	otherRows, otherShare := lacking(event)
	if otherShare > share {
		who, s, rows, share, otherShare = "with an event", event, otherRows, otherShare, share
	}
	if share-otherShare <= 0.5 && (share < 1 || otherShare == 1) {
		return nil
	}
	second := "COLUMN"
	for _, header := range sheet.Header {
		if values, err := sheet.SelectRows(rows).Numbers(header); err == nil && timeHeader.MatchString(header) && 2*seq.SpanOf(values).Missing < len(rows) {
			second = header
			break
		}
	}
	return mistake.Errorf("%s: %d of the %s %s have no time, and leaving them out would give a false result; add the column that holds theirs, as in --survival %s,%s:%s",
		c.flag, len(rows), report.Count(seq.Count(statuses, s), "patient"), who, strings.Join(c.times, ","), second, c.event)
}

// checkSurvivors is for patients who all had the event. It refuses them if the whole sheet has others too.
func (c survivalColumns) checkSurvivors(path string) error {
	var unlogged input.Loader
	sheet, err := input.ReadSheet(&unlogged, path)
	if err != nil {
		return mistake.Errorf("%s: every patient who is left has an event, and %s cannot be read again to see whether a filter removed the survivors; give the sheet as a file",
			c.flag, record.Label(path))
	}
	statuses, err := c.statuses(&unlogged, sheet)
	if survivors := seq.Count(statuses, censored); survivors > 0 {
		return mistake.Errorf("%s: %s has %s without an event, and none is left, which would give a false result; "+
			"see that --where and --covariates keep the survivors, and that the matrix has their samples", c.flag, record.Label(path), report.Count(survivors, "row"))
	}
	return err
}
