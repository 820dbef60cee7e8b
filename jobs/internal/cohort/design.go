package cohort

import (
	"fmt"
	"slices"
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
	// Patients numbers each sample's patient from 0. It is nil where no patient has two samples.
	Patients []int
	// Blocked is set where patients have samples in both groups, so that Terms holds the patients.
	Blocked bool

	keepsOthers bool
}

// Members returns the places of a group's samples.
func (d Design) Members(group float64) []int {
	return seq.Where(len(d.Group), func(i int) bool { return d.Group[i] == group })
}

// Size returns the number of samples in a group.
func (d Design) Size(group float64) int { return seq.Count(d.Group, group) }

// CovariateNames returns the covariates' columns of the sheet, or nil if there are none.
func (d Design) CovariateNames() (columns []string) {
	for _, v := range d.Covariates {
		columns = append(columns, v.Column)
	}
	return columns
}

// Terms returns the columns of the model that is adjusted for, less the mean and the group.
func (d Design) Terms() (terms [][]float64) {
	for _, v := range d.Covariates {
		terms = append(terms, v.Terms()...)
	}
	blocks := d.Blocks()
	for _, block := range seq.Distinct(blocks) {
		term := make([]float64, len(blocks))
		for _, i := range seq.Where(len(blocks), func(i int) bool { return blocks[i] == block }) {
			term[i] = 1
		}
		terms = append(terms, term)
	}
	return terms
}

// designer narrows the samples down, and gathers their Design.
type designer struct {
	*input.Loader
	Design
	name    string   // of the matrix
	samples []string // those that are left
	places  [][]int  // of those, in the matrix; several where a patient's are merged
}

// newDesign returns the design of the samples that the options keep, and their places.
func newDesign(l *input.Loader, name string, samples []string, o Options) (Design, [][]int, error) {
	d := &designer{Loader: l, name: name, samples: samples, places: slices.Collect(slices.Chunk(seq.Places(len(samples)), 1))}
	d.keepsOthers = o.KeepOthers
	for _, step := range []func(Options) error{d.readSheet, d.filter, d.compare, d.dropIncomplete, d.findPatients, d.readCovariates, d.adjustPooled, d.checkModel} {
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
	d.keep(kept)
}

func (d *designer) keep(kept []int) {
	d.samples, d.places = seq.Pick(d.samples, kept), seq.Pick(d.places, kept)
	if d.Sheet != nil {
		d.Sheet = d.Sheet.SelectRows(kept)
	}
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
	listed, rows, err := input.PairSheet(d.Loader, d.name, d.samples, sheet)
	d.keep(listed)
	d.Sheet = rows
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
	cells, err := Labels(d.Sheet, d.Contrast.Column)
	if err != nil {
		return fmt.Errorf("--contrast: %w", err)
	}
	if d.Group, err = d.Contrast.groups(d.name, cells); err == nil && !o.KeepOthers {
		d.leaveOut("in neither group", func(i int) bool { return d.Group[i] == Neither })
	}
	return err
}

// dropIncomplete keeps the samples that have every covariate.
func (d *designer) dropIncomplete(o Options) error {
	for _, text := range o.columns() {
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
	return nil
}

func (d *designer) readCovariates(o Options) error {
	for _, text := range o.columns() {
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
	alone := linear.Design{Blocks: d.Blocks(), Tested: d.Group}
	if d.Group == nil {
		alone.Tested = make([]float64, len(d.samples))
	}
	model := alone
	var earlier []string
	for _, v := range d.Covariates {
		if model = model.With(v.Terms()...); d.Group != nil && !model.Estimable() {
			together := ""
			if alone.With(v.Terms()...).Estimable() {
				together = fmt.Sprintf(", together with %s,", strings.Join(earlier, " and "))
			}
			return mistake.Errorf("--covariates: column %q%s is confounded with %q in the samples of %s, so their effects cannot be told apart; %s; leave it out",
				v.Column, together, d.Contrast.Column, d.name, d.Contrast.valuesByGroup(d.Group, v.Values))
		}
		earlier = append(earlier, v.Column)
	}
	if model.DF() < 1 {
		return mistake.Errorf("--covariates: the model has as many terms as %s has samples (%d), which leaves nothing to judge the noise by; use fewer covariates, or --patient none",
			d.name, len(d.samples))
	}
	if d.Group == nil {
		if d.Covariates != nil {
			d.Notef("%s: %s%s", d.name, record.Count(len(d.samples), "sample"), adjustedFor(d.Covariates))
		}
		return nil
	}
	d.Notef("%s: comparing %d %s with %d %s samples%s", d.name, d.Size(Case), d.Contrast.Case, d.Size(Control), d.Contrast.Control, adjustedFor(d.Covariates))
	return nil
}
