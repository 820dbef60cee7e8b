package cohort

import (
	"fmt"
	"strings"

	"mirgrid/jobs/input"
	"mirgrid/jobs/internal/seq"
	"mirgrid/jobs/internal/stat/linear"
	"mirgrid/jobs/mistake"
	"mirgrid/jobs/record"
)

// Design is what is known of the samples. Each slice that is not nil has an item for each.
type Design struct {
	// Sheet is nil without --samples.
	Sheet    *input.Table
	Contrast Contrast
	// Group holds Case or Control, and with KeepOthers, Neither. It is nil without a contrast.
	Group      []float64
	Covariates []Covariate
}

// Size returns the number of samples in a group.
func (d Design) Size(group float64) int { return seq.Count(d.Group, group) }

// Terms returns the columns of the model that is adjusted for, less the mean and the group.
func (d Design) Terms() (terms [][]float64) {
	for _, v := range d.Covariates {
		terms = append(terms, v.Terms()...)
	}
	return terms
}

// designer narrows the samples down, and gathers their Design.
type designer struct {
	*input.Loader
	Design
	name    string   // of the matrix
	samples []string // those that are left
	places  []int    // of those, in the matrix
}

// newDesign returns the design of the samples that the options keep, and their places.
func newDesign(l *input.Loader, name string, samples []string, o Options) (Design, []int, error) {
	d := &designer{Loader: l, name: name, samples: samples, places: seq.Places(len(samples))}
	for _, step := range []func(Options) error{d.readSheet, d.compare, d.adjust, d.checkModel} {
		if err := step(o); err != nil {
			return Design{}, nil, err
		}
	}
	return d.Design, d.places, nil
}

// leaveOut drops the unwanted samples, and says why.
func (d *designer) leaveOut(why string, unwanted func(i int) bool) {
	kept := seq.Where(len(d.samples), func(i int) bool { return !unwanted(i) })
	d.NoteItems(d.name, "left out", "sample", why, seq.Without(d.samples, kept))
	d.Sheet, d.samples, d.places = d.Sheet.SelectRows(kept), seq.Pick(d.samples, kept), seq.Pick(d.places, kept)
	if d.Group != nil {
		d.Group = seq.Pick(d.Group, kept)
	}
}

func (d *designer) readSheet(o Options) error {
	if o.Samples == "" {
		return nil
	}
	sheet, err := input.ReadSheet(d.Loader, o.Samples)
	if err != nil {
		return err
	}
	d.places, d.Sheet, err = input.PairSheet(d.Loader, d.name, d.samples, sheet)
	d.samples = seq.Pick(d.samples, d.places)
	return err
}

// compare puts the samples in the contrast's groups.
func (d *designer) compare(o Options) (err error) {
	if o.Contrast == "" {
		return nil
	}
	if d.Contrast, err = parseContrast(o.Contrast); err != nil {
		return err
	}
	cells, err := d.Sheet.Column(d.Contrast.Column)
	if err != nil {
		return fmt.Errorf("--contrast: %w", err)
	}
	if d.Group, err = d.Contrast.groups(d.name, cells); err == nil && !o.KeepOthers {
		d.leaveOut("in neither group", func(i int) bool { return d.Group[i] == Neither })
	}
	return err
}

// adjust keeps the samples that have every covariate, and reads them.
func (d *designer) adjust(o Options) error {
	for _, text := range o.Covariates {
		column, _ := splitCovariate(text)
		cells, err := d.Sheet.Column(column)
		if err != nil {
			return fmt.Errorf("--covariates: %w", err)
		}
		described := d.Contrast.valuesByGroup(d.Group, cells)
		d.leaveOut("with no "+column, func(i int) bool { return cells[i] == "" })
		if d.Group != nil && min(d.Size(Case), d.Size(Control)) < MinGroup {
			return mistake.Errorf("--covariates: column %q is known in fewer than %d samples of one group of %s; %s; fill it in or leave it out",
				column, MinGroup, d.name, described)
		}
	}
	for _, text := range o.Covariates {
		v, err := readCovariate(d.Sheet, text)
		if err != nil {
			return err
		}
		d.Covariates = append(d.Covariates, v)
	}
	return nil
}

// checkModel refuses a design whose effects cannot be told apart, or from the noise.
func (d *designer) checkModel(o Options) error {
	if len(d.samples) < o.MinSamples {
		return mistake.Errorf("%s: only %s left (%s), and at least %d are needed", d.name, record.Count(len(d.samples), "sample"), record.Examples(d.samples), o.MinSamples)
	}
	if d.Group == nil {
		return nil
	}
	mean := linear.Intercept(len(d.samples))
	known := mean
	var earlier []string
	for _, v := range d.Covariates {
		if known = known.With(v.Terms()...); known.Spans(d.Group) {
			together := ""
			if !mean.With(v.Terms()...).Spans(d.Group) {
				together = fmt.Sprintf(", together with %s,", strings.Join(earlier, " and "))
			}
			return mistake.Errorf("--covariates: column %q%s is confounded with %q in the samples of %s, so their effects cannot be told apart; %s; leave it out",
				v.Column, together, d.Contrast.Column, d.name, d.Contrast.valuesByGroup(d.Group, v.Values))
		}
		earlier = append(earlier, v.Column)
	}
	if len(known)+1 >= len(d.samples) {
		return mistake.Errorf("--covariates: the model has as many terms as %s has samples (%d), which leaves nothing to judge the noise by; use fewer covariates",
			d.name, len(d.samples))
	}
	d.Notef("%s: comparing %d %s with %d %s samples%s", d.name, d.Size(Case), d.Contrast.Case, d.Size(Control), d.Contrast.Control, adjustedFor(d.Covariates))
	return nil
}
