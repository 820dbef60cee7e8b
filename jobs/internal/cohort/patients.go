package cohort

import (
	"cmp"
	"fmt"
	"regexp"
	"slices"

	"mirgrid/jobs/input"
	"mirgrid/jobs/input/names"
	"mirgrid/jobs/internal/seq"
	"mirgrid/jobs/mistake"
	"mirgrid/jobs/record"
)

// patientHeader is a header over who each sample came from, without case and punctuation.
// ArrayExpress writes Characteristics[individual], and GEOquery patient id:ch1.
var patientHeader = regexp.MustCompile(`^(characteristics)?((bcr)?(patient|subject|donor|pair|pairing|participant|individual)(id|no|nr|num|number|code|name|barcode)?|` +
	`(case|animal|mouse)(submitter)?id)(ch1)?$`)

// findPatients numbers the patients. In a contrast each counts once in a group,
// and those in both groups are blocks.
func (d *designer) findPatients(o Options) error {
	labels, from, err := d.patientLabels(o)
	if err != nil || labels == nil {
		return err
	}
	if d.Group != nil && !o.KeepOthers && !o.KeepRepeats {
		if labels, err = d.mergeRepeats(labels, from); err != nil {
			return err
		}
	}
	patients := seq.Distinct(labels)
	if len(patients) == len(labels) {
		return nil
	}
	d.Patients = seq.Locate(patients, labels)
	how := ""
	if pairs := d.pairs(); pairs > 0 {
		d.Blocked, how = true, fmt.Sprintf("; the %d in both groups are compared with themselves", pairs)
	}
	d.Notef("%s: by %s, the %d samples come from %s%s (--patient)", d.name, from, len(labels), record.Count(len(patients), "patient"), how)
	return nil
}

// patientLabels returns who each sample came from and what says so, or nil if nothing does.
func (d *designer) patientLabels(o Options) (labels []string, from string, err error) {
	column := o.Patient
	if column == "" && d.Sheet != nil {
		column = d.patientColumn(append([]string{d.Contrast.Column}, o.Needed...))
	}
	switch {
	case isNone(column):
		return nil, "", nil
	case column != "":
		from = fmt.Sprintf("column %q", column)
		if labels, err = d.Sheet.Column(column); err != nil {
			return nil, "", fmt.Errorf("--patient: %w", err)
		}
	default:
		from = "their barcodes"
		for _, sample := range d.samples {
			labels = append(labels, names.Patient(sample))
		}
	}
	for i, label := range labels {
		labels[i] = cmp.Or(names.Fold(label), "sample "+d.samples[i]) // one that has no patient is its own
	}
	return labels, from, nil
}

// patientColumn finds the column by its header. One with two values or fewer is a group, whatever its name.
func (d *designer) patientColumn(taken []string) string {
	for _, header := range d.Sheet.Header {
		key := input.HeaderKey(header)
		if !patientHeader.MatchString(key) || slices.ContainsFunc(taken, func(other string) bool { return input.HeaderKey(other) == key }) {
			continue
		}
		if cells, err := d.Sheet.Column(header); err == nil && len(seq.Distinct(cells)) > 2 {
			return header
		}
	}
	return ""
}

// mergeRepeats makes one sample of a patient's in one group. They would
// otherwise pass for independent evidence.
func (d *designer) mergeRepeats(labels []string, from string) ([]string, error) {
	first := map[string]int{}
	var kept []int
	var merged []string
	for i, label := range labels {
		key := fmt.Sprint(label, "\t", d.Group[i])
		if k, seen := first[key]; seen {
			d.places[k], merged = slices.Concat(d.places[k], d.places[i]), append(merged, d.samples[i]+" with "+d.samples[k])
		} else {
			first[key], kept = i, append(kept, i)
		}
	}
	d.NoteItems(d.name, "merged", "sample", "with another of the same patient and group (--patient)", merged)
	if d.keep(kept); min(d.Size(Case), d.Size(Control)) < MinGroup {
		return nil, mistake.Errorf("--contrast: by %s, one group comes from a single patient, so nothing can be said of patients; give --patient none to compare the samples themselves", from)
	}
	return seq.Pick(labels, kept), nil
}

// byPatient returns the places of each patient's samples, of so many in all.
func (d Design) byPatient(samples int) [][]int {
	if d.Patients == nil {
		return slices.Collect(slices.Chunk(seq.Places(samples), 1))
	}
	places := make([][]int, slices.Max(d.Patients)+1)
	for i, patient := range d.Patients {
		places[patient] = append(places[patient], i)
	}
	return places
}

// pairs counts the patients that have samples in both groups.
func (d Design) pairs() int {
	if d.Group == nil {
		return 0
	}
	return seq.CountFunc(d.byPatient(len(d.Group)), func(places []int) bool {
		groups := seq.Pick(d.Group, places)
		return slices.Contains(groups, Case) && slices.Contains(groups, Control)
	})
}

// Blocks numbers the blocks of a contrast, or returns nil unless it is Blocked.
// Each patient is one. That takes a lone sample out of the comparison, so where
// few patients are paired, the lone samples share a block.
func (d Design) Blocks() []int {
	if !d.Blocked {
		return nil
	}
	if pairs := d.pairs(); pairs > 2 && 2*pairs >= min(d.Size(Case), d.Size(Control)) {
		return d.Patients
	}
	blocks := make([]int, len(d.Patients))
	for patient, places := range d.byPatient(len(d.Patients)) {
		for _, i := range places {
			if len(places) > 1 {
				blocks[i] = patient + 1
			}
		}
	}
	return blocks
}
