package enrich

import (
	"slices"
	"strings"

	"mirgrid/jobs/input"
	"mirgrid/jobs/internal/knowledge"
	"mirgrid/jobs/internal/seq"
	"mirgrid/jobs/mistake"
	"mirgrid/jobs/record"
)

// leastRanked is the fewest genes of a table of changes.
const leastRanked = 50

// readSignatures reads lists of genes, or whole tables of changes, which come with a set of all their genes.
func readSignatures(l *input.Loader, paths []string) (sets []input.GeneSet, tables []*input.Changes, err error) {
	paths = seq.Distinct(paths)
	slices.SortStableFunc(paths, func(a, b string) int { return strings.Compare(input.Title(a), input.Title(b)) })
	var lists []string
	for _, path := range paths {
		var table *input.Changes
		if input.HoldsChanges(l, input.Genes, path) {
			if table, err = input.ReadChanges(l, input.Genes, path); err != nil {
				return nil, nil, err
			}
		}
		switch name := input.Title(path); {
		case table == nil:
			lists = append(lists, path)
		case !table.Whole():
			l.Notef("%s: took it as a list, since it has only genes that changed; the whole table would show weaker effects", record.Label(path))
			lists = append(lists, path)
		case len(sets) > 0 && sets[len(sets)-1].Name == name:
			return nil, nil, mistake.Errorf("%s: two tables are named %q; rename one, or give the result folders that hold them", record.Label(paths...), name)
		default:
			sets, tables = append(sets, input.GeneSet{Name: name, Genes: table.Names}), append(tables, table)
		}
	}
	switch {
	case tables == nil:
		sets, err = input.ReadGeneSets(l, lists...)
	case lists != nil:
		err = mistake.Errorf("%s is a whole table of changes and %s is a list, and the two are tested in different ways; give them in separate runs",
			sets[0].Name, record.Label(lists[0]))
	}
	return sets, tables, err
}

// rankings returns each table's values for those of the genes that it has.
func (f files) rankings(l *input.Loader, o Options, genes knowledge.Features) (signatures []signature, err error) {
	if len(o.PPI) > 0 {
		l.Notef("--ppi: left the interactions out, since they serve only the regression of a list")
	}
	for i, table := range f.changes {
		s := signature{Name: f.sets[i].Name, Listed: len(table.Names)}
		found, err := l.Match(s.Name, table.Names, genes.In, genes.Names)
		if err != nil {
			return nil, err
		}
		rowOf := slices.Repeat([]int{-1}, len(genes.Names))
		for row, places := range found {
			for _, gene := range places {
				rowOf[gene] = row
			}
		}
		s.Genes = seq.Where(len(rowOf), func(gene int) bool { return rowOf[gene] >= 0 })
		rows := seq.Pick(rowOf, s.Genes)
		s.Statistic, s.LogFC, s.Mean = seq.Pick(table.Statistic, rows), seq.Pick(table.LogFC, rows), seq.Pick(table.Mean, rows)
		if len(rows) < leastRanked || seq.IsConstant(s.Statistic) {
			return nil, mistake.Errorf("%s: a table of changes needs at least %d genes whose changes differ, and it has %d; give the whole table, with the genes that did not change",
				s.Name, leastRanked, len(seq.Distinct(s.Statistic)))
		}
		signatures = append(signatures, s)
	}
	return signatures, nil
}
