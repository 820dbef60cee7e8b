package names

import (
	"slices"
	"strings"

	"mirgrid/jobs/internal/seq"

	"golang.org/x/text/unicode/norm"
)

// Rule says how a name was matched, or why it was not.
type Rule string

// The rules, in the order in which they are tried.
const (
	Exact     Rule = "exact"
	Spelling  Rule = "case, spaces or species prefix"
	Part      Rule = "part of SYMBOL|id"
	SameGene  Rule = "id or former symbol of the gene"
	Member    Rule = "family member"
	Alias     Rule = "accession or former name"
	Precursor Rule = "precursor and mature form"
	BothArms  Rule = "precursor takes both arms"
	Stem      Rule = "stem"
	Unmatched Rule = "unmatched"
	Ambiguous Rule = "unmatched: the arm is unclear; give --aliases"
)

// entry is one miRNA that a known name stands for.
type entry struct {
	mirna
	known      int
	family     bool // the known name stands for others too
	accessions []string
}

// Index finds names among known names.
type Index struct {
	registry    *Registry
	species     string
	exact       map[string][]int
	folded      map[string][]int
	parts       map[string][]int
	byStem      map[string][]entry
	byAccession map[string][]int
}

// NewIndex indexes known names. species is the prefix that a miRNA name without one is taken to have.
func NewIndex(known []string, registry *Registry, species string) *Index {
	x := &Index{registry: registry, species: species,
		exact: make(map[string][]int, len(known)), folded: make(map[string][]int, len(known)),
		parts: map[string][]int{}, byStem: map[string][]entry{}, byAccession: map[string][]int{}}
	for i, all := range x.parse(known) {
		name := known[i]
		x.exact[name] = append(x.exact[name], i)
		if len(all) == 0 || strings.Contains(name, ":") {
			x.folded[Fold(name)] = append(x.folded[Fold(name)], i)
		}
		for _, part := range partsOf(name) {
			x.parts[part] = append(x.parts[part], i)
		}
		if IsAccession(name) {
			x.byAccession[strings.ToUpper(name)] = append(x.byAccession[strings.ToUpper(name)], i)
		}
		for _, m := range all {
			e := entry{m, i, len(all) > 1, registry.accessions(m, species)}
			x.byStem[m.stem] = append(x.byStem[m.stem], e)
			for _, a := range e.accessions {
				x.byAccession[a] = append(x.byAccession[a], i)
			}
		}
	}
	return x
}

// parse returns the miRNAs that each name stands for, with their form settled.
func (x *Index) parse(list []string) [][]mirna {
	parsed := make([][]mirna, len(list))
	for i, name := range list {
		name = name[strings.LastIndexByte(name, ':')+1:] // a study table's disease:miRNA
		name, _, _ = strings.Cut(name, "|")
		for _, member := range x.registry.Families[Fold(name)] {
			parsed[i] = append(parsed[i], members(member)...)
		}
		if parsed[i] == nil {
			parsed[i] = members(strings.TrimSpace(norm.NFKC.String(name)))
		}
	}
	usual := usualForm(parsed)
	for _, all := range parsed {
		for j := range all {
			if all[j].form == untold {
				all[j].form = usual
			}
		}
	}
	return parsed
}

// Fold returns a name without case, outer spaces and repeated spaces, and with
// one form of each letter, so that ＰＴＥＮ is PTEN.
func Fold(name string) string {
	if name = norm.NFKC.String(name); strings.ContainsAny(name, " \t") {
		name = strings.Join(strings.Fields(name), " ")
	}
	return strings.ToUpper(name)
}

// partsOf returns the other names that hide in SYMBOL|entrez or a versioned Ensembl id.
func partsOf(name string) []string {
	var parts []string
	if strings.Contains(name, "|") {
		parts = slices.DeleteFunc(strings.Split(Fold(name), "|"), func(p string) bool { return p == "?" || p == "" })
	}
	if id, _, ok := strings.Cut(name, "."); ok && strings.HasPrefix(id, "ENS") {
		parts = append(parts, id)
	}
	return parts
}

// Match is what a name stands for among the known names.
type Match struct {
	Known []int // ascending; empty if nothing matched
	Rule  Rule
}

// byLooseness orders the rules for Union: any match outranks none.
var byLooseness = []Rule{Unmatched, Ambiguous, Exact, Spelling, Part, SameGene, Member, Alias, Precursor, Stem, BothArms}

// Union joins a name's matches in two tables, under the looser rule.
func (m Match) Union(other Match) Match {
	if slices.Index(byLooseness, other.Rule) > slices.Index(byLooseness, m.Rule) {
		m.Rule = other.Rule
	}
	m.Known = seq.Distinct(slices.Concat(m.Known, other.Known))
	return m
}

// Find matches every name. The names are taken together, since two arms among
// them cannot both be one known name that has none.
func (x *Index) Find(list []string) []Match {
	parsed := x.parse(list)
	peers := map[string][]mirna{}
	for _, all := range parsed {
		for _, m := range all {
			peers[m.stem] = append(peers[m.stem], m)
		}
	}
	matches := make([]Match, len(list))
	for i, name := range list {
		m := x.findOther(name)
		if len(parsed[i]) > 0 && !strings.Contains(name, ":") {
			m = x.findMiRNAs(name, parsed[i], peers)
		}
		if len(m.Known) > 1 {
			m.Known = seq.Distinct(m.Known)
		}
		matches[i] = m
	}
	return matches
}

func (x *Index) findOther(name string) Match {
	if known := x.exact[name]; known != nil {
		return Match{known, Exact}
	}
	if known := x.folded[Fold(name)]; known != nil {
		return Match{known, Spelling}
	}
	if known := x.parts[Fold(name)]; known != nil {
		return Match{known, Part}
	}
	for _, part := range partsOf(name) {
		if known := slices.Concat(x.folded[part], x.parts[part]); known != nil {
			return Match{known, Part}
		}
	}
	if IsAccession(name) {
		return x.findAccessions([]string{strings.ToUpper(name)})
	}
	return Match{Rule: Unmatched}
}

func (x *Index) findMiRNAs(name string, all []mirna, peers map[string][]mirna) Match {
	found := Match{Rule: Unmatched}
	exact := x.exact[name]
	if exact != nil && len(all) > 1 {
		return Match{exact, Exact}
	}
	for _, m := range all {
		one := x.findMiRNA(m, peers[m.stem])
		if len(found.Known) == 0 && one.Rule != Unmatched {
			found.Rule = one.Rule
		}
		found.Known = append(found.Known, one.Known...)
	}
	if exact != nil {
		return Match{append(found.Known, exact...), Exact}
	}
	if len(all) > 1 && found.Rule == Spelling {
		found.Rule = Member
	}
	return found
}

func (x *Index) findMiRNA(m mirna, peers []mirna) Match {
	candidates := x.ofSpecies(m)
	if found := sameName(m, candidates); found.Known != nil {
		return found
	}
	accessions := x.registry.accessions(m, x.species)
	if found := x.findAccessions(accessions); found.Known != nil {
		return found
	}
	// Where miRBase knows both names and does not tie them, a shared stem means nothing.
	candidates = slices.DeleteFunc(candidates, func(e entry) bool {
		return accessions != nil && e.accessions != nil && (e.form == mature && m.form == mature ||
			e.form != m.form && x.registry.related[accessions[0]] != nil && x.registry.related[e.accessions[0]] != nil)
	})
	return sameStem(m, candidates, peers)
}

// ofSpecies returns the known miRNAs with m's stem that may be of its species.
func (x *Index) ofSpecies(m mirna) []entry {
	entries, species := x.byStem[m.stem], m.species
	if species == "" && len(entries) > 0 {
		if species = entries[0].species; slices.ContainsFunc(entries, func(e entry) bool { return e.species != species }) {
			species = x.species
		}
	}
	return slices.DeleteFunc(slices.Clone(entries), func(e entry) bool { return e.species != "" && e.species != species })
}

// sameName finds m's own name. hsa-mir-21 is hsa-miR-21 only if it is not known itself.
func sameName(m mirna, candidates []entry) Match {
	for _, anyForm := range []bool{false, true} {
		found := Match{Rule: Member}
		for _, e := range candidates {
			if e.locus == m.locus && e.arm == m.arm && (anyForm || e.form == m.form) {
				if found.Known = append(found.Known, e.known); !e.family {
					found.Rule = Spelling
				}
			}
		}
		if found.Known != nil {
			return found
		}
	}
	return Match{Rule: Unmatched}
}

func (x *Index) findAccessions(accessions []string) Match {
	var same, related []int
	hits, arms := 0, 0
	for _, a := range accessions {
		if known := x.byAccession[a]; known != nil {
			same, hits = append(same, known...), hits+1
		}
		for _, other := range x.registry.related[a] {
			if related = append(related, x.byAccession[other]...); x.byAccession[other] != nil && strings.HasPrefix(other, "MIMAT") {
				arms++
			}
		}
	}
	switch {
	case hits == 1 || hits > 1 && !strings.HasPrefix(accessions[0], "MIMAT"):
		return Match{same, Alias}
	case arms > 1:
		return Match{related, BothArms}
	case related != nil:
		return Match{related, Precursor}
	}
	return Match{Rule: Unmatched}
}

// sameStem matches by the stem, where one side carries no arm. peers are the
// miRNAs with that stem in m's own list.
func sameStem(m mirna, candidates []entry, peers []mirna) Match {
	known := make([]mirna, len(candidates))
	for i, e := range candidates {
		known[i] = e.mirna
	}
	peers = slices.DeleteFunc(slices.Clone(peers), func(p mirna) bool { return p.species != m.species })
	both := slices.Concat(known, peers)
	found := Match{Rule: Unmatched}
	var taken []mirna
	for _, e := range candidates {
		switch {
		case m.locus != "" && e.locus != "" && m.locus != e.locus, isArm(m.arm) && isArm(e.arm):
		case m.arm == "*" || e.arm == "*":
			if m.arm != "" && e.arm != "" || m.form == precursor || e.form == precursor {
				found.Rule = Ambiguous
			}
		case m.form == mature && e.form == mature && m.arm != e.arm && hasTwoArms(both):
			found.Rule = Ambiguous
		default:
			found.Known, taken = append(found.Known, e.known), append(taken, e.mirna)
		}
	}
	if hasTwoArms(taken) {
		found.Rule = BothArms
	} else if taken != nil {
		found.Rule = Stem
	}
	return found
}

func isArm(arm string) bool { return arm == "5p" || arm == "3p" }

// hasTwoArms reports whether the names show a miRNA to have two arms.
func hasTwoArms(all []mirna) bool {
	has := func(arm string) bool { return slices.ContainsFunc(all, func(m mirna) bool { return m.arm == arm }) }
	return has("*") || has("5p") && has("3p")
}
