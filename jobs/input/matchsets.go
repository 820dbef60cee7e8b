package input

import (
	"slices"

	"mirgrid/jobs/record"
)

// MatchSets is Match for the genes of many sets. It returns each set's places
// among the known names, ascending and distinct.
func (l *Loader) MatchSets(from string, sets []GeneSet, in string, known []string) ([][]int, error) {
	places := map[string][]int{}
	var genes []string
	for _, set := range sets {
		for _, gene := range set.Genes {
			if _, seen := places[gene]; !seen {
				places[gene], genes = nil, append(genes, gene)
			}
		}
	}
	slices.Sort(genes)
	matches, err := l.Match(from, genes, in, known)
	if err != nil {
		return nil, err
	}
	for i, gene := range genes {
		places[gene] = matches[i]
	}
	members := make([][]int, len(sets))
	for i, set := range sets {
		for _, gene := range set.Genes {
			members[i] = append(members[i], places[gene]...)
		}
		slices.Sort(members[i])
		members[i] = slices.Compact(members[i])
	}
	return members, nil
}

// SetMembers is MatchSets for --gene-sets, and notes the sets with no known gene.
func (l *Loader) SetMembers(sets []GeneSet, in string, known []string) ([][]int, error) {
	members, err := l.MatchSets("--gene-sets", sets, in, known)
	var empty []string
	for i, genes := range members {
		if len(genes) == 0 {
			empty = append(empty, sets[i].Name)
		}
	}
	if empty != nil {
		l.Note("--gene-sets: left out "+record.Count(len(empty), "set")+" with no gene in "+in, empty)
	}
	return members, err
}
