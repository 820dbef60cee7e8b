package knowledge

import (
	"maps"
	"slices"
	"strings"

	"mirgrid/jobs/input"
	"mirgrid/jobs/internal/seq"
)

// Sets are named sets of features.
type Sets struct {
	Names []string
	// Members holds each set's features, ascending and distinct.
	Members [][]int
}

// GeneSets reads --gene-sets, and keeps the sets that hold one of the genes. No paths give no sets.
func GeneSets(l *input.Loader, paths []string, genes Features) (Sets, error) {
	if len(paths) == 0 {
		return Sets{}, nil
	}
	read, err := input.ReadGeneSets(l, paths...)
	if err != nil {
		return Sets{}, err
	}
	all, err := MatchSets(l, "--gene-sets", read, genes)
	filled := seq.Where(len(all.Names), func(i int) bool { return len(all.Members[i]) > 0 })
	l.NoteItems("--gene-sets", "left out", "set", "with no gene in "+genes.In, seq.Without(all.Names, filled))
	return Sets{seq.Pick(all.Names, filled), seq.Pick(all.Members, filled)}, err
}

// MatchSets finds the genes of every set. from says where the sets came from.
func MatchSets(l *input.Loader, from string, sets []input.GeneSet, genes Features) (matched Sets, err error) {
	var listed []string
	for _, set := range sets {
		listed = append(listed, set.Genes...)
	}
	rows, err := lookUp(l, from, listed, genes)
	for _, set := range sets {
		matched.Names, matched.Members = append(matched.Names, set.Name), append(matched.Members, rows.ofAll(set.Genes))
	}
	return matched, err
}

// Pathway is a pathway's genes, and the directed edges between them.
type Pathway struct {
	ID, Name string
	Genes    []int32
	Edges    [][2]int32
}

// Pathways reads --pathway-edges, and cuts each pathway down to the genes. No paths give no pathways.
func Pathways(l *input.Loader, paths []string, genes Features) ([]Pathway, error) {
	if len(paths) == 0 {
		return nil, nil
	}
	read, err := input.ReadPathways(l, paths)
	if err != nil {
		return nil, err
	}
	members := make([][]string, len(read))
	for i, p := range read {
		for _, ends := range p.Edges {
			members[i] = append(members[i], ends[:]...)
		}
	}
	rows, err := lookUp(l, "--pathway-edges", slices.Concat(members...), genes)
	pathways := make([]Pathway, len(read))
	for i, p := range read {
		pathways[i] = Pathway{ID: p.ID, Name: p.Name, Genes: seq.Convert[int32](rows.ofAll(members[i]))}
		for _, ends := range p.Edges {
			for _, from := range rows[ends[0]] {
				for _, to := range rows[ends[1]] {
					if from != to {
						pathways[i].Edges = append(pathways[i].Edges, [2]int32{int32(from), int32(to)})
					}
				}
			}
		}
	}
	return pathways, err
}

// geneRows holds the features that each name stands for.
type geneRows map[string][]int

// lookUp matches each distinct name once.
func lookUp(l *input.Loader, from string, listed []string, genes Features) (geneRows, error) {
	rows := geneRows{}
	for _, name := range listed {
		rows[name] = nil
	}
	listed = slices.Sorted(maps.Keys(rows))
	matches, err := l.Match(from, listed, genes.In, genes.Names)
	for i, found := range matches {
		rows[listed[i]] = found
	}
	return rows, err
}

func (rows geneRows) ofAll(names []string) (all []int) {
	for _, name := range names {
		all = append(all, rows[name]...)
	}
	return seq.Distinct(all)
}

// Listed reads lists of names or results, and returns the features that they stand for, ascending.
func Listed(l *input.Loader, flag string, paths []string, features Features) ([]int, error) {
	list, err := input.ReadListOf(l, input.MoleculesOf(features.Names), paths...)
	if err != nil {
		return nil, err
	}
	rows, err := lookUp(l, strings.TrimSpace(flag+" "+strings.Join(paths, ", ")), list, features)
	return rows.ofAll(list), err
}
