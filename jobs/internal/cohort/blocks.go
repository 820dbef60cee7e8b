package cohort

import "slices"

// Blocks numbers each sample's block from 0, or is nil where no patient has two
// samples. A block of its own takes a lone sample out of the comparison, so
// where few patients are paired, the lone samples share one.
func (d Design) Blocks() []int {
	pairs := d.pairs()
	if d.Patients == nil || pairs > 2 && 2*pairs >= min(d.Size(Case), d.Size(Control)) {
		return d.Patients
	}
	blocks, patients := slices.Clone(d.Patients), d.byPatient(len(d.Patients))
	lone := slices.IndexFunc(patients, func(places []int) bool { return len(places) == 1 })
	for i, patient := range blocks {
		if len(patients[patient]) == 1 {
			blocks[i] = lone
		}
	}
	return blocks
}
