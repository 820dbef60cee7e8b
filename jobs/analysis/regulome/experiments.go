package regulome

import (
	"slices"

	"mirgrid/jobs/input"
	"mirgrid/jobs/input/names"
	"mirgrid/jobs/internal/knowledge/literature"
	"mirgrid/jobs/internal/seq"
)

// experiments is where and how the papers measured a chemical's effect on a miRNA. Both lists are sorted and distinct.
type experiments struct{ Conditions, Techniques []string }

func (e experiments) with(other experiments) experiments {
	join := func(a, b []string) []string {
		return seq.Distinct(slices.DeleteFunc(slices.Concat(a, b), func(text string) bool { return text == "" }))
	}
	return experiments{join(e.Conditions, other.Conditions), join(e.Techniques, other.Techniques)}
}

// experimentsOf returns those of each association of a table of chemicals, or nil if there are none.
func experimentsOf(l *input.Loader, paths []string, t *literature.Table) []experiments {
	key := func(mirna, chemical string) [2]string {
		return [2]string{names.Fold(mirna), names.Fold(chemical)}
	}
	places := map[[2]string]int{}
	for i, a := range t.Associations {
		places[key(t.MiRNAs[a.MiRNA], t.Partners[a.Partner])] = i
	}
	read := input.ReadExperiments(l, paths)
	if read == nil {
		return nil
	}
	all := make([]experiments, len(t.Associations))
	for _, e := range read {
		if i, found := places[key(e.MiRNA, e.Chemical)]; found {
			all[i] = all[i].with(experiments{[]string{e.Condition}, []string{e.Technique}})
		}
	}
	return all
}

// experimentsBy pools the section's experiments by its miRNAs or by its partners.
func (s section) experimentsBy(name func(literature.Association) string) map[string]experiments {
	pooled := map[string]experiments{}
	for i, e := range s.Experiments {
		key := name(s.Table.Associations[i])
		pooled[key] = pooled[key].with(e)
	}
	return pooled
}
