// Package literature holds tables of what papers report about miRNAs: their
// diseases, chemicals, targets or transcription factors.
package literature

import (
	"math"

	"gonum.org/v1/gonum/stat"

	"mirgrid/jobs/input"
)

// Table ties miRNAs to partners of one kind. Names are sorted, and so are the
// associations, by miRNA and then partner.
type Table struct {
	MiRNAs, Partners []string
	Associations     []Association
}

// Association is all that is reported of one miRNA and one partner.
type Association struct {
	MiRNA, Partner int
	Evidence
}

// NewTable takes links from miRNAs to their partners.
func NewTable(links *input.Links) *Table {
	t := &Table{links.Sources, links.Targets, make([]Association, len(links.Links))}
	for i, link := range links.Links {
		t.Associations[i] = Association{int(link.Source), int(link.Target), Evidence{link.PMIDs, link.Sign()}}
	}
	return t
}

// Only returns the table of the associations to keep, without the names that
// are left with none.
func (t *Table) Only(keep func(Association) bool) *Table {
	part := &Table{}
	mirnas, partners := make([]int, len(t.MiRNAs)), make([]int, len(t.Partners))
	for _, a := range t.Associations {
		if keep(a) {
			part.Associations = append(part.Associations, a)
			mirnas[a.MiRNA], partners[a.Partner] = 1, 1
		}
	}
	part.MiRNAs, part.Partners = renumber(t.MiRNAs, mirnas), renumber(t.Partners, partners)
	for i, a := range part.Associations {
		part.Associations[i].MiRNA, part.Associations[i].Partner = mirnas[a.MiRNA], partners[a.Partner]
	}
	return part
}

// renumber returns the names whose mark is not 0, and sets each such mark to the name's new place.
func renumber(names []string, marks []int) (kept []string) {
	for i, mark := range marks {
		if mark != 0 {
			marks[i], kept = len(kept), append(kept, names[i])
		}
	}
	return kept
}

// Scale is the mean and sample sd of the weights in a table.
type Scale struct{ Mean, SD float64 }

// Scale leaves out the associations that cite no paper, such as predicted targets.
func (t *Table) Scale() (s Scale) {
	weights := make([]float64, 0, len(t.Associations))
	for _, a := range t.Associations {
		if len(a.PMIDs) > 0 {
			weights = append(weights, float64(len(a.PMIDs)))
		}
	}
	if len(weights) > 1 {
		s.Mean, s.SD = stat.MeanStdDev(weights, nil)
	}
	return s
}

// Z is (count − mean) / sd. It is NaN for no papers, or where all weights are equal.
func (s Scale) Z(count int) float64 {
	if s.SD == 0 || count == 0 {
		return math.NaN()
	}
	return (float64(count) - s.Mean) / s.SD
}
