package panel

import (
	"fmt"
	"slices"

	"github.com/dustin/go-humanize/english"

	"mirgrid/jobs/input"
	"mirgrid/jobs/internal/cohort"
	"mirgrid/jobs/internal/seq"
	"mirgrid/jobs/internal/stat"
	"mirgrid/jobs/mistake"
	"mirgrid/jobs/report"
)

// profiles is the panel's miRNAs in the samples that one test can use.
type profiles struct {
	MiRNAs, Samples []string
	Values          [][]float64 // by miRNA, then sample
	// Covariates are the sheet's columns that are adjusted for, and Terms their columns in a model.
	Covariates, TermNames []string
	Terms                 [][]float64
}

// newProfiles keeps, of the candidate samples, those that have a value for a flag.
func newProfiles(l *input.Loader, c *cohort.Cohort, panel []int, flag string, candidates []int, has func(sample int) bool) (p profiles, kept []int, err error) {
	complete := seq.Where(len(candidates), func(i int) bool { return has(candidates[i]) })
	if kept = seq.Pick(candidates, complete); len(kept) < leastSamples {
		return p, nil, mistake.Errorf("%s: only %d of %s have a value, and at least %d are needed", flag, len(kept), report.Count(len(candidates), "sample"), leastSamples)
	}
	l.NoteItems(flag, "left out", "sample", "with no value", seq.Pick(c.Samples, seq.Without(candidates, complete)))
	m := c.SelectFeatures(panel).SelectSamples(kept)
	p = profiles{MiRNAs: m.Features, Samples: m.Samples, Values: m.Rows()}
	if seq.CountFunc(p.Values, seq.IsConstant) == len(p.Values) {
		return p, nil, mistake.Errorf("%s: no miRNA of the panel varies among the %d samples that have a value", flag, len(kept))
	}
	for _, v := range c.Covariates {
		p.addCovariate(v, kept)
	}
	return p, kept, nil
}

// addCovariate keeps a number in its own unit, and sets each category against the first.
func (p *profiles) addCovariate(v cohort.Covariate, kept []int) {
	p.Covariates = append(p.Covariates, v.Column)
	if v.Numbers != nil {
		p.TermNames, p.Terms = append(p.TermNames, v.Column), append(p.Terms, seq.Pick(v.Numbers, kept))
		return
	}
	v.Values = seq.Pick(v.Values, kept)
	terms := v.Terms()
	category := func(term []float64) string { return v.Values[slices.Index(term, 1)] }
	for _, term := range terms[1:] {
		p.TermNames, p.Terms = append(p.TermNames, fmt.Sprintf("%s: %s against %s", v.Column, category(term), category(terms[0]))), append(p.Terms, term)
	}
}

// adjustment is a clause that names the covariates, or nothing.
func (p profiles) adjustment() string {
	if p.Covariates == nil {
		return ""
	}
	return " after adjusting for " + english.WordSeries(p.Covariates, "and")
}

// adjusted returns the standardised miRNAs, without what the covariates explain.
func (p profiles) adjusted() [][]float64 {
	rows, _ := stat.NewHoldout(len(p.Samples), nil, standardised(p.Terms)...).StandardiseRows(standardised(p.Values))
	return rows
}

func standardised(values [][]float64) [][]float64 {
	rows := make([][]float64, len(values))
	for i, row := range values {
		rows[i] = stat.Standardised(row)
	}
	return rows
}

const (
	heatMiRNAs  = 60
	heatSamples = 500
	heatLimit   = 2.5 // standard deviations
)

// heatMap shows the miRNAs in the samples, which stand in the given order under a track that labels them.
func (p profiles) heatMap(title string, order []int, track report.Track) report.Figure {
	shown, rows := seq.Pick(order, seq.Spread(len(order), heatSamples)), p.adjusted()[:min(heatMiRNAs, len(p.MiRNAs))]
	for i, row := range rows {
		rows[i] = seq.Clipped(seq.Pick(row, shown), heatLimit)
	}
	track.Labels = seq.Pick(track.Labels, shown)
	figure := report.HeatMap(title, "Standard deviations", p.MiRNAs[:len(rows)], seq.Pick(p.Samples, shown), report.Panel{Values: rows})
	figure.Heat.Tracks, figure.X.Label = []report.Track{track}, report.Count(len(shown), "sample")
	figure.Caption = fmt.Sprintf("Each miRNA against its own mean%s. Colours stop at ±%g.", p.adjustment(), heatLimit)
	if len(rows) < len(p.MiRNAs) {
		figure.Caption += fmt.Sprintf(" The first %d miRNAs are shown.", heatMiRNAs)
	}
	return figure
}
