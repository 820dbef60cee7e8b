// Package knowledge matches what the public tables say, of targets,
// transcription factors, interactions and gene sets, to the features of a study.
// Everything that it returns is numbered by those features.
package knowledge

import (
	"slices"
	"strconv"

	"mirgrid/jobs/input"
	"mirgrid/jobs/internal/seq"
	"mirgrid/storage"
)

// Edges are one regulator's, in the order of To.
type Edges struct {
	_     struct{} `cbor:",toarray"`
	To    storage.Array[int32]
	Marks storage.Array[input.Mark]
	// Scores are the strengths of a miRNA's sites: higher for stronger, and 0 where no table gives one.
	Scores storage.Array[float32]
	// The PMIDs of edge i end at Cited[i].
	PMIDs, Cited storage.Array[int32]
}

// Collect merges rows into the edges of each of so many regulators.
func Collect(regulators int, rows ...input.Link) []Edges {
	all := make([]Edges, regulators)
	for _, link := range input.Merge(rows) {
		e := &all[link.Source]
		for _, pmid := range link.PMIDs {
			e.PMIDs = append(e.PMIDs, int32(pmid))
		}
		e.To, e.Marks = append(e.To, link.Target), append(e.Marks, link.Mark)
		e.Scores, e.Cited = append(e.Scores, link.Score), append(e.Cited, int32(len(e.PMIDs)))
	}
	return all
}

// Count returns the number of all the regulators' edges.
func Count(all []Edges) (n int) {
	for _, e := range all {
		n += len(e.To)
	}
	return n
}

// Has reports whether there is an edge to a feature.
func (e Edges) Has(to int32) bool {
	_, found := slices.BinarySearch(e.To, to)
	return found
}

// Direction is +1 or −1 for a signed edge to a feature, and otherwise 0.
func (e Edges) Direction(to int32) int { return e.Mark(to).Sign().Direction() }

// Mark returns what is known of the edge to a feature, or 0 where there is none.
func (e Edges) Mark(to int32) input.Mark {
	if i, found := slices.BinarySearch(e.To, to); found {
		return e.Marks[i]
	}
	return 0
}

// Marked returns the ends of the edges that carry the mark.
func (e Edges) Marked(mark input.Mark) []int32 {
	return seq.Pick(e.To, seq.Where(len(e.To), func(i int) bool { return e.Marks[i]&mark != 0 }))
}

// Papers returns the PMIDs of the edge to a feature.
func (e Edges) Papers(to int32) []int32 {
	if len(e.PMIDs) == 0 {
		return nil
	}
	i, found := slices.BinarySearch(e.To, to)
	switch {
	case !found:
		return nil
	case i == 0:
		return e.PMIDs[:e.Cited[0]]
	}
	return e.PMIDs[e.Cited[i-1]:e.Cited[i]]
}

// Cite writes out the distinct PMIDs of some edges.
func Cite(edges ...[]int32) []string {
	var texts []string
	for _, pmid := range seq.Distinct(slices.Concat(edges...)) {
		texts = append(texts, strconv.Itoa(int(pmid)))
	}
	return texts
}
