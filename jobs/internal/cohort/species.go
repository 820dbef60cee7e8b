package cohort

import (
	"mirgrid/jobs/input"
	"mirgrid/jobs/input/names"
)

// FollowSpecies makes the species of most of the miRNAs the loader's, unless
// --species chose one. A mouse study would otherwise get TargetScan's human rows.
func FollowSpecies(l *input.Loader, mirnas []string) {
	if l.Species != "" {
		return
	}
	counts := map[string]int{}
	for _, name := range mirnas {
		counts[names.SpeciesPrefix(name)]++
	}
	for prefix, count := range counts {
		if 2*count > len(mirnas) && prefix != "hsa" && names.IsSpecies(prefix) {
			l.Species = prefix
			l.Notef("the miRNAs' names start with %s, so the species is %s (--species)", prefix, names.FindSpecies(prefix))
		}
	}
}
