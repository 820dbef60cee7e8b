package panel

import (
	"cmp"
	"fmt"
	"math"
	"slices"
	"strings"

	"mirgrid/jobs"
	"mirgrid/jobs/input"
	"mirgrid/jobs/input/names"
	"mirgrid/jobs/internal/cohort"
	"mirgrid/jobs/internal/knowledge"
	"mirgrid/jobs/mistake"
	"mirgrid/jobs/record"
	"mirgrid/jobs/report"
)

const (
	leastSamples = folds
	mostSamples  = 50_000
	mostClasses  = 50
)

// Options are the command's arguments and flags.
type Options struct {
	// Lists are lists of miRNAs, or result folders of enrich.
	Lists, MiRNA []string
	Cohort       cohort.Options
	Group        string // a column
	Survival     string // two columns, as TIME:EVENT
}

// Defaults returns the options that the flags start from.
func Defaults() Options { return Options{Cohort: cohort.Defaults()} }

// Prepare reads and checks the input.
func Prepare(d *jobs.Draft, l *input.Loader, o Options) (jobs.Job, error) {
	switch {
	case len(o.MiRNA) == 0 || o.Cohort.Samples == "":
		return nil, mistake.Errorf("--mirna and --samples are needed: a matrix of miRNA expression, and a sheet that describes its samples")
	case o.Group == "" && o.Survival == "":
		return nil, mistake.Errorf("give --group COLUMN, --survival TIME:EVENT, or both")
	case o.Survival != "" && !strings.Contains(strings.Trim(o.Survival, ":"), ":"):
		return nil, mistake.Errorf("--survival is %q; name two columns of the sample sheet, such as os_days:os_event", o.Survival)
	}
	m, sheet, err := read(l, o)
	if err != nil {
		return nil, err
	}
	job := &Job{Seed: d.Seed, MiRNAs: len(m.Features), Samples: len(m.Samples)}
	if o.Group != "" {
		g, err := newGrouped(l, m, sheet, o.Group)
		if err != nil {
			return nil, err
		}
		job.Groups = jobs.Attach(d, g)
	}
	if o.Survival != "" {
		timeColumn, eventColumn := splitSurvival(o.Survival, sheet)
		f, err := newFollowed(l, m, sheet, timeColumn, eventColumn)
		if err != nil {
			return nil, err
		}
		job.FollowUp = jobs.Attach(d, f)
	}
	return job, nil
}

// read returns the panel's miRNAs in the samples of the sheet, and a row for each.
func read(l *input.Loader, o Options) (*input.Matrix, *input.Table, error) {
	o.Cohort.MinSamples = leastSamples
	c, err := cohort.MiRNA(l, o.MiRNA, o.Cohort)
	if err != nil {
		return nil, nil, err
	}
	if len(c.Samples) > mostSamples {
		return nil, nil, mistake.Errorf("%d samples paired, and the limit is %d; list fewer in --samples", len(c.Samples), mostSamples)
	}
	rows, err := knowledge.Listed(l, "", o.Lists, c.Known())
	if err != nil {
		return nil, nil, err
	}
	m := c.SelectFeatures(rows)
	l.Note("the panel has "+report.Count(len(m.Features), "miRNA")+": "+record.Examples(m.Features), m.Features)
	return m, c.Sheet, nil
}

// newCohort keeps the samples that have a value for a flag.
func newCohort(l *input.Loader, m *input.Matrix, flag string, has func(sample int) bool) (c profiles, kept []int, err error) {
	var dropped []string
	for sample, name := range m.Samples {
		if has(sample) {
			kept = append(kept, sample)
		} else {
			dropped = append(dropped, name)
		}
	}
	if len(kept) < leastSamples {
		return c, nil, mistake.Errorf("%s: only %d of the %d paired samples have a value, and at least %d are needed", flag, len(kept), len(m.Samples), leastSamples)
	}
	if len(dropped) > 0 {
		l.Note(fmt.Sprintf("%s: left out %s with no value", flag, report.Count(len(dropped), "sample")), dropped)
	}
	m = m.SelectSamples(kept)
	varies := func(row []float64) bool { return slices.Min(row) < slices.Max(row) }
	if c = (profiles{m.Features, m.Samples, m.Rows()}); !slices.ContainsFunc(c.Values, varies) {
		return c, nil, mistake.Errorf("%s: no miRNA of the panel varies among the %d samples that have a value", flag, len(kept))
	}
	return c, kept, nil
}

func newGrouped(l *input.Loader, m *input.Matrix, sheet *input.Table, column string) (g grouped, err error) {
	cells, err := sheet.Column(column)
	if err != nil {
		return g, err
	}
	c, kept, err := newCohort(l, m, "--group "+column, func(sample int) bool { return cells[sample] != "" })
	if err != nil {
		return g, err
	}
	// "Tumour" and "tumour" are one group, under the spelling that sorts first.
	byFold := func(a, b string) int { return strings.Compare(names.Fold(a), names.Fold(b)) }
	classes := slices.DeleteFunc(slices.Clone(cells), func(cell string) bool { return cell == "" })
	slices.SortFunc(classes, func(a, b string) int { return cmp.Or(byFold(a, b), strings.Compare(a, b)) })
	classes = slices.CompactFunc(classes, func(a, b string) bool { return byFold(a, b) == 0 })
	if most := min(mostClasses, len(kept)/2); len(classes) < 2 || len(classes) > most {
		return g, mistake.Errorf("--group %s has %s in these samples (%s); choose a column of 2 to %d groups",
			column, report.Count(len(classes), "value"), record.Examples(classes), most)
	}
	g = grouped{c, column, classes, make([]int, len(kept))}
	for i, sample := range kept {
		g.ClassOf[i], _ = slices.BinarySearchFunc(classes, cells[sample], byFold)
	}
	return g, nil
}

// eventWords are the ways in which sample sheets say whether the event happened.
var eventWords = map[string]bool{
	"1": true, "1.0": true, "true": true, "yes": true, "dead": true, "deceased": true, "event": true,
	"0": false, "0.0": false, "false": false, "no": false, "alive": false, "living": false, "censored": false,
}

// splitSurvival cuts TIME:EVENT where both sides are columns, since GEO's column
// names hold colons, and otherwise at the first colon.
func splitSurvival(text string, sheet *input.Table) (timeColumn, eventColumn string) {
	isColumn := func(name string) bool { _, err := sheet.Column(name); return err == nil }
	for i, r := range text {
		if r == ':' && isColumn(text[:i]) && isColumn(text[i+1:]) {
			return text[:i], text[i+1:]
		}
	}
	timeColumn, eventColumn, _ = strings.Cut(text, ":")
	return timeColumn, eventColumn
}

func newFollowed(l *input.Loader, m *input.Matrix, sheet *input.Table, timeColumn, eventColumn string) (f followed, err error) {
	times, err := sheet.Numbers(timeColumn)
	if err != nil {
		return f, err
	}
	cells, err := sheet.Column(eventColumn)
	if err != nil {
		return f, err
	}
	c, kept, err := newCohort(l, m, "--survival "+timeColumn+":"+eventColumn, func(i int) bool { return !math.IsNaN(times[i]) && cells[i] != "" })
	if err != nil {
		return f, err
	}
	f = followed{Cohort: c, Column: timeColumn}
	for _, i := range kept {
		word, _, _ := strings.Cut(strings.ToLower(cells[i]), ":") // cBioPortal writes 1:DECEASED
		event, known := eventWords[strings.Replace(word, ",", ".", 1)]
		if !known {
			return f, mistake.Errorf("%s, line %d: %s is %q; write 1 for an event and 0 for a censored time, and give --survival TIME:EVENT in that order",
				sheet.Path, sheet.Lines[i], eventColumn, cells[i])
		}
		if times[i] < 0 {
			return f, mistake.Errorf("%s, line %d: %s is %g; a time must be 0 or more, or NA", sheet.Path, sheet.Lines[i], timeColumn, times[i])
		}
		f.Times, f.Events = append(f.Times, times[i]), append(f.Events, event)
	}
	return f, nil
}
