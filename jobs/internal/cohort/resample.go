package cohort

import (
	"cmp"
	"math/rand/v2"
	"slices"

	"mirgrid/jobs/internal/seq"
)

// Folds deals the samples out to k folds, with each patient's in one, and
// returns each sample's fold. strata has an item for each sample, such as its
// class; each stratum is spread evenly, a patient going by its first sample's.
func (d Design) Folds(k int, random *rand.Rand, strata []int) []int {
	patients := d.byPatient(len(strata))
	random.Shuffle(len(patients), func(a, b int) { patients[a], patients[b] = patients[b], patients[a] })
	slices.SortStableFunc(patients, func(a, b []int) int { return cmp.Or(strata[a[0]]-strata[b[0]], len(b)-len(a)) })
	folds := make([]int, len(strata))
	for turn, places := range patients {
		for _, i := range places {
			folds[i] = turn % k
		}
	}
	return folds
}

// Permute returns a permutation of the samples that is as likely as their own
// order if the contrast's groups do not differ. A patient's samples trade places
// with each other where it has both groups; otherwise whole patients with as
// many samples do. Samples in neither group stay.
func (d Design) Permute(random *rand.Rand) []int {
	order := seq.Places(len(d.Group))
	var unpaired [][]int
	for _, places := range d.byPatient(len(d.Group)) {
		places = slices.DeleteFunc(places, func(i int) bool { return d.Group[i] == Neither })
		if len(seq.Distinct(seq.Pick(d.Group, places))) > 1 {
			for k, other := range random.Perm(len(places)) {
				order[places[k]] = places[other]
			}
		} else {
			unpaired = append(unpaired, places)
		}
	}
	shuffled := seq.Pick(unpaired, random.Perm(len(unpaired)))
	bySize := func(a, b []int) int { return len(a) - len(b) }
	slices.SortStableFunc(unpaired, bySize)
	slices.SortStableFunc(shuffled, bySize)
	others := slices.Concat(shuffled...)
	for k, i := range slices.Concat(unpaired...) {
		order[i] = others[k]
	}
	return order
}

// OnePerPatient returns the places of one sample of each patient, ascending: its
// first that is no normal tissue. A patient with only normal tissue has none,
// unless nothing speaks of patients: the normals are then people of their own.
func (c *Cohort) OnePerPatient() []int {
	tissues := classify(c.Samples, barcodeTissue)
	if c.Patients != nil {
		tissues, _ = tissuesOf(c.Samples, c.Sheet)
	}
	var chosen []int
	for _, places := range c.byPatient(len(c.Samples)) {
		if k := slices.IndexFunc(places, func(i int) bool { return tissues == nil || tissues[i] != normal }); k >= 0 {
			chosen = append(chosen, places[k])
		}
	}
	return seq.Distinct(chosen)
}
