package loops

import (
	"cmp"
	"slices"
	"strconv"

	"mirgrid/jobs/input"
	"mirgrid/jobs/internal/seq"
	"mirgrid/storage"
)

// regulation is what the databases say of the measured molecules, each of which
// is known by its row in its matrix.
type regulation struct {
	Genes, MiRNAs []string
	Targets       []links // for each miRNA, to genes
	TFGenes       []links // for each gene, to genes
	TFMiRNAs      []links // for each gene, to miRNAs
	Pathways      []pathway
	Rescuable     []bool // for each miRNA
}

// size counts the regulators' edges and the pathways' edges.
func (r *regulation) size() (regulators, pathways int) {
	for _, l := range slices.Concat(r.Targets, r.TFGenes, r.TFMiRNAs) {
		regulators += len(l.To)
	}
	for _, p := range r.Pathways {
		pathways += len(p.Edges)
	}
	return regulators, pathways
}

// links are one regulator's edges, in the order of To.
type links struct {
	_     struct{} `cbor:",toarray"`
	To    storage.Array[int32]
	Marks storage.Array[mark]
	// Edge i's PMIDs end at Cited[i].
	PMIDs, Cited storage.Array[int32]
}

// mark holds all that the rows of a table say of one edge.
type mark int8

const (
	activates = mark(input.Activates)
	represses = mark(input.Represses)
	predicted = represses << 1
	validated = represses << 2
)

// sign is +1 or −1, or 0 for an edge with no sign or with both.
func (m mark) sign() int {
	switch m & (activates | represses) {
	case activates:
		return 1
	case represses:
		return -1
	}
	return 0
}

// evidence says how a miRNA's target is known, or nothing where it is no target.
func (m mark) evidence() string {
	switch m & (predicted | validated) {
	case predicted:
		return "predicted"
	case validated:
		return "validated"
	case predicted | validated:
		return "both"
	}
	return ""
}

// mark returns 0 where there is no edge.
func (l links) mark(to int32) mark {
	if i, found := slices.BinarySearch(l.To, to); found {
		return l.Marks[i]
	}
	return 0
}

func (l links) pmids(to int32) []int32 {
	i, found := slices.BinarySearch(l.To, to)
	switch {
	case !found:
		return nil
	case i == 0:
		return l.PMIDs[:l.Cited[0]]
	}
	return l.PMIDs[l.Cited[i-1]:l.Cited[i]]
}

// cite writes out the distinct PMIDs of some edges.
func cite(edges ...[]int32) []string {
	var texts []string
	for _, pmid := range seq.Distinct(slices.Concat(edges...)) {
		texts = append(texts, strconv.Itoa(int(pmid)))
	}
	return texts
}

// marked returns the ends of the edges that carry the mark.
func (l links) marked(m mark) []int32 {
	var ends []int32
	for i, to := range l.To {
		if l.Marks[i]&m != 0 {
			ends = append(ends, to)
		}
	}
	return ends
}

// claim is one row of a table, matched to measured molecules.
type claim struct {
	to    int32
	mark  mark
	pmids []int
}

// merge makes one edge of each regulator's claims about one molecule.
func merge(claims [][]claim) []links {
	merged := make([]links, len(claims))
	for from, rows := range claims {
		slices.SortFunc(rows, func(a, b claim) int { return cmp.Compare(a.to, b.to) })
		l := &merged[from]
		for len(rows) > 0 {
			to, all, first := rows[0].to, mark(0), len(l.PMIDs)
			for ; len(rows) > 0 && rows[0].to == to; rows = rows[1:] {
				all |= rows[0].mark
				for _, pmid := range rows[0].pmids {
					l.PMIDs = append(l.PMIDs, int32(pmid))
				}
			}
			slices.Sort(l.PMIDs[first:])
			l.To, l.Marks, l.Cited = append(l.To, to), append(l.Marks, all), append(l.Cited, int32(len(l.PMIDs)))
		}
	}
	return merged
}

// pathway is a gene set, or a pathway that has edges.
type pathway struct {
	ID, Name string
	Genes    storage.Array[int32]
	// Mapped is set for a pathway of --pathway-edges.
	Mapped bool
	Edges  [][2]int32
}
