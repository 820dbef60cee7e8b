package knowledge

import (
	"maps"
	"math"
	"slices"

	"mirgrid/jobs/input"
	"mirgrid/jobs/input/names"
	"mirgrid/jobs/internal/seq"
	"mirgrid/jobs/internal/stat/sites"
	"mirgrid/jobs/record"
)

// FamilyTargets is Targets for a job without a miRNA matrix: a family of a table stays one source.
var FamilyTargets = kind{flag: Targets.flag, reader: input.ReadFamilyTargets, findTargets: findGenes}

// Family is the miRNAs of the tables that have exactly the same targets.
type Family struct {
	MiRNAs  []string
	Targets Edges
}

// Families returns every miRNA of the tables that has a target among the genes,
// whether a study measured it or not, in order of name.
func (t Tables) Families(l *input.Loader, genes Features) ([]Family, error) {
	spellings := map[string]string{}
	all, _ := t.Names()
	for _, name := range all {
		spellings[names.Fold(name)] = name
	}
	mirnas := slices.Sorted(maps.Values(spellings))
	t.findSources = func(_ *input.Loader, _ string, list []string, _ Features) (rows [][]int, _ error) {
		for _, name := range list {
			row, _ := slices.BinarySearch(mirnas, spellings[names.Fold(name)])
			rows = append(rows, []int{row})
		}
		return rows, nil
	}
	edges, err := t.Match(l, Features{Names: mirnas}, genes)
	if err != nil {
		return nil, err
	}
	return join(l, mirnas, edges, genes), nil
}

// NoteFew warns where the families are too few to show the genes' site load.
func NoteFew(l *input.Loader, families []Family) {
	if len(families) < sites.LeastSets {
		l.Notef("%s has %s of miRNAs, and %d are needed to tell which genes are targets of many; give the whole table, to allow for those",
			Targets.flag, record.Count(len(families), "family"), sites.LeastSets)
	}
}

func join(l *input.Loader, mirnas []string, edges []Edges, genes Features) (families []Family) {
	byTargets := map[string]int{}
	var idle, joined []string
	for i, name := range mirnas {
		targets := string(edges[i].To.Bytes())
		switch family, seen := byTargets[targets]; {
		case targets == "":
			idle = append(idle, name)
		case seen:
			families[family].MiRNAs, joined = append(families[family].MiRNAs, name), append(joined, name)
		default:
			byTargets[targets] = len(families)
			families = append(families, Family{[]string{name}, edges[i]})
		}
	}
	l.NoteItems(Targets.flag, "left out", "miRNA", "with no target in "+genes.In, idle)
	l.NoteItems(Targets.flag, "joined", "miRNA", "to another with exactly the same targets", joined)
	return families
}

// TargetsOf returns each family's edges.
func TargetsOf(families []Family) []Edges {
	edges := make([]Edges, len(families))
	for i, f := range families {
		edges[i] = f.Targets
	}
	return edges
}

// SiteScores returns the edges' scores, with NaN where there is none. A 0
// among predictions that have scores is a score, as TargetScan gives it.
func (e Edges) SiteScores() []float64 {
	scores := seq.Convert[float64](e.Scores)
	scored := slices.ContainsFunc(scores, func(score float64) bool { return score != 0 })
	for i, score := range scores {
		if score == 0 && (!scored || e.Marks[i]&input.Predicted == 0) {
			scores[i] = math.NaN()
		}
	}
	return scores
}

// Weighted returns miRNAs' targets, weighted by their site scores.
func Weighted(all []Edges) []sites.Set {
	sets := make([]sites.Set, len(all))
	for i, e := range all {
		sets[i] = sites.Set{Genes: e.To, Weights: e.SiteScores()}
	}
	sites.Weigh(sets)
	return sets
}
