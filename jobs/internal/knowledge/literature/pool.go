package literature

import (
	"cmp"
	"math/rand/v2"
	"slices"

	"mirgrid/jobs/input/names"
	"mirgrid/jobs/internal/seq"
	"mirgrid/storage"
)

// Pool is the miRNAs of a table, from which to draw sets like the one that was asked about.
// What a set scores for is a term: a disease, or a gene set among its targets.
type Pool struct {
	// MiRNAs holds each one's partners, the most studied miRNA first. A partner that is listed twice counts twice.
	MiRNAs []storage.Array[int32]
	// Asked holds the places of the set's own miRNAs, ascending.
	Asked []int
	Terms int
	// TermsOf holds each partner's terms, and a partner then counts once for the whole set.
	// It is nil where the partners are the terms.
	TermsOf []storage.Array[int32]
}

// byMolecule pools the rows of each miRNA's loci, which papers do not tell apart. It says which of them were asked about.
func (t *Table) byMolecule(asked []string) (merged *Table, isAsked []bool) {
	keys := make([]string, len(t.MiRNAs))
	for i, name := range t.MiRNAs {
		keys[i] = names.WithoutLocus(name)
	}
	molecules := seq.Distinct(keys)
	same, isAsked := seq.Locate(molecules, keys), make([]bool, len(molecules))
	for i, name := range t.MiRNAs {
		if _, found := slices.BinarySearch(asked, name); found {
			isAsked[same[i]] = true
		}
	}
	return t.Merged(molecules, same), isAsked
}

// TiesPool scores a partner by the number of a set's miRNAs that are tied to it. asked is sorted.
func (t *Table) TiesPool(asked []string) *Pool {
	merged, isAsked := t.byMolecule(asked)
	return newPool(merged.partnerLists(func(Association) int { return 1 }), isAsked, len(t.Partners))
}

// PapersPool scores a partner by its papers, summed over a set's miRNAs.
func (t *Table) PapersPool(asked []string) *Pool {
	merged, isAsked := t.byMolecule(asked)
	return newPool(merged.partnerLists(func(a Association) int { return len(a.PMIDs) }), isAsked, len(t.Partners))
}

// TargetsPool scores each set of partners by those that any of a set's miRNAs
// targets. MiRNAs with the same targets, as those of a family are predicted to have, count as one.
func (t *Table) TargetsPool(asked []string, sets [][]int) *Pool {
	merged, isAsked := t.byMolecule(asked)
	var lists []storage.Array[int32]
	var anyAsked []bool
	places := map[string]int{}
	for i, list := range merged.partnerLists(func(Association) int { return 1 }) {
		key := string(list.Bytes())
		place, seen := places[key]
		if !seen {
			place, places[key] = len(lists), len(lists)
			lists, anyAsked = append(lists, list), append(anyAsked, false)
		}
		anyAsked[place] = anyAsked[place] || isAsked[i]
	}
	p := newPool(lists, anyAsked, len(sets))
	p.TermsOf = make([]storage.Array[int32], len(t.Partners))
	for set, members := range sets {
		for _, gene := range members {
			p.TermsOf[gene] = append(p.TermsOf[gene], int32(set))
		}
	}
	return p
}

func (t *Table) partnerLists(times func(Association) int) []storage.Array[int32] {
	lists := make([]storage.Array[int32], len(t.MiRNAs))
	for _, a := range t.Associations {
		for range times(a) {
			lists[a.MiRNA] = append(lists[a.MiRNA], int32(a.Partner))
		}
	}
	return lists
}

func newPool(lists []storage.Array[int32], isAsked []bool, terms int) *Pool {
	order := seq.Places(len(lists))
	slices.SortStableFunc(order, func(a, b int) int { return cmp.Compare(len(lists[b]), len(lists[a])) })
	return &Pool{MiRNAs: seq.Pick(lists, order), Asked: seq.Where(len(order), func(i int) bool { return isAsked[order[i]] }), Terms: terms}
}

// Testable reports whether there are other sets than the one asked about.
func (p *Pool) Testable() bool { return len(p.Asked) > 0 && len(p.Asked) < len(p.MiRNAs) }

// stratum is how many miRNAs of neighbouring rank count as equally studied. Narrow
// strata match best. But a set of one or two needs wide ones to have rivals enough, and so
// does a union of targets, which any one member of a family gives to a random set.
func (p *Pool) stratum() int {
	const narrow, wide = 20, 100
	if p.TermsOf != nil {
		return wide
	}
	return max(narrow, wide/len(p.Asked))
}

// draw returns a set with as many miRNAs from each stratum as the one asked about.
func (p *Pool) draw(random *rand.Rand) (set []int) {
	strata := max(1, len(p.MiRNAs)/p.stratum())
	var left []int
	current := -1
	for _, place := range p.Asked {
		// The last stratum takes what is left over.
		if s := min(place/p.stratum(), strata-1); s != current {
			start, size := s*p.stratum(), p.stratum()
			if s == strata-1 {
				size = len(p.MiRNAs) - start
			}
			current, left = s, left[:0]
			for i := range size {
				left = append(left, start+i)
			}
		}
		pick := random.IntN(len(left))
		set, left[pick] = append(set, left[pick]), left[0]
		left = left[1:]
	}
	return set
}

// count returns each term's score for a set, and the number of partners that were counted.
func (p *Pool) count(set []int) (counts []int32, total int) {
	counts = make([]int32, p.Terms)
	counted := make([]bool, len(p.TermsOf))
	for _, mirna := range set {
		for _, partner := range p.MiRNAs[mirna] {
			switch {
			case p.TermsOf == nil:
				counts[partner]++
				total++
			case !counted[partner]:
				counted[partner] = true
				for _, term := range p.TermsOf[partner] {
					counts[term]++
				}
				total++
			}
		}
	}
	return counts, total
}
